//! The interface of the algorithms for finite worlds.

use std::hash::{BuildHasher, Hash, Hasher};

use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::Edges;
use crate::grid::Grid;

/// An algorithm, holding the cells in whatever form suits it.
pub(super) trait Stepper: Send + Sync {
    /// Computes one slice of at most `limit` generations, and at least one, and says how many.
    /// After an error the cells are as they were.
    fn step(&mut self, limit: u64, budget: &dyn Budget) -> Result<u64>;

    /// A hash that is equal for equal cells.
    fn fingerprint(&self, budget: &dyn Budget) -> Result<u64> {
        Ok(hash([self.export(budget)?.words()]))
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid>;

    fn population(&self) -> u64;

    fn duplicate(&self) -> Box<dyn Stepper>;
}

impl Clone for Box<dyn Stepper> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

pub(super) fn hash<'a>(parts: impl IntoIterator<Item = &'a [u64]>) -> u64 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    parts.into_iter().for_each(|words| words.hash(&mut hasher));
    hasher.finish()
}

/// A finite world without its cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) edges: Edges,
}

impl Shape {
    pub(crate) fn cells(self) -> usize {
        self.width * self.height
    }
}
