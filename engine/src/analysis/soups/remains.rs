//! Taking apart ash that is known to come back in its place after one step of the arena.

use std::rc::Rc;

use super::kernel::STEP;
use crate::analysis::cells::{self, CellStepper, Cells, Point};
use crate::analysis::census::{Identifier, Identity};
use crate::analysis::sets::Sets;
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
        Ok(self.surroundings.overlaps(other.surroundings)
            && self.identity.track.period.max(other.identity.track.period) > 1
            && cells::are_close(&self.envelope(stepper)?, &other.envelope(stepper)?))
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
    'pending: while let Some(cells) = pending.pop() {
        let identity = identifier.identify(&cells, STEP as u64, stepper)?;
        let Some(identity) = identity.filter(|identity| identity.track.shift == Point::default())
        else {
            return Ok(None);
        };
        let part = Part {
            surroundings: identity.track.moved(cells[0]).bounds().grown(1),
            cells,
            identity,
        };
        stepper.spend(parts.len() / 16)?;
        for index in 0..parts.len() {
            if part.may_meet(&parts[index], stepper)? {
                pending.push(cells::joined([
                    &part.cells,
                    &parts.swap_remove(index).cells,
                ]));
                continue 'pending;
            }
        }
        parts.push(part);
    }
    Ok(Some(parts.into_iter().map(|part| part.identity).collect()))
}

/// The cells that are [close](cells::are_close), directly or through others.
fn clusters(cells: &[Point]) -> Vec<Cells> {
    let mut runs = Vec::with_capacity(cells.len());
    runs.extend(cells.chunk_by(|&left, &right| right <= left + Point::new(2, 0)));
    let mut sets = Sets::new(runs.len());
    for (index, run) in runs.iter().enumerate() {
        let (top, left, right) = (run[0].y() - 2, run[0].x() - 2, run[run.len() - 1].x() + 2);
        for (other, above) in runs[..index]
            .iter()
            .enumerate()
            .rev()
            .take_while(|(_, above)| above[0].y() >= top)
        {
            if (above[0].x() <= right) & (left <= above[above.len() - 1].x()) {
                sets.join(other as u32, index as u32);
            }
        }
    }
    sets.gather((0..).zip(runs))
}
