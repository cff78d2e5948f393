//! One board, as the fields of a JSON object or as a file. Its size is known, or bounded, before
//! any of it is written.

use std::io::Write;

use life_engine::{Grid, Rect, View, World, formats};
use serde::Serialize;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::Output;
use super::cells::{self, InString, MATRIX, PLAIN_ROWS, ROWS};
use super::changes::{Baseline, Changes};
use crate::compute::{Effort, Job};
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Advice, Code, Result};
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

// What a board has in `format=changes`.
#[derive(ToSchema)]
#[expect(dead_code, reason = "describes what `write_changes` writes")]
struct ChangeFields {
    /// `[x, y, state]` of each cell that differs from the board before, row by row.
    #[schema(nullable = false)]
    changes: Option<Vec<Vec<i64>>>,
    /// How many of the cells shown have come alive since the board before.
    #[schema(nullable = false)]
    births: Option<u64>,
    /// How many have died.
    #[schema(nullable = false)]
    deaths: Option<u64>,
    /// Present, and true, when an event has the whole board as `packed` in place of `changes`.
    #[schema(nullable = false)]
    reset: Option<bool>,
}

impl Figures {
    fn new(
        generation: u64,
        population: u128,
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
    ) -> Self {
        let is_safe = population <= MAX_SAFE_INTEGER.into();
        Self {
            generation,
            population: is_safe.then_some(population as u64),
            population_exact: (!is_safe).then(|| population.to_string()),
            bounds: Bounds {
                x,
                y,
                width,
                height,
            },
        }
    }
}

/// The schema of what [`Presentation::write_fields`] writes.
pub(crate) struct Board;

impl ToSchema for Board {}

impl PartialSchema for Board {
    fn schema() -> RefOr<Schema> {
        let object = |schema| match schema {
            RefOr::T(Schema::Object(object)) => object,
            _ => unreachable!("a struct is an object"),
        };
        let mut figures = object(Figures::schema());
        figures
            .properties
            .extend(object(ChangeFields::schema()).properties);
        let doc = "A board. Its cells are in the one field that would send them back, \
             or in none for `format=none`.";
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

/// What is written when a list of changes would be longer than the packed board.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LongLists {
    Keep,
    Reset,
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
            Format::Points | Format::Rle | Format::Macrocell | Format::None | Format::Changes => 0,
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
        // All of these are in bytes that would take as long.
        const FIGURES: u64 = 200;
        const PER_WINDOW_ROW: u64 = 4;
        const PER_LISTED_CELL: u64 = 8;

        // Grids are written several bytes at a time, but a window is first copied a row at a time.
        let text = self.least_len(Some(whole)) / 4;
        let window_rows = self
            .window
            .map_or(0, |window| window.height.min(whole.height));
        let counting = whole.area() / 64;
        let listing = match self.format {
            Format::Points | Format::Rle | Format::Macrocell | Format::Changes => {
                whole.area().saturating_mul(PER_LISTED_CELL)
            }
            _ => 0,
        };

        let parts = [
            FIGURES,
            text,
            window_rows * PER_WINDOW_ROW,
            counting,
            listing,
        ];
        let one_board = parts.into_iter().fold(0, u64::saturating_add);
        Effort::bytes(one_board.saturating_mul(boards))
    }

    /// Writes the board's fields, without braces.
    pub(crate) fn write_fields(
        self,
        world: &World,
        generation: u64,
        out: &mut Output,
        job: &Job,
    ) -> Result<()> {
        let figures = self.write_figures(world, generation, out, job)?;

        let grid = || job.metered(|budget| view(world, self.window).to_grid(budget));
        match self.format {
            Format::Matrix => array("board", out, |out| MATRIX.write(&*grid()?, out, job)),
            Format::Rows => array("rows", out, |out| ROWS.write(&*grid()?, out, job)),
            Format::Points => array("points", out, |out| {
                if self.window.is_none() {
                    let points = figures.population.unwrap_or(MAX_SAFE_INTEGER);
                    out.check_room(points * "[0,0],".len() as u64)?;
                }
                cells::write_points(view(world, self.window), out, job)
            }),
            Format::Packed => write_packed(&*grid()?, out, job),
            Format::Changes => write_reset(&*grid()?, out, job),
            Format::Rle | Format::Macrocell => string("text", out, |out| {
                self.write_pattern(world, InString(out), job)
            }),
            Format::None => Ok(()),
        }
    }

