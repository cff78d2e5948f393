//! The fate of a pattern on the plane under a rule that is not two-state. It is taken only as a
//! whole, so what is found is a death, a period or one spaceship.
//!
//! At generations that double, the pattern is watched for a return to its shape. Once there is one,
//! the first generation that has it is found by halving.

use super::fate::{Fate, Reason};
use super::motion::Motion;
use super::point::Point;
use crate::error::Result;
use crate::period::ALWAYS_SOUGHT;
use crate::rule::AnyRule;
use crate::runtime::{Budget, SubBudget};
use crate::world::AnyWorld;

/// What it may cost to take a pattern to the last generation: a few seconds.
const MOST_COST: u64 = 1 << 38;
/// What it may cost to watch for one return.
const MOST_WATCHING_COST: u64 = 1 << 34;

pub(super) fn analyze(
    origin: AnyWorld,
    max_generations: u64,
    budget: &dyn Budget,
) -> Result<Fate<AnyRule>> {
    let mut latest = origin.clone();
    let mut cost_left = MOST_COST;

    loop {
        let age = latest.generation() - origin.generation();
        let beside_both = SubBudget::new(budget, origin.memory() + 2 * latest.memory());
        let longest = if age == max_generations { age } else { age / 2 }.max(ALWAYS_SOUGHT);
        if let Some(motion) = first_return(&latest, longest, &beside_both)? {
            return settled(origin, age, motion, &beside_both);
        }
        if age == max_generations {
            return Ok(Fate::unknown(latest, Reason::MaxGenerations));
        }

        let leap = age.max(ALWAYS_SOUGHT).min(max_generations - age);
        let progress =
            latest.advance_up_to(leap, cost_left, &SubBudget::new(budget, origin.memory()))?;
        cost_left = cost_left.saturating_sub(progress.cost);
        if progress.generations < leap {
            return Ok(Fate::unknown(latest, Reason::Explodes));
        }
    }
}

/// How `world` first comes back, if that is within `longest` generations and not too dear.
fn first_return(world: &AnyWorld, longest: u64, budget: &dyn Budget) -> Result<Option<Motion>> {
    let mut scout = world.clone();
    let mut cost = 0;
    for period in 1..=longest {
        cost += scout.advance_up_to(1, u64::MAX, budget)?.cost;
        if let Some(shift) = shift_between(world, &scout, budget)? {
            return Ok(Some(Motion { period, shift }));
        }
        if cost > MOST_WATCHING_COST {
            break;
        }
    }
    Ok(None)
}

/// `world` has that `motion` within `age` generations.
fn settled(
    mut world: AnyWorld,
    age: u64,
    motion: Motion,
    budget: &dyn Budget,
) -> Result<Fate<AnyRule>> {
    let start = world.generation();
    let later = |world: &AnyWorld, generations| {
        let mut later = world.clone();
        later.advance_within(generations, budget).map(|()| later)
    };
    let repeats = |world: &AnyWorld| -> Result<bool> {
        Ok(shift_between(world, &later(world, motion.period)?, budget)?.is_some())
    };

    if !repeats(&world)? {
        // It goes as far as it can without repeating, and then one more.
        let mut stride = age.next_power_of_two() / 2;
        while stride > 0 {
            let probe = later(&world, stride)?;
            if !repeats(&probe)? {
                world = probe;
            }
            stride /= 2;
        }
        world.advance_within(1, budget)?;
    }

    let at = world.generation() - start;
    Ok(match world.bounds().is_empty() {
        true => Fate::died(world, at),
        false => Fate::settled(world, at, Some(motion)),
    })
}

/// How far `before` must move to be `after`, if they have the same shape.
fn shift_between(
    before: &AnyWorld,
    after: &AnyWorld,
    budget: &dyn Budget,
) -> Result<Option<Point>> {
    let (from, to) = (before.bounds(), after.bounds());
    if (from.width, from.height) != (to.width, to.height)
        || before.population_within(budget)? != after.population_within(budget)?
    {
        return Ok(None);
    }
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let mut moved = before.view().to_pattern(budget)?;
    moved.translate(dx, dy)?;
    let is_same = moved.has_cells_of(&after.view().to_pattern(budget)?, budget)?;
    Ok(is_same.then(|| Point::new(dx, dy)))
}
