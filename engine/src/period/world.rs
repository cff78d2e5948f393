//! What a search needs of a world.

use std::num::NonZeroU64;

use crate::error::Result;
use crate::runtime::Budget;

/// A world whose future depends on its cells alone. Other crates can't name this trait.
pub trait Evolving: Clone {
    /// Moves `generations` ahead.
    fn advance_within(&mut self, generations: u64, budget: &dyn Budget) -> Result<()>;

    /// A hash that is equal for equal cells.
    fn fingerprint(&mut self, budget: &dyn Budget) -> Result<u64>;

    /// Compares cell for cell.
    fn has_cells_of(&self, other: &Self, budget: &dyn Budget) -> Result<bool>;

    /// The period, if the world has noticed it by itself.
    fn period(&self) -> Option<NonZeroU64>;

    /// Tells the world its period, so that it can skip whole ones.
    fn assume_period(&mut self, period: NonZeroU64);

    /// About how many bytes it takes.
    fn memory(&self) -> u64;
}
