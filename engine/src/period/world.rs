//! What a search needs of a world.

use std::num::NonZeroU64;

use crate::error::Result;
use crate::runtime::Budget;

/// How far an advance went, and what that took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The generations that it went.
    pub generations: u64,
    /// The work, in the units of [`Cost`](crate::Cost).
    pub cost: u64,
}

/// A world whose future depends on its cells alone. Other crates can't name this trait.
pub trait Evolving: Clone {
    /// Moves `generations` ahead.
    fn advance_within(&mut self, generations: u64, budget: &dyn Budget) -> Result<()>;

    /// The same, but it stops once it has cost about `most_cost`.
    fn advance_up_to(
        &mut self,
        generations: u64,
        most_cost: u64,
        budget: &dyn Budget,
    ) -> Result<Progress>;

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
