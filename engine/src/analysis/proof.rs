//! Proving that a pattern has settled.
//!
//! The proof is a partition of its cells into parts that are each periodic alone, and of which no
//! two ever come close. To guess the parts, the pattern is stepped for a while, and whatever comes
//! close is joined.

use super::cells::Cells;
use super::groups::Groups;
use super::meeting::next_meeting;
use super::orbit::Orbit;
use super::stepper::CellStepper;
use crate::error::Result;

/// Work is allowed for so many more cells than there are, since a small pattern may be larger in
/// other phases.
const SPARE_CELLS: u64 = 64;
/// A part's period may be twice the generations followed so far, and this much more.
const SPARE_PERIOD: u64 = 8;

/// What a settled pattern consists of.
pub(super) struct Ash {
    /// The generation that is the orbits' time 0.
    pub(super) generation: u64,
    pub(super) orbits: Vec<Orbit>,
}

impl Ash {
    pub(super) fn parts_at(&self, time: i64, stepper: &mut CellStepper<'_>) -> Result<Vec<Cells>> {
        self.orbits
            .iter()
            .map(|orbit| orbit.at(time, stepper))
            .collect()
    }

    /// A generation in the time of the orbits, which is negative until the ash was proved.
    pub(super) fn time_of(&self, generation: u64) -> i64 {
        generation as i64 - self.generation as i64
    }
}

/// How hard to try for a proof.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The first guess at the period.
    pub(super) period: u64,
    /// The attempt gives up at about the work of stepping the cells so many generations.
    pub(super) patience: u64,
}

pub(super) enum Attempt {
    Proved(Ash),
    /// All is periodic, but two parts come close in that generation.
    MeetingAt(u64),
    Failed,
}

/// Tries for a proof at about the `generation` of `cells`. They are followed for twice as long
/// after each wrong guess.
pub(super) fn attempt(
    cells: Cells,
    generation: u64,
    effort: Effort,
    stepper: &mut CellStepper<'_>,
) -> Result<Attempt> {
    let allowed_work = (cells.len() as u64 + SPARE_CELLS).saturating_mul(effort.patience);
    let work_limit = stepper.work.saturating_add(allowed_work);

    let mut groups = Groups::new(cells);
    let mut elapsed = 0;
    let mut next_guess = effort.period;
    loop {
        while elapsed < next_guess {
            if stepper.work > work_limit || elapsed > effort.patience {
                return Ok(Attempt::Failed);
            }
            groups.step(stepper)?;
            elapsed += 1;
        }
        next_guess *= 2;

        let longest = 2 * elapsed + SPARE_PERIOD;
        let Some(orbits) = guess_orbits(&mut groups, longest, work_limit, stepper)? else {
            continue;
        };
        let Some(meeting) = next_meeting(&orbits, 0, stepper)? else {
            return Ok(Attempt::Proved(Ash {
                generation: generation + elapsed,
                orbits,
            }));
        };

        let meeting = elapsed + meeting as u64;
        if meeting > effort.patience / 4 {
            return Ok(Attempt::MeetingAt(generation + meeting));
        }
        // An early meeting may be part of a longer cycle, as when a glider goes round a loop.
        next_guess = next_guess.max(meeting + 1);
    }
}

/// The orbits of the groups, if each comes back within `longest` generations.
fn guess_orbits(
    groups: &mut Groups,
    longest: u64,
    work_limit: u64,
    stepper: &mut CellStepper<'_>,
) -> Result<Option<Vec<Orbit>>> {
    let mut orbits_of = |parts: Vec<Cells>| -> Result<Option<Vec<Orbit>>> {
        parts
            .into_iter()
            .map(|part| Orbit::find(part, longest, work_limit, stepper))
            .collect()
    };

    // The first guess is too coarse when a ship is where one of another speed began.
    let coarse = groups.split_joined_to_first();
    let fine = groups.split();
    let guesses_differ = coarse.len() < fine.len();
    match orbits_of(coarse)? {
        None if guesses_differ => orbits_of(fine),
        found => Ok(found),
    }
}
