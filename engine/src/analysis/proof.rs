//! Proving that a pattern has settled.
//!
//! The proof is a partition of its cells into parts that are each periodic alone, and of which no
//! two ever come close. To guess the parts, the pattern is stepped for a while, and whatever comes
//! close is joined.

use super::cells::{CellStepper, Cells};
use super::groups::Groups;
use super::meeting::next_meeting;
use super::orbit::Orbit;
use crate::error::Result;

/// What a settled pattern consists of.
pub(super) struct Ash {
    /// The generation that is the orbits' time 0.
    pub(super) generation: u64,
    pub(super) orbits: Vec<Orbit>,
}

pub(super) enum Attempt {
    Proved(Ash),
    /// All is periodic, but two parts come close in that generation.
    MeetingAt(u64),
    Failed,
}

/// Tries for a proof at about the `generation` of `cells`, first with a guess at their `period`. It
/// gives up at about the work of stepping them `patience` generations.
pub(super) fn attempt(
    cells: Cells,
    generation: u64,
    period: u64,
    patience: u64,
    stepper: &mut CellStepper<'_>,
) -> Result<Attempt> {
    let most_work = stepper
        .work
        .saturating_add((cells.len() as u64 + 64).saturating_mul(patience));
    let (mut groups, mut elapsed, mut wanted) = (Groups::new(cells), 0, period);
    loop {
        while elapsed < wanted {
            if stepper.work > most_work || elapsed > patience {
                return Ok(Attempt::Failed);
            }
            groups.step(stepper)?;
            elapsed += 1;
        }
        wanted *= 2;
        // The first guess is too coarse when a ship is where one of another speed began.
        let (coarse, fine) = (groups.split_joined_to_first(), groups.split());
        let (longest, differ) = (2 * elapsed + 8, coarse.len() < fine.len());
        let found = match orbits(coarse, longest, most_work, stepper)? {
            None if differ => orbits(fine, longest, most_work, stepper)?,
            found => found,
        };
        let Some(orbits) = found else { continue };
        match next_meeting(&orbits, 0, stepper)?.map(|time| elapsed + time as u64) {
            None => {
                return Ok(Attempt::Proved(Ash {
                    generation: generation + elapsed,
                    orbits,
                }));
            }
            Some(time) if time > patience / 4 => return Ok(Attempt::MeetingAt(generation + time)),
            // The meeting may be part of a longer cycle, as when a glider goes round a loop.
            Some(time) => wanted = wanted.max(time + 1),
        }
    }
}

fn orbits(
    parts: Vec<Cells>,
    longest: u64,
    most_work: u64,
    stepper: &mut CellStepper<'_>,
) -> Result<Option<Vec<Orbit>>> {
    parts
        .into_iter()
        .map(|part| Orbit::find(part, longest, most_work, stepper))
        .collect::<Result<Option<_>>>()
}
