//! The fate of a finite world, which is always a cycle, though it may be far off.

use super::fate::{Fate, Reason};
use super::motion::Motion;
use crate::error::Result;
use crate::period::{Ending, find_ending};
use crate::runtime::Budget;
use crate::world::{World, WorldRule};

pub(super) fn analyze<R: WorldRule>(
    mut world: World<R>,
    max_generations: u64,
    budget: &dyn Budget,
) -> Result<Fate<R>> {
    let cycle = match find_ending(&world, max_generations, budget)? {
        Ending::Cycle(cycle) => cycle,
        Ending::Unknown(latest) => return Ok(Fate::unknown(latest, Reason::MaxGenerations)),
    };

    world.advance_within(cycle.start, budget)?;
    if world.population_within(budget)? == 0 && cycle.period.get() == 1 {
        return Ok(Fate::died(world, cycle.start));
    }
    let motion = Motion::in_place(cycle.period.get());
    Ok(Fate::settled(world, cycle.start, Some(motion)))
}
