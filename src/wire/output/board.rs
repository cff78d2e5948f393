//! One board, as the fields of a JSON object or as a file. Its size is known, or bounded, before
//! any of it is written.

use std::io::Write;

use life_engine::{AnyWorld, Grid, Rect, formats};

use super::Output;
use super::cells::{self, InString, MATRIX, PLAIN_ROWS, ROWS};
use super::changes::{Baseline, Changes};
use super::figures::Figures;
use crate::compute::{Effort, Job};
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Advice, Code, Result};
use crate::wire::format::Format;
use crate::wire::viewport::Viewport;

/// What to show of a world, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Presentation {
    pub(crate) format: Format,
    pub(crate) viewport: Viewport,
}

/// What is written when a list of changes would be longer than the packed board.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LongLists {
    Keep,
    Reset,
}

impl Presentation {
    /// The fewest bytes that a board takes in JSON. `whole` is the world's rectangle, if it is
    /// known.
    pub(crate) fn least_len(self, whole: Option<Rect>) -> u64 {
        const FIGURES: u64 = 70;
        let Rect { width, height, .. } = self.viewport.frame(whole.unwrap_or_default());
        let cells = match self.format {
            Format::Matrix => MATRIX.len(width, height),
            Format::Rows => ROWS.len(width, height),
            Format::Packed => cells::packed_len(width, height, 2),
            Format::Points | Format::Rle | Format::Macrocell | Format::None | Format::Changes => 0,
        };
        cells.saturating_add(FIGURES)
    }

    /// The fewest bytes that a `frame` takes as a file.
    pub(crate) fn least_file_len(self, frame: Rect) -> u64 {
        match self.format {
            Format::Rle | Format::Macrocell => 0,
            _ => PLAIN_ROWS.len(frame.width, frame.height),
        }
    }

