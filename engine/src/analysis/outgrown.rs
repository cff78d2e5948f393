//! The end of a pattern that has grown too large to be watched. A regular one, such as a breeder,
//! is cheap to take to the last generation with HashLife. An explosion is left where it is.

use std::cell::Cell;

use super::fate::{Fate, Reason};
use crate::algorithm::Algorithm;
use crate::error::Result;
use crate::runtime::{Budget, SubBudget};
use crate::world::World;

/// Any pattern is taken to the end if its cells times the generations left are at most this.
const SMALL_COST: u128 = 1 << 27;
/// The slices of work that HashLife is given, which take about half a second.
const HASHLIFE_SLICES: u32 = 400;

pub(super) fn fate(world: World, remaining: u64, budget: &dyn Budget) -> Result<Fate> {
    if world
        .population_within(budget)?
        .saturating_mul(remaining.into())
        <= SMALL_COST
    {
        return at_last_generation(world, remaining, budget);
    }

    let allowance = Allowance {
        budget: SubBudget::new(budget, world.memory()),
        slices_left: Cell::new(HASHLIFE_SLICES),
    };
    allowance.reserve(world.memory())?;
    // With one thread, the slices are the same on any machine.
    let mut attempt = world
        .clone()
        .with_threads(1)
        .with_algorithm(Algorithm::HashLife)?;
    match attempt.advance_within(remaining, &allowance) {
        Ok(()) => Ok(Fate::unknown(attempt, Reason::MaxGenerations)),
        Err(_) if allowance.slices_left.get() == 0 => Ok(Fate::unknown(world, Reason::Explodes)),
        Err(error) => Err(error),
    }
}

pub(super) fn at_last_generation(
    world: World,
    remaining: u64,
    budget: &dyn Budget,
) -> Result<Fate> {
    let mut world = world.with_algorithm(Algorithm::Auto)?;
    world.advance_within(remaining, budget)?;
    Ok(Fate::unknown(world, Reason::MaxGenerations))
}

/// A budget that also stops the work after some slices.
struct Allowance<'a> {
    budget: SubBudget<'a>,
    slices_left: Cell<u32>,
}

impl Budget for Allowance<'_> {
    fn check(&self) -> Result<()> {
        self.budget.check()?;
        self.slices_left.update(|left| left.saturating_sub(1));
        let has_slices = || self.slices_left.get() > 0;
        has_slices.check()
    }

    fn reserve(&self, bytes: u64) -> Result<()> {
        self.budget.reserve(bytes)
    }
}
