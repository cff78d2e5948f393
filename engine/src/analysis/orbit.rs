//! Cells that are known to come back, in their place or moved.

use super::cells::{self, CellStepper, Cells, Point};
use super::track::Track;
use crate::error::Result;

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
        let (mut phases, mut populations) = (vec![cells::bounds(&cells)], vec![cells.len()]);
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
            if phases.len().is_multiple_of(1 << 12) {
                stepper
                    .budget
                    .reserve(4 * size_of_val(&phases[..]) as u64)?;
            }
            phases.push(cells::bounds(&now));
            populations.push(now.len());
            now = stepper.step(&now)?;
        }
    }

    /// The cells at `time`, which may be in the past.
    pub(super) fn at(&self, time: i64, stepper: &mut CellStepper<'_>) -> Result<Cells> {
        let period = self.track.period as i64;
        let start = cells::moved(&self.cells, self.track.shift.times(time.div_euclid(period)));
        (0..time.rem_euclid(period)).try_fold(start, |cells: Vec<Point>, _| stepper.step(&cells))
    }
}
