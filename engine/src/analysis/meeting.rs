//! When periodic objects will next come close, if ever.
//!
//! Their [tracks](super::track) rule out most pairs for all time. Each of the others is stepped
//! through the generations in which its boxes overlap.

use super::cells::are_close;
use super::orbit::Orbit;
use super::pairs::for_each_close_pair;
use super::stepper::CellStepper;
use super::track::{FOREVER, lcm};
use crate::error::Result;

/// A pair that is still undecided after this many generations counts as meeting then.
const LONGEST_ENCOUNTER: i64 = 1 << 17;
/// Ruling out this many pairs is as much work as stepping a cell.
const PAIRS_PER_CELL: usize = 8;

/// The first time, starting at `from`, at which two of `orbits` may affect each other.
pub(super) fn next_meeting(
    orbits: &[Orbit],
    from: i64,
    stepper: &mut CellStepper<'_>,
) -> Result<Option<i64>> {
    let mut sorted: Vec<_> = orbits
        .iter()
        .map(|orbit| (orbit.track.velocity(), orbit))
        .collect();
    sorted.sort_by_key(|&(velocity, _)| velocity);

    let mut soonest = None;
    let mut pairs = 0usize;
    let mut try_pair = |a: &Orbit, b: &Orbit| {
        pairs += 1;
        if pairs.is_multiple_of(PAIRS_PER_CELL) {
            stepper.spend(1)?;
        }
        let before = soonest.unwrap_or(i64::MAX);
        soonest = meeting(a, b, from, before, stepper)?.or(soonest);
        Ok(())
    };

    // A fleet is all that moves alike. It keeps its distances, so only those of its own can meet
    // that start close together.
    let mut later_fleets = &sorted[..];
    for fleet in sorted.chunk_by(|(a, _), (b, _)| a == b) {
        let boxes: Vec<_> = fleet
            .iter()
            .map(|&(_, orbit)| (orbit.track.bounds(), orbit))
            .collect();
        for_each_close_pair(&boxes, &mut try_pair)?;

        later_fleets = &later_fleets[fleet.len()..];
        for (_, own) in fleet {
            for (_, other) in later_fleets {
                try_pair(own, other)?;
            }
        }
    }
    Ok(soonest)
}

/// When `a` and `b` first come close, from `from` on, if that is earlier than `before`.
#[inline]
fn meeting(
    a: &Orbit,
    b: &Orbit,
    from: i64,
    before: i64,
    stepper: &mut CellStepper<'_>,
) -> Result<Option<i64>> {
    let Some(encounter) = a.track.encounter(&b.track, from) else {
        return Ok(None);
    };
    let first = *encounter.start();
    if first >= before {
        return Ok(None);
    }
    if first == FOREVER {
        return Ok(Some(first));
    }

    let mut last = (*encounter.end()).min(before - 1);
    // Two that move alike have shown all that they do after one common period.
    if a.track.velocity() == b.track.velocity()
        && let Some(common_period) = lcm(a.track.period, b.track.period)
    {
        last = last.min(first.saturating_add_unsigned(common_period - 1));
    }

    let mut a_cells = a.at(first, stepper)?;
    let mut b_cells = b.at(first, stepper)?;
    for time in first..=last {
        if are_close(&a_cells, &b_cells) || time - first == LONGEST_ENCOUNTER {
            return Ok(Some(time));
        }
        a_cells = stepper.step(&a_cells)?;
        b_cells = stepper.step(&b_cells)?;
    }
    Ok(None)
}
