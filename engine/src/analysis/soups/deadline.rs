//! Whether a soup settled in the generations that it was allowed.
//!
//! To decide that at the last of them would take a proof, which is dear for a soup that is still
//! active. So the soup is run on to its ash, as it would be with a later deadline. It was in time
//! if its cells at the deadline were already those of the ash, run backwards.

use super::kernel::STEP;
use crate::analysis::cells::{self, Cells};
use crate::analysis::fate::DEFAULT_MAX_GENERATIONS;
use crate::analysis::stepper::CellStepper;
use crate::analysis::watch::LastLook;
use crate::error::Result;

/// A soup that has settled shows it within as many generations again, and this many more.
const OVERTIME: u64 = 4096;

pub(super) struct Deadline {
    pub(super) generation: u64,
    /// Those of the arena's last step that is not after it, once the soup is there.
    pub(super) cells: Option<Cells>,
}

impl Deadline {
    pub(super) fn new(generation: u64) -> Self {
        Self {
            generation,
            cells: None,
        }
    }

    /// The arena's last step that is not after it.
    pub(super) fn step(&self) -> u64 {
        self.generation / STEP as u64
    }

    /// How far to run a soup that is at generation `now`. An early deadline never leads further
    /// than the usual one.
    pub(super) fn end_of_run(&self, now: u64) -> u64 {
        let overtime = 2 * self.generation.max(now) + OVERTIME;
        overtime.min(DEFAULT_MAX_GENERATIONS).max(self.generation)
    }

    /// A run that ends early must not pay for what only few soups live to need.
    pub(super) fn last_look(&self, now: u64) -> LastLook {
        if self.end_of_run(now) < DEFAULT_MAX_GENERATIONS {
            return LastLook::AsAnyOther;
        }
        LastLook::Thorough
    }

    /// Whether the soup had become its ash, whose `parts` are given as at the deadline's
    /// [`step`](Self::step).
    pub(super) fn was_met_by(
        &self,
        mut parts: Vec<Cells>,
        stepper: &mut CellStepper<'_>,
    ) -> Result<bool> {
        let mut actual = self.cells.clone().unwrap_or_default();
        for _ in 0..self.generation % STEP as u64 {
            actual = stepper.step(&actual)?;
            for part in &mut parts {
                *part = stepper.step(part)?;
            }
        }
        let population: usize = parts.iter().map(Vec::len).sum();
        Ok(population == actual.len() && cells::joined(&parts) == actual)
    }
}
