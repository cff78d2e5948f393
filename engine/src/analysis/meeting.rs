//! When periodic objects will next come close, if ever.
//!
//! Their [tracks](super::track) rule out most pairs for all time. Each of the others is stepped
//! through the generations in which its boxes overlap.

use super::cells::{CellStepper, are_close};
use super::orbit::Orbit;
use super::track::{FOREVER, lcm};
use crate::error::Result;

/// A pair that is still undecided after this many generations counts as meeting then.
const LONGEST_ENCOUNTER: i64 = 1 << 17;

/// The first time, starting at `from`, at which two of `orbits` may affect each other.
pub(super) fn next_meeting(
    orbits: &[Orbit],
    from: i64,
    stepper: &mut CellStepper<'_>,
) -> Result<Option<i64>> {
    let mut sorted: Vec<_> = orbits
        .iter()
        .map(|orbit| (orbit.track.velocity(), orbit.track.bounds(), orbit))
        .collect();
    sorted.sort_unstable_by_key(|&(velocity, bounds, _)| (velocity, bounds.x));
    let (mut soonest, mut rest) = (None, &sorted[..]);
    for fleet in sorted.chunk_by(|a, b| a.0 == b.0) {
        rest = &rest[fleet.len()..];
        for (index, &(_, bounds, orbit)) in fleet.iter().enumerate() {
            // What moves alike keeps its distance, so only what starts beside this one can meet it.
            let beside = fleet[index + 1..]
                .iter()
                .take_while(|(_, other, _)| other.x <= bounds.right() + 1);
            for (count, &(.., other)) in beside.chain(rest).enumerate() {
                stepper.spend(usize::from(count % 8 == 7))?;
                soonest =
                    meeting(orbit, other, from, soonest.unwrap_or(i64::MAX), stepper)?.or(soonest);
            }
        }
    }
    Ok(soonest)
}

#[inline]
fn meeting(
    a: &Orbit,
    b: &Orbit,
    from: i64,
    before: i64,
    stepper: &mut CellStepper<'_>,
) -> Result<Option<i64>> {
    let Some(times) = a
        .track
        .encounter(&b.track, from)
        .filter(|times| *times.start() < before)
    else {
        return Ok(None);
    };
    let (first, mut last) = (*times.start(), (*times.end()).min(before - 1));
    if first == FOREVER {
        return Ok(Some(first));
    }
    if a.track.velocity() == b.track.velocity()
        && let Some(together) = lcm(a.track.period, b.track.period)
    {
        last = last.min(first.saturating_add_unsigned(together - 1));
    }
    let mut pair = [a.at(first, stepper)?, b.at(first, stepper)?];
    for time in first..=last {
        if are_close(&pair[0], &pair[1]) || time - first == LONGEST_ENCOUNTER {
            return Ok(Some(time));
        }
        pair = [stepper.step(&pair[0])?, stepper.step(&pair[1])?];
    }
    Ok(None)
}
