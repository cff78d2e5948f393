//! One board, as the fields of a JSON object or as a file.

use life_engine::{Rect, View, World, formats};
use serde::Serialize;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::cells::{self, InString, MATRIX, PLAIN_ROWS, ROWS};
use super::{Format, Sink};
use crate::compute::{Effort, Job};
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};
use crate::http::request::fields;
use crate::http::request::form::AnyField;

/// The rectangle shown: a whole finite world, the bounding box on the plane (all 0 when empty), or the `window`.
#[derive(Serialize, ToSchema)]
struct Bounds {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

#[derive(Serialize, ToSchema)]
struct Figures {
    generation: u64,
    /// The live cells of the whole world; null past 2^53 - 1.
    #[schema(required)]
    population: Option<u64>,
    /// The digits of a population past 2^53 - 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    population_exact: Option<String>,
    #[schema(inline)]
    bounds: Bounds,
}

/// The schema of what [`Display::write_fields`] writes.
pub(in crate::http) struct Board;

impl ToSchema for Board {}

impl PartialSchema for Board {
    fn schema() -> RefOr<Schema> {
        let RefOr::T(Schema::Object(figures)) = Figures::schema() else { unreachable!("a struct is an object") };
        let doc = "A board. Its cells are in the one field that would send them back, or in none for `format=none`.";
        let cells = [fields::BOARD, fields::ROWS, fields::PACKED, fields::POINTS, fields::TEXT];
        let board = ObjectBuilder::from(figures).description(Some(doc));
        cells.iter().fold(board, |board, field| board.property(field.name, field.schema())).into()
    }
}

/// What to show of a world, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::http) struct Display {
    pub(in crate::http) format: Format,
    pub(in crate::http) window: Option<Rect>,
}

pub(in crate::http) fn view(world: &World, window: Option<Rect>) -> View<'_> {
    let whole = world.view();
    window.map_or(whole, |window| whole.window(window))
}

impl Display {
    /// The fewest bytes that a board takes in JSON. `whole` is the world's rectangle, if it is known.
    pub(in crate::http) fn least_len(self, whole: Option<Rect>) -> u64 {
        const FIGURES: u64 = 70;
        let Rect { width, height, .. } = self.window.or(whole).unwrap_or_default();
        let cells = match self.format {
            Format::Matrix => MATRIX.len(width, height),
            Format::Rows => ROWS.len(width, height),
            Format::Packed => cells::packed_len(width, height),
            Format::Points | Format::Rle | Format::Macrocell | Format::None => 0,
        };
        cells.saturating_add(FIGURES)
    }

    /// The fewest bytes that `bounds` take as a file.
    pub(in crate::http) fn least_file_len(self, bounds: Rect) -> u64 {
        match self.format {
            Format::Rle | Format::Macrocell => 0,
            _ => PLAIN_ROWS.len(bounds.width, bounds.height),
        }
    }

    /// The effort of writing `boards` boards of a finite world.
    pub(in crate::http) fn effort(self, whole: Rect, boards: u64) -> Effort {
        let per_cell = match self.format {
            Format::Points | Format::Rle | Format::Macrocell => 8,
            _ => 0,
        };
        // Grids are written many bytes at a time, but a window is first copied a row at a time.
        let rows = self.window.map_or(0, |window| window.height.min(whole.height) * 4);
        let bytes = (self.least_len(Some(whole)) / 4).saturating_add(200 + rows);
        let cells = whole.area().saturating_mul(per_cell).saturating_add(whole.area() / 64);
        Effort::bytes(bytes.saturating_add(cells).saturating_mul(boards))
    }

    /// Writes the board's fields, without braces.
    pub(in crate::http) fn write_fields(
        self,
        world: &World,
        generation: u64,
        sink: &mut Sink,
        job: &Job,
    ) -> Result<()> {
        let (view, population) = (view(world, self.window), world.population());
        let Rect { x, y, width, height } = view.bounds();
        let farthest = [x, y, x + width as i64 - 1, y + height as i64 - 1].map(i64::unsigned_abs);
        let numbers = if self.window.is_some() && self.format != Format::Points { &farthest[..2] } else { &farthest };
        if numbers.iter().chain(&[width, height]).any(|&number| number > MAX_SAFE_INTEGER) {
            let detail = "the board reaches past ±(2^53 - 1), the limit of a JSON integer; use `window`, or get it as a \
                          file with `Accept: text/plain`";
            return Err(Code::LimitExceeded.error(detail));
        }
        sink.check_room(self.least_len(Some(view.bounds())))?;

        let safe_population = u64::try_from(population).ok().filter(|&population| population <= MAX_SAFE_INTEGER);
        let population_exact = safe_population.is_none().then(|| population.to_string());
        let bounds = Bounds { x, y, width, height };
        sink.push_fields(&Figures { generation, population: safe_population, population_exact, bounds })?;
        match self.format {
            Format::Matrix => array("board", sink, |sink| MATRIX.write(&*view.to_grid(job)?, sink, job)),
            Format::Rows => array("rows", sink, |sink| ROWS.write(&*view.to_grid(job)?, sink, job)),
            Format::Points => array("points", sink, |sink| {
                let shown = if self.window.is_none() { safe_population.unwrap_or(MAX_SAFE_INTEGER) } else { 0 };
                sink.check_room(shown * "[0,0],".len() as u64)?;
                cells::write_points(view, sink, job)
            }),
            Format::Packed => string("packed", sink, |sink| cells::write_packed(&*view.to_grid(job)?, sink)),
            Format::Rle => string("text", sink, |sink| Ok(formats::write_rle(world, view, InString(sink), job)?)),
            Format::Macrocell => {
                string("text", sink, |sink| Ok(formats::write_macrocell(world, view, InString(sink), job)?))
            }
            Format::None => Ok(()),
        }
    }

    /// Writes the board as a pattern file; as rows of `.` and `O`, unless the format is that of another.
    pub(in crate::http) fn write_file(self, world: &World, sink: &mut Sink, job: &Job) -> Result<()> {
        let view = view(world, self.window);
        match self.format {
            Format::Rle => Ok(formats::write_rle(world, view, sink, job)?),
            Format::Macrocell => Ok(formats::write_macrocell(world, view, sink, job)?),
            _ => {
                sink.check_room(self.least_file_len(view.bounds()))?;
                PLAIN_ROWS.write(&*view.to_grid(job)?, sink, job)
            }
        }
    }
}

/// Writes a field whose `items` each end in a comma.
fn array(name: &str, sink: &mut Sink, items: impl FnOnce(&mut Sink) -> Result<()>) -> Result<()> {
    [",\"", name, "\":["].into_iter().try_for_each(|part| sink.push(part))?;
    let start = sink.len();
    items(sink)?;
    sink.truncate(start.max(sink.len() - 1));
    sink.push("]")
}

fn string(name: &str, sink: &mut Sink, content: impl FnOnce(&mut Sink) -> Result<()>) -> Result<()> {
    [",\"", name, "\":\""].into_iter().try_for_each(|part| sink.push(part))?;
    content(sink)?;
    sink.push("\"")
}
