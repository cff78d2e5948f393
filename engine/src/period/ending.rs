//! The cycle of a world, found in one go: first its period from far ahead, and then its start.

use std::num::NonZeroU64;

use super::{Cycle, Evolving, PeriodSearch};
use crate::error::Result;
use crate::runtime::{Budget, SubBudget};

/// A period of up to this length is looked for however few generations are allowed.
pub(crate) const ALWAYS_SOUGHT: u64 = 16;

pub(crate) enum Ending<W> {
    Cycle(Cycle),
    /// No cycle was found. This is the world at the last generation allowed.
    Unknown(W),
}

/// Always finds a cycle whose start and period are both within `max_generations`.
pub(crate) fn find_ending<W: Evolving>(
    origin: &W,
    max_generations: u64,
    budget: &dyn Budget,
) -> Result<Ending<W>> {
    // The origin, and the scout of `first_return`.
    let sub_budget = SubBudget::new(budget, 2 * origin.memory());
    sub_budget.reserve(origin.memory())?;

    // A world notices most cycles by itself, and then skips to the end.
    let mut latest = origin.clone();
    latest.advance_within(max_generations, &sub_budget)?;
    let period = match latest.period() {
        None => first_return(&latest, max_generations.max(ALWAYS_SOUGHT), &sub_budget)?,
        noticed => noticed,
    };
    let Some(period) = period else {
        return Ok(Ending::Unknown(latest));
    };

    let mut search = PeriodSearch::new(origin);
    search.skip_to(origin, latest, max_generations, period);
    let cycle = search.run(origin, u64::MAX, u64::MAX, budget)?;
    Ok(Ending::Cycle(cycle.unwrap_or(Cycle {
        start: max_generations,
        period,
    })))
}

/// When `world` first comes back, if that is within `longest` generations.
fn first_return<W: Evolving>(
    world: &W,
    longest: u64,
    budget: &dyn Budget,
) -> Result<Option<NonZeroU64>> {
    let mut scout = world.clone();
    let sought = scout.fingerprint(budget)?;
    for generation in 1..=longest {
        scout.advance_within(1, budget)?;
        if scout.fingerprint(budget)? == sought && scout.has_cells_of(world, budget)? {
            return Ok(NonZeroU64::new(generation));
        }
        // The scout has found a cycle, which would have brought it back by now.
        if scout
            .period()
            .is_some_and(|period| period.get() <= generation)
        {
            break;
        }
    }
    Ok(None)
}
