//! `format=changes`: the cells in which a board differs from the one before it.

use life_engine::{Grid, Rect, World};

use super::Output;
use crate::compute::{CELLS_PER_SLICE, Held, Job, POINTS_PER_SLICE};
use crate::error::Result;
use crate::wire::viewport::{Viewport, copy_grid};

/// The cells that an answer has shown, kept to compare the next with.
pub(crate) enum Baseline {
    /// Those of a finite world or a window, which is the same for every board.
    Framed { frame: Rect, cells: Held<Grid> },
    /// All of the plane's, as (y, x) in order.
    Listed(Held<Vec<(i64, i64)>>),
}

#[derive(Clone, Copy)]
struct Change {
    x: i64,
    y: i64,
    is_birth: bool,
}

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
    pub(crate) fn of(world: &World, viewport: Viewport, job: &Job) -> Result<Self> {
        if let Some(frame) = viewport.fixed_frame(world) {
            let cells = viewport.look(world, job, |view| copy_grid(view, job))?;
            return Ok(Self::Framed { frame, cells });
        }

        let mut cells = job.memory().work(0)?.hold(Vec::new());
        if viewport.is_whole() {
            let population = job.with_budget(|budget| world.population_within(budget))?;
            cells.make_room(population.try_into().unwrap_or(usize::MAX))?;
        }
        let add = |x, y| -> Result<()> {
            cells.make_room(1)?;
            cells.push((y, x));
            Ok(())
        };
        viewport.look(world, job, |view| {
            job.with_budget(|budget| view.for_each_cell(budget, add))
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
        for_each_change(before, after, job, |Change { x, y, is_birth }| {
            births += u64::from(is_birth);
            deaths += u64::from(!is_birth);
            len += digits(x) + digits(y) + "[,,0],".len() as u64;
            Ok(())
        })?;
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
        for_each_change(self.before, self.after, job, |Change { x, y, is_birth }| {
            out.push_json(&[x, y, is_birth.into()])?;
            out.push(",")
        })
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
            let word = new.word(x, y);
            let mut different = word ^ old.word(x, y);
            pace.spend(64 + 64 * different.count_ones() as usize)?;
            while different != 0 {
                let bit = different.trailing_zeros();
                visit(Change {
                    x: frame.x + x as i64 + i64::from(bit),
                    y: frame.y + y as i64,
                    is_birth: word >> bit & 1 == 1,
                })?;
                different &= different - 1;
            }
        }
    }
    Ok(())
}

fn compare_lists(
    mut old: &[(i64, i64)],
    mut new: &[(i64, i64)],
    job: &Job,
    mut visit: impl FnMut(Change) -> Result<()>,
) -> Result<()> {
    let mut pace = job.pace(POINTS_PER_SLICE);
    while let Some(&(y, x)) = old.first().into_iter().chain(new.first()).min() {
        pace.spend(1)?;
        let was_alive = old.first() == Some(&(y, x));
        let is_alive = new.first() == Some(&(y, x));
        old = &old[was_alive.into()..];
        new = &new[is_alive.into()..];
        if was_alive != is_alive {
            visit(Change {
                x,
                y,
                is_birth: is_alive,
            })?;
        }
    }
    Ok(())
}
