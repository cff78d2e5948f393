//! When a world on the plane repeats in place. Most never do, and HashLife takes them further than
//! any scout could follow. So the period is sought only from the present board, and its start then
//! by halving.

use std::num::NonZeroU64;

use super::Evolving;
use crate::error::Result;
use crate::runtime::{Budget, SubBudget};

/// What a look at a small world costs. A larger one costs a unit more for each of its bytes.
const LOOK_COST: u64 = 1 << 17;
/// Copying a world, or comparing it with another.
const COMPARISON_PER_BYTE: u64 = 64;

/// The least number of generations after which `scout`, a copy of `present`, is so again. None if
/// that is beyond either limit.
pub(crate) fn period_from_here<W: Evolving>(
    mut scout: W,
    present: &W,
    most_generations: u64,
    most_cost: u64,
    budget: &dyn Budget,
) -> Result<Option<NonZeroU64>> {
    let sought = scout.fingerprint(budget)?;
    let mut cost = 0;
    for generations in 1..=most_generations {
        cost += scout.advance_up_to(1, u64::MAX, budget)?.cost + LOOK_COST + scout.memory();
        if scout.fingerprint(budget)? == sought {
            if scout.has_cells_of(present, &SubBudget::new(budget, scout.memory()))? {
                return Ok(NonZeroU64::new(generations));
            }
            cost += COMPARISON_PER_BYTE * scout.memory();
        }
        if cost > most_cost {
            break;
        }
    }
    Ok(None)
}

/// The generations after which `origin` is on its cycle of that `period`, unless finding out costs
/// too much.
pub(crate) fn start_of_cycle<W: Evolving>(
    origin: &W,
    period: NonZeroU64,
    most_cost: u64,
    budget: &dyn Budget,
) -> Result<Option<u64>> {
    let mut purse = Purse {
        left: most_cost,
        budget,
    };
    match purse.repeats(origin, period)? {
        Some(false) => {}
        verdict => return Ok(verdict.map(|_| 0)),
    }

    // The stride doubles until it has passed the start, and is then halved down.
    let (mut before, mut generation) = (origin.clone(), 0);
    let (mut stride, mut has_passed) = (1, false);
    loop {
        let Some(probe) = purse.later(&before, stride)? else {
            return Ok(None);
        };
        match purse.repeats(&probe, period)? {
            None => return Ok(None),
            Some(true) if stride == 1 => return Ok(Some(generation + 1)),
            Some(true) => has_passed = true,
            Some(false) => (before, generation) = (probe, generation + stride),
        }
        stride = if has_passed {
            (stride / 2).max(1)
        } else {
            stride.saturating_mul(2)
        };
    }
}

/// What a search may still spend. Its methods give None once that has run out.
struct Purse<'a> {
    left: u64,
    budget: &'a dyn Budget,
}

impl Purse<'_> {
    fn later<W: Evolving>(&mut self, world: &W, generations: u64) -> Result<Option<W>> {
        // It is one of three, none of which is much smaller.
        let budget = SubBudget::new(self.budget, 2 * world.memory());
        budget.reserve(world.memory())?;
        let mut later = world.clone();
        let progress = later.advance_up_to(generations, self.left, &budget)?;

        let cost = progress.cost + LOOK_COST + COMPARISON_PER_BYTE * later.memory();
        self.left = self.left.saturating_sub(cost);
        Ok((progress.generations == generations && self.left > 0).then_some(later))
    }

    fn repeats<W: Evolving>(&mut self, world: &W, period: NonZeroU64) -> Result<Option<bool>> {
        let budget = SubBudget::new(self.budget, 3 * world.memory());
        self.later(world, period.get())?
            .map(|later| later.has_cells_of(world, &budget))
            .transpose()
    }
}