    /// As [`write_fields`](Self::write_fields), with the cells in which the board differs from
    /// `before`. Gives what the next board is to be compared with.
    pub(crate) fn write_changes(
        self,
        world: &World,
        generation: u64,
        before: &Baseline,
        long_lists: LongLists,
        out: &mut Output,
        job: &Job,
    ) -> Result<Baseline> {
        self.write_figures(world, generation, out, job)?;
        let after = Baseline::of(world, self.window, job)?;
        let changes = Changes::between(before, &after, job)?;
        out.push(format!(
            r#","births":{},"deaths":{}"#,
            changes.births, changes.deaths
        ))?;

        match &after {
            Baseline::Framed { frame, cells }
                if long_lists == LongLists::Reset
                    && changes.len > cells::packed_len(frame.width, frame.height) =>
            {
                write_reset(cells, out, job)?
            }
            _ => array("changes", out, |out| changes.write(out, job))?,
        }
        Ok(after)
    }

    fn write_figures(
        self,
        world: &World,
        generation: u64,
        out: &mut Output,
        job: &Job,
    ) -> Result<Figures> {
        let population = job.with_budget(|budget| world.population_within(budget))?;
        let shown = self.window.unwrap_or_else(|| world.bounds());
        self.check_fits_json(shown)?;
        out.check_room(self.least_len(Some(shown)))?;

        let figures = Figures::new(generation, population, shown);
        out.push_fields(&figures)?;
        Ok(figures)
    }

    /// A window's far corner is written only in points, but that of a whole board must be there for
    /// the client to add up.
    fn check_fits_json(
        self,
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
    ) -> Result<()> {
        let mut largest = x
            .unsigned_abs()
            .max(y.unsigned_abs())
            .max(width)
            .max(height);
        if self.window.is_none() || matches!(self.format, Format::Points | Format::Changes) {
            let right = x + width as i64 - 1;
            let bottom = y + height as i64 - 1;
            largest = largest.max(right.unsigned_abs()).max(bottom.unsigned_abs());
        }
        if largest <= MAX_SAFE_INTEGER {
            return Ok(());
        }
        let detail =
            "the board reaches past ±(2^53 - 1), the limit of a JSON integer; use `window`";
        Err(Code::LimitExceeded
            .error(detail)
            .with_advice(Advice::AskForFile))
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
        job.with_budget(|budget| write(world, view(world, self.window), out, budget))
    }
}

fn write_packed(grid: &Grid, out: &mut Output, job: &Job) -> Result<()> {
    string("packed", out, |out| cells::write_packed(grid, out, job))
}

fn write_reset(grid: &Grid, out: &mut Output, job: &Job) -> Result<()> {
    out.push(r#","reset":true"#)?;
    write_packed(grid, out, job)
}

/// Writes a field whose `items` each end in a comma.
fn array(
    name: &str,
    out: &mut Output,
    items: impl FnOnce(&mut Output) -> Result<()>,
) -> Result<()> {
    start_field(name, out)?;
    out.push_array(items)
}

fn string(
    name: &str,
    out: &mut Output,
    content: impl FnOnce(&mut Output) -> Result<()>,
) -> Result<()> {
    start_field(name, out)?;
    out.push("\"")?;
    content(out)?;
    out.push("\"")
}

fn start_field(name: &str, out: &mut Output) -> Result<()> {
    out.push(",\"")?;
    out.push(name)?;
    out.push("\":")
}
