//! Looking far ahead at a soup that will not settle.
//!
//! A replicator grows by fits and starts, so its population shows no trend, and it would be watched
//! to the last generation. HashLife gets there many times sooner.

use crate::algorithm::Algorithm;
use crate::analysis::fate::DEFAULT_MAX_GENERATIONS;
use crate::analysis::watch::{LastLook, Outcome, Watch};
use crate::error::Result;
use crate::runtime::{Budget, SubBudget};

/// A soup is first watched for so many generations, and then sampled at that interval.
const JUMP: u64 = 8192;
/// Fewer would not show growth.
const LEAST_JUMPS: u64 = 4;

/// As [`Watch::run`], but it may find sooner that the soup grows.
pub(super) fn watch_soup(
    watch: &mut Watch,
    last: u64,
    most_cells: u64,
    last_look: LastLook,
    budget: &dyn Budget,
) -> Result<Outcome> {
    if (LEAST_JUMPS * JUMP..=DEFAULT_MAX_GENERATIONS).contains(&last) {
        match watch.run(JUMP, most_cells, LastLook::AsAnyOther, budget)? {
            Outcome::Unknown if is_growing_at(last, watch, most_cells, budget)? => {
                return Ok(Outcome::Outgrown);
            }
            Outcome::Unknown => {}
            known => return Ok(known),
        }
    }
    watch.run(last, most_cells, last_look, budget)
}

/// Whether the population passes `most_cells`, or in the last third of the run is a quarter higher
/// than ever before.
fn is_growing_at(last: u64, watch: &Watch, most_cells: u64, budget: &dyn Budget) -> Result<bool> {
    let budget = SubBudget::new(budget, watch.memory());
    let mut world = watch.world.clone().with_algorithm(Algorithm::Auto)?;
    let mut earlier_peak = watch
        .populations
        .iter()
        .max()
        .map_or(0, |&peak| peak as u128);

    for generation in (watch.generation() + JUMP..=last).step_by(JUMP as usize) {
        world.advance_within(JUMP, &budget)?;
        let population = world.population_within(&budget)?;
        if population > most_cells.into() {
            return Ok(true);
        }
        if 3 * generation <= 2 * last {
            earlier_peak = earlier_peak.max(population);
        } else if 4 * population > 5 * earlier_peak {
            return Ok(true);
        }
    }
    Ok(false)
}
