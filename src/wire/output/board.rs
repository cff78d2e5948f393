//! One board, as the fields of a JSON object or as a file.

use std::io::Write;

use life_engine::{Rect, View, World, formats};
use serde::Serialize;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::Output;
use super::cells::{self, InString, MATRIX, PLAIN_ROWS, ROWS};
use crate::compute::{Effort, Job};
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};
use crate::wire::format::Format;
use crate::wire::input::field::AnyField;
use crate::wire::input::sources::{board, packed, points, rows, text};

/// The rectangle shown: a whole finite world, the bounding box on the plane (all 0 when empty), or
/// the `window`.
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

/// The schema of what [`Presentation::write_fields`] writes.
pub(crate) struct Board;

impl ToSchema for Board {}

impl PartialSchema for Board {
    fn schema() -> RefOr<Schema> {
        let RefOr::T(Schema::Object(figures)) = Figures::schema() else {
            unreachable!("a struct is an object")
        };
        let doc = "A board. Its cells are in the one field that would send them back, or in none for `format=none`.";
        let cells = [
            board::FIELD,
            rows::FIELD,
            packed::FIELD,
            points::FIELD,
            text::FIELD,
        ];
        let board = ObjectBuilder::from(figures).description(Some(doc));
        cells
            .iter()
            .fold(board, |board, field| {
                board.property(field.name, field.schema())
            })
            .into()
    }
}

/// What to show of a world, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Presentation {
    pub(crate) format: Format,
    pub(crate) window: Option<Rect>,
}

pub(crate) fn view(world: &World, window: Option<Rect>) -> View<'_> {
    let whole = world.view();
    window.map_or(whole, |window| whole.window(window))
}

impl Presentation {
    /// The fewest bytes that a board takes in JSON. `whole` is the world's rectangle, if it is
    /// known.
    pub(crate) fn least_len(self, whole: Option<Rect>) -> u64 {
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
    pub(crate) fn least_file_len(self, bounds: Rect) -> u64 {
        match self.format {
            Format::Rle | Format::Macrocell => 0,
            _ => PLAIN_ROWS.len(bounds.width, bounds.height),
        }
    }

    /// The effort of writing `boards` boards of a finite world.
    pub(crate) fn effort(self, whole: Rect, boards: u64) -> Effort {
        let per_cell = match self.format {
            Format::Points | Format::Rle | Format::Macrocell => 8,
            _ => 0,
        };
        // Grids are written many bytes at a time, but a window is first copied a row at a time.
        let rows = self
            .window
            .map_or(0, |window| window.height.min(whole.height) * 4);
        let bytes = (self.least_len(Some(whole)) / 4).saturating_add(200 + rows);
        let cells = whole
            .area()
            .saturating_mul(per_cell)
            .saturating_add(whole.area() / 64);
        Effort::bytes(bytes.saturating_add(cells).saturating_mul(boards))
    }

    /// Writes the board's fields, without braces.
    pub(crate) fn write_fields(
        self,
        world: &World,
        generation: u64,
        out: &mut Output,
        job: &Job,
    ) -> Result<()> {
        let population = job.metered(|budget| world.population_within(budget))?.value;
        let shown @ Rect {
            x,
            y,
            width,
            height,
        } = self.window.unwrap_or_else(|| world.bounds());
        let farthest = [x, y, x + width as i64 - 1, y + height as i64 - 1].map(i64::unsigned_abs);
        let numbers = if self.window.is_some() && self.format != Format::Points {
            &farthest[..2]
        } else {
            &farthest
        };
        if numbers
            .iter()
            .chain(&[width, height])
            .any(|&number| number > MAX_SAFE_INTEGER)
        {
            let detail = "the board reaches past ±(2^53 - 1), the limit of a JSON integer; use \
                          `window`, or get it as a file with `Accept: text/plain`";
            return Err(Code::LimitExceeded.error(detail));
        }
        out.check_room(self.least_len(Some(shown)))?;

        let safe_population = u64::try_from(population)
            .ok()
            .filter(|&population| population <= MAX_SAFE_INTEGER);
        let population_exact = safe_population.is_none().then(|| population.to_string());
        let bounds = Bounds {
            x,
            y,
            width,
            height,
        };
        out.push_fields(&Figures {
            generation,
            population: safe_population,
            population_exact,
            bounds,
        })?;
        let grid = || job.metered(|budget| view(world, self.window).to_grid(budget));
        match self.format {
            Format::Matrix => array("board", out, |out| MATRIX.write(&*grid()?, out, job)),
            Format::Rows => array("rows", out, |out| ROWS.write(&*grid()?, out, job)),
            Format::Points => array("points", out, |out| {
                let shown = if self.window.is_none() {
                    safe_population.unwrap_or(MAX_SAFE_INTEGER)
                } else {
                    0
                };
                out.check_room(shown * "[0,0],".len() as u64)?;
                cells::write_points(view(world, self.window), out, job)
            }),
            Format::Packed => string("packed", out, |out| {
                cells::write_packed(&*grid()?, out, job)
            }),
            Format::Rle | Format::Macrocell => string("text", out, |out| {
                self.write_pattern(world, InString(out), job)
            }),
            Format::None => Ok(()),
        }
    }

    /// Writes the board as a pattern file; as rows of `.` and `O`, unless the format is that of
    /// another.
    pub(crate) fn write_file(self, world: &World, out: &mut Output, job: &Job) -> Result<()> {
        if matches!(self.format, Format::Rle | Format::Macrocell) {
            return self.write_pattern(world, out, job);
        }
        let view = view(world, self.window);
        out.check_room(self.least_file_len(view.bounds()))?;
        PLAIN_ROWS.write(&*job.metered(|budget| view.to_grid(budget))?, out, job)
    }

    fn write_pattern(self, world: &World, out: impl Write, job: &Job) -> Result<()> {
        let write = if self.format == Format::Rle {
            formats::write_rle
        } else {
            formats::write_macrocell
        };
        job.metered(|budget| write(world, view(world, self.window), out, budget))
            .map(drop)
    }
}

/// Writes a field whose `items` each end in a comma.
fn array(
    name: &str,
    out: &mut Output,
    items: impl FnOnce(&mut Output) -> Result<()>,
) -> Result<()> {
    [",\"", name, "\":["]
        .into_iter()
        .try_for_each(|part| out.push(part))?;
    let start = out.len();
    items(out)?;
    out.truncate(start.max(out.len() - 1));
    out.push("]")
}

fn string(
    name: &str,
    out: &mut Output,
    content: impl FnOnce(&mut Output) -> Result<()>,
) -> Result<()> {
    [",\"", name, "\":\""]
        .into_iter()
        .try_for_each(|part| out.push(part))?;
    content(out)?;
    out.push("\"")
}
