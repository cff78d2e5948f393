//! The interface of the algorithms for finite worlds.

use crate::budget::Budget;
use crate::error::Result;
use crate::grid::Grid;

/// An algorithm, holding the cells in whatever form suits it.
pub(super) trait Stepper: Send + Sync {
    /// Computes one slice of at most `limit` generations, and at least one, and says how many.
    /// After an error the cells are as they were.
    fn step(&mut self, limit: u64, budget: &dyn Budget) -> Result<u64>;

    /// A hash that is equal for equal cells.
    fn fingerprint(&self) -> u64;

    /// Overwrites `grid`, which has the world's size, with the cells.
    fn export(&self, grid: &mut Grid);

    fn duplicate(&self) -> Box<dyn Stepper>;
}

impl Clone for Box<dyn Stepper> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}
