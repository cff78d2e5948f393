//! The fate of a finite world, which is always a cycle, though it may be far off.

use super::fate::Fate;
use crate::error::Result;
use crate::period::{Ending, find_ending};
use crate::runtime::Budget;
use crate::world::World;

pub(super) fn analyze(mut world: World, max_generations: u64, budget: &dyn Budget) -> Result<Fate> {
    let cycle = match find_ending(&world, max_generations, budget)? {
        Ending::Cycle(cycle) => cycle,
        Ending::Unknown(latest) => return Ok(Fate::unknown(latest)),
    };

    world.advance_within(cycle.start, budget)?;
    let is_empty = world.population_within(budget)? == 0;
    Ok(Fate::settled(
        world,
        cycle.start,
        is_empty,
        Some((cycle.period.get(), (0, 0))),
    ))
}
