//! The objects of a settled pattern, taken together. The whole repeats only if they all move alike.

use super::motion::Motion;
use super::orbit::Orbit;
use super::stepper::CellStepper;
use super::track::lcm;
use super::{apgcode, cells};
use crate::error::Result;
use crate::geometry::Rect;

/// The most cells times generations for going through all the phases of the whole.
const MOST_WORK: u64 = 1 << 25;
/// A longer period would not survive JSON.
const LONGEST_PERIOD: u64 = 1 << 53;

pub(super) struct Whole<'a> {
    parts: &'a [Orbit],
    pub(super) motion: Motion,
    /// Known if there are few enough phases to go through.
    orbit: Option<Orbit>,
}

impl<'a> Whole<'a> {
    /// None if the `parts` fly apart, or their common period is too long.
    pub(super) fn of(parts: &'a [Orbit], stepper: &mut CellStepper<'_>) -> Result<Option<Self>> {
        let Some(mut motion) = common_motion(parts) else {
            return Ok(None);
        };

        let cells = cells::joined(parts.iter().map(|part| &part.cells));
        let mut orbit = None;
        if motion.period.saturating_mul(cells.len() as u64) <= MOST_WORK {
            orbit = Orbit::find(cells, motion.period, u64::MAX, stepper)?;
        }
        // The period is shorter than the common one if two parts trade places.
        if let Some(orbit) = &orbit {
            motion = orbit.motion();
        }
        Ok(Some(Self {
            parts,
            motion,
            orbit,
        }))
    }

    /// None if there are too many phases to look at, unless all of them are sure to be oversized.
    pub(super) fn apgcode(&self, stepper: &mut CellStepper<'_>) -> Result<Option<String>> {
        if let Some(orbit) = &self.orbit {
            return apgcode::of(orbit, stepper).map(Some);
        }
        if !apgcode::is_oversized(self.least_bounds()) {
            return Ok(None);
        }
        let population = self.parts.iter().map(|part| part.cells.len()).sum();
        Ok(Some(apgcode::oversized(
            self.motion.period,
            self.motion.shift,
            population,
        )))
    }

    /// Every phase reaches into each part's box, and so is at least this large.
    fn least_bounds(&self) -> Rect {
        let boxes = || self.parts.iter().map(|part| part.track.bounds());
        let left = boxes().map(Rect::right).fold(i64::MAX, i64::min);
        let top = boxes().map(Rect::bottom).fold(i64::MAX, i64::min);
        let right = boxes().map(|part| part.x).fold(left, i64::max);
        let bottom = boxes().map(|part| part.y).fold(top, i64::max);
        Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
    }
}

fn common_motion(parts: &[Orbit]) -> Option<Motion> {
    let first = parts.first()?.track;
    let mut period = 1;
    for part in parts {
        if part.track.velocity() != first.velocity() {
            return None;
        }
        period = lcm(period, part.track.period)?;
    }
    (period < LONGEST_PERIOD).then(|| Motion {
        period,
        shift: first.shift.times((period / first.period) as i64),
    })
}