    /// The effort of writing `boards` boards of a world whose cells are all in `whole`.
    pub(crate) fn effort(self, whole: Rect, boards: u64) -> Effort {
        // All of these are in bytes that would take as long.
        const FIGURES: u64 = 200;
        const PER_WINDOW_ROW: u64 = 4;
        const PER_LISTED_CELL: u64 = 8;

        // Grids are written several bytes at a time, but a window is first copied a row at a time.
        let text = self.least_len(Some(whole)) / 4;
        let window_rows = self
            .viewport
            .window
            .map_or(0, |window| window.height.min(whole.height));
        let counting = whole.area() / 64;
        let reducing = if self.viewport.reduce > 1 {
            whole.area()
        } else {
            0
        };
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
            reducing,
            listing,
        ];
        let one_board = parts.into_iter().fold(0, u64::saturating_add);
        Effort::bytes(one_board.saturating_mul(boards))
    }

    /// Writes the board's fields, without braces.
    pub(crate) fn write_fields(
        self,
        world: &AnyWorld,
        generation: u64,
        out: &mut Output,
        job: &Job,
    ) -> Result<()> {
        let figures = self.write_figures(world, generation, out, job)?;

        let viewport = self.viewport;
        let states = world.rule().states();
        match self.format {
            Format::Matrix => array("board", out, |out| {
                self.with_grid(world, job, |grid| MATRIX.write(grid, out, job))
            }),
            Format::Rows => array("rows", out, |out| {
                check_fits_rows(world)?;
                self.with_grid(world, job, |grid| ROWS.write(grid, out, job))
            }),
            Format::Points => array("points", out, |out| {
                if viewport.is_whole() {
                    let points = figures.population.unwrap_or(MAX_SAFE_INTEGER);
                    out.check_room(points * "[0,0],".len() as u64)?;
                }
                viewport.look(world, job, |view| {
                    cells::write_points(view, states, out, job)
                })
            }),
            Format::Packed => {
                self.with_grid(world, job, |grid| write_packed(grid, states, out, job))
            }
            Format::Changes => {
                self.with_grid(world, job, |grid| write_reset(grid, states, out, job))
            }
            Format::Rle | Format::Macrocell => {
                self.check_room_for_pattern(world, out, job)?;
                string("text", out, |out| {
                    self.write_pattern(world, InString(out), job)
                })
            }
            Format::None => Ok(()),
        }
    }

    fn with_grid(
        self,
        world: &AnyWorld,
        job: &Job,
        write: impl FnOnce(&Grid) -> Result<()>,
    ) -> Result<()> {
        let frame = self.viewport.frame(world.bounds());
        self.viewport.look_at_grid(frame, world, job, write)
    }

    /// As [`write_fields`](Self::write_fields), with the cells in which the board differs from
    /// `before`. Gives what the next board is to be compared with.
    pub(crate) fn write_changes(
        self,
        world: &AnyWorld,
        generation: u64,
        before: &Baseline,
        long_lists: LongLists,
        out: &mut Output,
        job: &Job,
    ) -> Result<Baseline> {
        self.write_figures(world, generation, out, job)?;
        let after = Baseline::of(world, self.viewport, job)?;
        let changes = Changes::between(before, &after, job)?;
        out.push(format!(
            r#","births":{},"deaths":{}"#,
            changes.births, changes.deaths
        ))?;

        let frame = self.viewport.frame(world.bounds());
        let states = world.rule().states();
        let is_long = changes.len > cells::packed_len(frame.width, frame.height, states);
        if is_long && long_lists == LongLists::Reset {
            self.with_grid(world, job, |grid| write_reset(grid, states, out, job))?;
        } else {
            array("changes", out, |out| changes.write(out, job))?;
        }
        Ok(after)
    }

    fn write_figures(
        self,
        world: &AnyWorld,
        generation: u64,
        out: &mut Output,
        job: &Job,
    ) -> Result<Figures> {
        let population = job.with_budget(|budget| world.population_within(budget))?;
        let shown = self.viewport.bounds(world.bounds());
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
        if self.viewport.window.is_none() || matches!(self.format, Format::Points | Format::Changes)
        {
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
    pub(crate) fn write_file(self, world: &AnyWorld, out: &mut Output, job: &Job) -> Result<()> {
        if matches!(self.format, Format::Rle | Format::Macrocell) {
            self.check_room_for_pattern(world, out, job)?;
            return self.write_pattern(world, out, job);
        }
        check_fits_rows(world)?;
        out.check_room(self.least_file_len(self.viewport.frame(world.bounds())))?;
        self.with_grid(world, job, |grid| PLAIN_ROWS.write(grid, out, job))
    }

    /// A small quadtree can stand for an RLE that would take seconds to reach the limit.
    fn check_room_for_pattern(self, world: &AnyWorld, out: &Output, job: &Job) -> Result<()> {
        let least_len = |runs: u128| u64::try_from(runs * "bo".len() as u128).unwrap_or(u64::MAX);
        if self.format != Format::Rle || self.viewport.reduce > 1 || world.edges().is_some() {
            return Ok(());
        }
        let population = job.with_budget(|budget| world.population_within(budget))?;
        let most_runs = population.min(self.viewport.bounds(world.bounds()).area().into());
        out.check_room(least_len(most_runs)).or_else(|_| {
            let runs = self.viewport.look(world, job, |view| {
                job.with_budget(|budget| view.least_runs(budget))
            })?;
            out.check_room(least_len(runs))
        })
    }

    fn write_pattern(self, world: &AnyWorld, out: impl Write, job: &Job) -> Result<()> {
        let write = if self.format == Format::Rle {
            formats::write_rle
        } else {
            formats::write_macrocell
        };
        self.viewport.look(world, job, |view| {
            job.with_budget(|budget| write(world, view, out, budget))
        })
    }
}

fn check_fits_rows(world: &AnyWorld) -> Result<()> {
    let (rule, most) = (world.rule(), cells::SYMBOLS.len());
    if usize::from(rule.states()) <= most {
        return Ok(());
    }
    Err(Code::Unsupported.error(format!(
        "{rule} has {} states, and rows can show {most}; use the `format` `rle` or `macrocell`, or in JSON \
         `matrix`, `points` or `packed`",
        rule.states()
    )))
}

fn write_packed(grid: &Grid, states: u16, out: &mut Output, job: &Job) -> Result<()> {
    string("packed", out, |out| {
        cells::write_packed(grid, states, out, job)
    })
}

fn write_reset(grid: &Grid, states: u16, out: &mut Output, job: &Job) -> Result<()> {
    out.push(r#","reset":true"#)?;
    write_packed(grid, states, out, job)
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
