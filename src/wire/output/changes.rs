//! `format=changes`: the cells in which a board differs from the one before it.

use life_engine::{AnyWorld, Grid, Rect};

use super::Output;
use crate::compute::{CELLS_PER_SLICE, Held, Job, POINTS_PER_SLICE};
use crate::error::Result;
use crate::wire::viewport::{Viewport, copy_grid};

/// The cells that an answer has shown, kept to compare the next with.
pub(crate) enum Baseline {
    /// Those of a finite world or a window, which is the same for every board.
    Framed { frame: Rect, cells: Held<Grid> },
    /// All of the plane's, as (y, x, state) in order.
    Listed(Held<Vec<Listed>>),
}

#[derive(Clone, Copy)]
struct Change {
    x: i64,
    y: i64,
    before: u8,
    after: u8,
}

type Listed = (i64, i64, u8);

/// Two boards, compared.
pub(super) struct Changes<'a> {
    before: &'a Baseline,
    after: &'a Baseline,
    pub(super) births: u64,
    pub(super) deaths: u64,
    /// The bytes that the list takes.
    pub(super) len: u64,
}

impl Baseline {
    pub(crate) fn of(world: &AnyWorld, viewport: Viewport, job: &Job) -> Result<Self> {
        if let Some(frame) = viewport.fixed_frame(world) {
            let cells = viewport.look(world, job, |view| copy_grid(view, job))?;
            return Ok(Self::Framed { frame, cells });
        }

        let mut cells = job.memory().work(0)?.hold(Vec::new());
        if viewport.is_whole() {
            let population = job.with_budget(|budget| world.population_within(budget))?;
            cells.make_room(population.try_into().unwrap_or(usize::MAX))?;
        }
        let add = |x, y, state| -> Result<()> {
            cells.make_room(1)?;
            cells.push((y, x, state));
            Ok(())
        };
        viewport.look(world, job, |view| {
            job.with_budget(|budget| view.for_each_state(budget, add))
        })?;
        Ok(Self::Listed(cells))
    }
}

impl<'a> Changes<'a> {
    /// Both must be of one world and one viewport.
    pub(super) fn between(before: &'a Baseline, after: &'a Baseline, job: &Job) -> Result<Self> {
        let digits = |number: i64| {
            u64::from(number.unsigned_abs().max(1).ilog10()) + 1 + u64::from(number < 0)
        };
        let (mut births, mut deaths, mut len) = (0, 0, 0);
        for_each_change(
            before,
            after,
            job,
            |Change {
                 x,
                 y,
                 before,
                 after,
             }| {
                births += u64::from(before == 0);
                deaths += u64::from(after == 0);
                len += digits(x) + digits(y) + digits(after.into()) + "[,,],".len() as u64;
                Ok(())
            },
        )?;
        Ok(Self {
            before,
            after,
            births,
            deaths,
            len,
        })
    }

    /// Leaves a comma after the last.
    pub(super) fn write(&self, out: &mut Output, job: &Job) -> Result<()> {
        out.room_for(self.len)?;
        for_each_change(
            self.before,
            self.after,
            job,
            |Change { x, y, after, .. }| {
                out.push_json(&[x, y, after.into()])?;
                out.push(",")
            },
        )
    }
}

/// Row by row.
fn for_each_change(
    before: &Baseline,
    after: &Baseline,
    job: &Job,
    visit: impl FnMut(Change) -> Result<()>,
) -> Result<()> {
    match (before, after) {
        (Baseline::Framed { cells: old, .. }, Baseline::Framed { frame, cells }) => {
            compare_grids(old, cells, *frame, job, visit)
        }
        (Baseline::Listed(old), Baseline::Listed(new)) => compare_lists(old, new, job, visit),
        _ => unreachable!("a world keeps its kind"),
    }
}

fn compare_grids(
    old: &Grid,
    new: &Grid,
    frame: Rect,
    job: &Job,
    mut visit: impl FnMut(Change) -> Result<()>,
) -> Result<()> {
    let mut pace = job.pace(CELLS_PER_SLICE);
    for y in 0..new.height() {
        for x in (0..new.width()).step_by(64) {
            pace.spend(64)?;
            let has_two_states = old.bits_per_cell() == 1 && new.bits_per_cell() == 1;
            if has_two_states && old.word(x, y) == new.word(x, y) {
                continue;
            }
            let pairs = std::iter::zip(old.states(x, y), new.states(x, y));
            for (column, (before, after)) in (x..).zip(pairs) {
                if before != after {
                    pace.spend(64)?;
                    visit(Change {
                        x: frame.x + column as i64,
                        y: frame.y + y as i64,
                        before,
                        after,
                    })?;
                }
            }
        }
    }
    Ok(())
}

fn compare_lists(
    mut old: &[Listed],
    mut new: &[Listed],
    job: &Job,
    mut visit: impl FnMut(Change) -> Result<()>,
) -> Result<()> {
    let mut pace = job.pace(POINTS_PER_SLICE);
    while let Some(&(y, x, _)) = old.first().into_iter().chain(new.first()).min() {
        pace.spend(1)?;
        let take = |list: &mut &[Listed]| match **list {
            [(row, column, state), ref rest @ ..] if (row, column) == (y, x) => {
                *list = rest;
                state
            }
            _ => 0,
        };
        let (before, after) = (take(&mut old), take(&mut new));
        if before != after {
            visit(Change {
                x,
                y,
                before,
                after,
            })?;
        }
    }
    Ok(())
}
