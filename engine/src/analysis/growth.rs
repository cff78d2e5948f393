//! The exact period of a rise in population. A [`Trend`] sees only every fourth generation, so it
//! may have a multiple.

use super::emitter;
use super::fate::{Fate, Kind};
use super::trend::Trend;
use crate::error::Result;
use crate::runtime::{Budget, SubBudget};
use crate::world::World;

/// The fate of a `world` whose population follows `trend`.
pub(super) fn fate(world: World, trend: Trend, budget: &dyn Budget) -> Result<Fate> {
    let multiple = trend.period as usize;
    let populations = coming_populations(&world, 2 * multiple, budget)?;

    let rises_steadily = |period: usize| {
        let growth = populations[period] - populations[0];
        let mut pairs = populations.iter().zip(&populations[period..]);
        growth * (multiple / period) as i64 == trend.growth
            && pairs.all(|(before, after)| after - before == growth)
    };
    let period = (1..multiple)
        .find(|&period| multiple.is_multiple_of(period) && rises_steadily(period))
        .unwrap_or(multiple);

    Ok(Fate {
        emitter: emitter::find(&world, period as u64, budget)?,
        period: Some(period as u64),
        growth: Some(trend.growth as u64 / (multiple / period) as u64),
        ..Fate::new(Kind::Grows, world)
    })
}

/// The population now, and in each of the next `generations`.
fn coming_populations(world: &World, generations: usize, budget: &dyn Budget) -> Result<Vec<i64>> {
    let budget = SubBudget::new(budget, world.memory());
    budget.reserve(world.memory() + (generations * size_of::<i64>()) as u64)?;

    let mut ahead = world.clone();
    let mut populations = Vec::new();
    for _ in 0..=generations {
        populations.push(ahead.population_within(&budget)? as i64);
        ahead.advance_within(1, &budget)?;
    }
    Ok(populations)
}
