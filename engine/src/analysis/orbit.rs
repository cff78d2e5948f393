//! Cells that are known to come back, in their place or moved. One period of them tells where they
//! are at any time.

use super::cells::{self, Cells};
use super::motion::Motion;
use super::stepper::CellStepper;
use super::track::Track;
use crate::error::Result;

/// A long search asks for the memory of its phases once in so many generations.
const PHASES_PER_RESERVATION: usize = 1 << 12;

pub(super) struct Orbit {
    /// At time 0.
    pub(super) cells: Cells,
    pub(super) track: Track,
    /// In each generation of a period.
    pub(super) populations: Vec<usize>,
}

impl Orbit {
    /// Steps `cells` alone until they come back, for up to `longest` generations and until the
    /// stepper's work is `most_work`.
    pub(super) fn find(
        cells: Cells,
        longest: u64,
        most_work: u64,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Option<Self>> {
        let mut phases = vec![cells::bounds(&cells)];
        let mut populations = vec![cells.len()];
        let mut now = stepper.step(&cells)?;
        loop {
            if let Some(shift) = cells::displacement(&cells, &now) {
                return Ok(Some(Self {
                    cells,
                    track: Track::new(&phases, shift),
                    populations,
                }));
            }
            if now.is_empty() || phases.len() as u64 >= longest || stepper.work > most_work {
                return Ok(None);
            }
            if phases.len().is_multiple_of(PHASES_PER_RESERVATION) {
                stepper
                    .budget
                    .reserve(4 * size_of_val(&phases[..]) as u64)?;
            }
            phases.push(cells::bounds(&now));
            populations.push(now.len());
            now = stepper.step(&now)?;
        }
    }

    pub(super) fn motion(&self) -> Motion {
        Motion {
            period: self.track.period,
            shift: self.track.shift,
        }
    }

    /// The cells at `time`, which may be in the past.
    pub(super) fn at(&self, time: i64, stepper: &mut CellStepper<'_>) -> Result<Cells> {
        let period = self.track.period as i64;
        let whole_periods = time.div_euclid(period);
        let mut cells = cells::moved(&self.cells, self.track.shift.times(whole_periods));
        for _ in 0..time.rem_euclid(period) {
            cells = stepper.step(&cells)?;
        }
        Ok(cells)
    }
}
