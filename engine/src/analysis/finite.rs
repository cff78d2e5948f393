//! The fate of a finite world, which is always a cycle, though it may be far off.

use std::num::NonZeroU64;

use super::fate::Fate;
use crate::error::Result;
use crate::period::{CycleSearch, are_equal};
use crate::runtime::{Budget, SubBudget};
use crate::world::World;

pub(super) fn analyze(
    mut origin: World,
    max_generations: u64,
    budget: &dyn Budget,
) -> Result<Fate> {
    let sub_budget = SubBudget::new(budget, 2 * origin.memory());
    sub_budget.reserve(origin.memory())?;
    // A world notices most cycles by itself, and then skips to the end.
    let mut latest = origin.clone();
    latest.advance_within(max_generations, &sub_budget)?;
    let period = match latest.period() {
        None => period_of(&latest, max_generations.max(16), &sub_budget)?,
        known => known,
    };
    let Some(period) = period else {
        return Ok(Fate::unknown(latest));
    };

    let mut search = CycleSearch::new(&origin);
    search.skip_to(&origin, latest, max_generations, period);
    let start = search
        .run(&origin, u64::MAX, u64::MAX, budget)?
        .map_or(max_generations, |cycle| cycle.start);
    drop(search);
    origin.advance_within(start, budget)?;
    let is_empty = origin.population_within(budget)? == 0;
    Ok(Fate::settled(
        origin,
        start,
        is_empty,
        Some((period.get(), (0, 0))),
    ))
}

/// When `world` first comes back, if that is within `longest` generations.
fn period_of(world: &World, longest: u64, budget: &dyn Budget) -> Result<Option<NonZeroU64>> {
    let mut scout = world.clone();
    let sought = scout.fingerprint(budget)?;
    for period in 1..=longest {
        scout.advance_within(1, budget)?;
        if scout.fingerprint(budget)? == sought && are_equal(&scout, world, budget)? {
            return Ok(NonZeroU64::new(period));
        }
        // The scout has found a cycle, which would have brought it back by now.
        if scout.period().is_some_and(|found| found.get() <= period) {
            break;
        }
    }
    Ok(None)
}
