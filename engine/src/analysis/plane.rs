//! The fate of a pattern on the plane.

use super::apgcode;
use super::cells::{self, CELL_BYTES, CellStepper, Point};
use super::census::{Census, IDENTIFIER_BYTES, Identifier};
use super::fate::{Fate, Kind};
use super::onset::advance_to_onset;
use super::orbit::Orbit;
use super::proof::Ash;
use super::track::lcm;
use super::trend::Trend;
use super::watch::{Outcome, Watch};
use crate::algorithm::Algorithm;
use crate::error::Result;
use crate::geometry::Rect;
use crate::runtime::{Budget, SubBudget};
use crate::world::World;

/// A pattern is no longer watched, but taken straight to the last generation, once it has this many
/// live cells more than four times those that it began with.
const MOST_GAINED: u128 = 1 << 17;
/// Nor is one watched that has more than this many.
const MOST_CELLS: u128 = 1 << 25;
/// The most cells times generations for going through all the phases of several objects together.
const MOST_WORK_ON_THE_WHOLE: u64 = 1 << 25;
/// A longer period would not survive JSON.
const LONGEST_PERIOD: u64 = 1 << 53;

/// A period, and the shift in it.
type Motion = (u64, Point);

pub(super) fn analyze(origin: World, max_generations: u64, budget: &dyn Budget) -> Result<Fate> {
    let sub_budget = SubBudget::new(budget, origin.memory());
    sub_budget.reserve(origin.memory())?;
    let mut watch = Watch::new(origin.clone())?;
    let most_cells = (4 * origin.population_within(budget)? + MOST_GAINED).min(MOST_CELLS) as u64;
    match watch.run(max_generations, most_cells, &sub_budget)? {
        Outcome::Settled(ash) => {
            let held = watch.memory()
                + ash
                    .orbits
                    .iter()
                    .map(|orbit| orbit.cells.len() as u64 * CELL_BYTES)
                    .sum::<u64>();
            let budget = SubBudget::new(budget, held);
            let (mut stepper, mut world) = (
                CellStepper::new(origin.rule(), &budget),
                origin.with_algorithm(Algorithm::Bitwise)?,
            );
            let onset = advance_to_onset(&mut world, &watch.populations, &ash, &mut stepper)?;
            if onset <= max_generations {
                return settled(world, onset, &ash, &mut stepper);
            }
        }
        Outcome::Growing(trend) => return growing(watch.world, trend, budget),
        Outcome::Unknown => {}
    }
    let remaining = max_generations - watch.generation();
    let mut world = watch.world.with_algorithm(Algorithm::Auto)?;
    world.advance_within(remaining, budget)?;
    Ok(Fate::unknown(world))
}

fn settled(world: World, onset: u64, ash: &Ash, stepper: &mut CellStepper<'_>) -> Result<Fate> {
    stepper
        .budget
        .reserve(world.memory() + IDENTIFIER_BYTES.min(ash.orbits.len() as u64 * 1024))?;
    let (mut identifier, mut census) = (Identifier::default(), Census::default());
    for orbit in &ash.orbits {
        stepper.spend(orbit.cells.len())?;
        identifier
            .identify_orbit(orbit, stepper)?
            .apgcodes
            .iter()
            .for_each(|apgcode| census.add(apgcode, 1, 0));
    }
    let census = census.into_counts();
    let (motion, apgcode) = match (&ash.orbits[..], &census[..]) {
        ([], _) => (Some((1, Point::default())), Some("xs0_0".into())),
        ([orbit], [only]) if only.count == 1 => (
            Some((orbit.track.period, orbit.track.shift)),
            Some(only.apgcode.clone()),
        ),
        (orbits, _) => whole(orbits, onset == 0, stepper)?,
    };
    let motion = motion.map(|(period, shift)| (period, (shift.x(), shift.y())));
    let mut fate = Fate::settled(world, onset, ash.orbits.is_empty(), motion);
    (fate.census, fate.apgcode) = (Some(census), apgcode.filter(|_| onset == 0));
    Ok(fate)
}

/// The motion of `orbits` together, and if it is `wanted` and can be had, their apgcode.
fn whole(
    orbits: &[Orbit],
    wanted: bool,
    stepper: &mut CellStepper<'_>,
) -> Result<(Option<Motion>, Option<String>)> {
    let first = orbits[0].track;
    let moves_alike = |orbit: &Orbit| orbit.track.velocity() == first.velocity();
    let period = orbits.iter().try_fold(1, |period, orbit| {
        lcm(period, orbit.track.period).filter(|_| moves_alike(orbit))
    });
    let Some(period) = period.filter(|&period| period < LONGEST_PERIOD) else {
        return Ok((None, None));
    };
    let (cells, shift) = (
        cells::joined(orbits.iter().map(|orbit| &orbit.cells)),
        first.shift.times((period / first.period) as i64),
    );

    let population = cells.len();
    // The period is shorter than all theirs if two parts trade places.
    if period.saturating_mul(population as u64) <= MOST_WORK_ON_THE_WHOLE
        && let Some(whole) = Orbit::find(cells, period, u64::MAX, stepper)?
    {
        let apgcode = wanted.then(|| apgcode::of(&whole, stepper)).transpose()?;
        return Ok((Some((whole.track.period, whole.track.shift)), apgcode));
    }
    // Every phase reaches into each part's box.
    let boxes = || orbits.iter().map(|orbit| orbit.track.bounds());
    let (left, top) = boxes().fold((i64::MAX, i64::MAX), |(x, y), part| {
        (x.min(part.right()), y.min(part.bottom()))
    });
    let (right, bottom) = boxes().fold((left, top), |(x, y), part| (x.max(part.x), y.max(part.y)));
    let least = Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top));
    Ok((
        Some((period, shift)),
        apgcode::is_oversized(least).then(|| apgcode::oversized(period, shift, population)),
    ))
}

/// The trend saw every fourth generation, and so may have a multiple of the period.
fn growing(world: World, trend: Trend, budget: &dyn Budget) -> Result<Fate> {
    let (multiple, budget) = (
        trend.period as usize,
        SubBudget::new(budget, world.memory()),
    );
    budget.reserve(world.memory() + 16 * multiple as u64)?;
    let (mut ahead, mut populations) = (world.clone(), Vec::new());
    for _ in 0..=2 * multiple {
        populations.push(ahead.population_within(&budget)? as i64);
        ahead.advance_within(1, &budget)?;
    }
    let rises_steadily = |period: &usize| {
        let growth = populations[*period] - populations[0];
        growth * (multiple / period) as i64 == trend.growth
            && populations
                .iter()
                .zip(&populations[*period..])
                .all(|(before, after)| after - before == growth)
    };
    let period = (1..multiple)
        .filter(|&period| multiple.is_multiple_of(period))
        .find(rises_steadily)
        .unwrap_or(multiple);
    let growth = trend.growth as u64 / (multiple / period) as u64;
    Ok(Fate {
        kind: Kind::Grows,
        period: Some(period as u64),
        growth: Some(growth),
        ..Fate::unknown(world)
    })
}
