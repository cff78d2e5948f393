//! Taking apart ash that is known to come back in its place after one step of the arena. Cells that
//! are close form a cluster, and clusters that come close in another phase are joined.

use std::rc::Rc;

use super::kernel::STEP;
use crate::analysis::cells::{self, CLOSE, Cells};
use crate::analysis::census::{Identifier, Identity};
use crate::analysis::point::Point;
use crate::analysis::sets::Sets;
use crate::analysis::stepper::CellStepper;
use crate::error::Result;
use crate::geometry::Rect;

/// The shapes that a soup leaves.
pub(super) type Remains = Vec<Rc<Identity>>;

struct Part {
    cells: Cells,
    /// Of all its phases, with a margin of one cell.
    surroundings: Rect,
    identity: Rc<Identity>,
}

impl Part {
    /// The cells that are alive in any phase.
    fn envelope(&self, stepper: &mut CellStepper<'_>) -> Result<Cells> {
        let mut phases = vec![self.cells.clone()];
        for phase in 1..self.identity.track.period as usize {
            phases.push(stepper.step(&phases[phase - 1])?);
        }
        Ok(cells::joined(&phases))
    }

    /// Clusters are apart now, but an oscillator may reach out in another phase.
    fn may_meet(&self, other: &Self, stepper: &mut CellStepper<'_>) -> Result<bool> {
        let is_still = |part: &Self| part.identity.track.period == 1;
        if !self.surroundings.overlaps(other.surroundings) || (is_still(self) && is_still(other)) {
            return Ok(false);
        }
        Ok(cells::are_close(
            &self.envelope(stepper)?,
            &other.envelope(stepper)?,
        ))
    }

    /// The index of the first of `others` that this may meet.
    fn first_met(&self, others: &[Self], stepper: &mut CellStepper<'_>) -> Result<Option<usize>> {
        // Most are ruled out by their boxes, which is far less work than stepping a cell.
        stepper.spend(others.len() / 16)?;
        for (index, other) in others.iter().enumerate() {
            if self.may_meet(other, stepper)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

/// None if `ash` has an oscillator in pieces that are not periodic apart.
pub(super) fn of(
    ash: &[Point],
    identifier: &mut Identifier,
    stepper: &mut CellStepper<'_>,
) -> Result<Option<Remains>> {
    let mut pending = clusters(ash);
    let mut parts: Vec<Part> = Vec::with_capacity(pending.len());
    while let Some(cells) = pending.pop() {
        let identity = match identifier.identify(&cells, STEP as u64, stepper)? {
            Some(identity) if !identity.track.is_moving() => identity,
            _ => return Ok(None),
        };
        let surroundings = identity.track.moved(cells[0]).bounds().grown(1);
        let part = Part {
            cells,
            surroundings,
            identity,
        };

        match part.first_met(&parts, stepper)? {
            Some(index) => {
                let other = parts.swap_remove(index);
                pending.push(cells::joined([&part.cells, &other.cells]));
            }
            None => parts.push(part),
        }
    }
    Ok(Some(parts.into_iter().map(|part| part.identity).collect()))
}

/// The cells that are [close](cells::are_close), directly or through others.
fn clusters(cells: &[Point]) -> Vec<Cells> {
    // A run is cells of one row, each close to the next.
    let mut runs = Vec::with_capacity(cells.len());
    runs.extend(cells.chunk_by(|&left, &right| right <= left + Point::new(CLOSE, 0)));

    let mut sets = Sets::new(runs.len());
    for (index, run) in runs.iter().enumerate() {
        let top = run[0].y() - CLOSE;
        let left = run[0].x() - CLOSE;
        let right = run[run.len() - 1].x() + CLOSE;
        for (other, earlier) in runs[..index].iter().enumerate().rev() {
            if earlier[0].y() < top {
                break;
            }
            if (earlier[0].x() <= right) & (left <= earlier[earlier.len() - 1].x()) {
                sets.join(other as u32, index as u32);
            }
        }
    }
    sets.gather((0..).zip(runs))
}
