//! The fate of a pattern on the plane. A [`Watch`] runs it, and this makes an answer of what the
//! watch saw.

use super::cells::CELL_BYTES;
use super::census::{Census, Count, IDENTIFIER_BYTES, Identifier};
use super::fate::Fate;
use super::onset::advance_to_onset;
use super::proof::Ash;
use super::stepper::CellStepper;
use super::watch::{LastLook, Outcome, Watch};
use super::whole::Whole;
use super::{growth, outgrown};
use crate::algorithm::Algorithm;
use crate::error::Result;
use crate::runtime::{Budget, SubBudget};
use crate::world::World;

/// A pattern is no longer watched once it has this many
/// live cells more than four times those that it began with.
const MOST_GAINED: u128 = 1 << 17;
/// Nor is one watched that has more than this many.
const MOST_CELLS: u128 = 1 << 25;
/// About the most that an [`Identifier`] remembers of one orbit.
const IDENTITY_BYTES: u64 = 1024;
/// Catagolue's code of no cells at all.
const EMPTY_APGCODE: &str = "xs0_0";

pub(super) fn analyze(origin: World, max_generations: u64, budget: &dyn Budget) -> Result<Fate> {
    // The origin is kept, to be run again as far as the onset.
    let watch_budget = SubBudget::new(budget, origin.memory());
    watch_budget.reserve(origin.memory())?;
    let mut watch = Watch::new(origin.clone())?;
    let most_cells = (4 * origin.population_within(budget)? + MOST_GAINED).min(MOST_CELLS) as u64;

    match watch.run(
        max_generations,
        most_cells,
        LastLook::Thorough,
        &watch_budget,
    )? {
        Outcome::Settled(ash) => {
            let ash_cells: usize = ash.orbits.iter().map(|orbit| orbit.cells.len()).sum();
            let budget = SubBudget::new(budget, watch.memory() + ash_cells as u64 * CELL_BYTES);
            let mut stepper = CellStepper::new(origin.rule(), &budget);
            let mut world = origin.with_algorithm(Algorithm::Bitwise)?;
            let onset = advance_to_onset(&mut world, &watch.populations, &ash, &mut stepper)?;
            if onset <= max_generations {
                return settled(world, onset, &ash, &mut stepper);
            }
        }
        Outcome::Growing(trend) => return growth::fate(watch.world, trend, budget),
        Outcome::Outgrown => {
            let remaining = max_generations - watch.generation();
            return outgrown::fate(watch.world, remaining, budget);
        }
        Outcome::Unknown => {}
    }

    let remaining = max_generations - watch.generation();
    outgrown::at_last_generation(watch.world, remaining, budget)
}

/// `world` is at `onset`. Only a pattern that repeats from the start has an apgcode.
fn settled(world: World, onset: u64, ash: &Ash, stepper: &mut CellStepper<'_>) -> Result<Fate> {
    let identifier_bytes = IDENTIFIER_BYTES.min(ash.orbits.len() as u64 * IDENTITY_BYTES);
    stepper.budget.reserve(world.memory() + identifier_bytes)?;
    let census = take_census(ash, stepper)?;

    let (fate, apgcode) = match (&ash.orbits[..], &census[..]) {
        ([], _) => (Fate::died(world, onset), Some(EMPTY_APGCODE.into())),
        ([orbit], [kind]) if kind.count == 1 => (
            Fate::settled(world, onset, Some(orbit.motion())),
            Some(kind.apgcode.clone()),
        ),
        (orbits, _) => {
            let whole = Whole::of(orbits, stepper)?;
            let apgcode = match &whole {
                Some(whole) if onset == 0 => whole.apgcode(stepper)?,
                _ => None,
            };
            (
                Fate::settled(world, onset, whole.map(|whole| whole.motion)),
                apgcode,
            )
        }
    };
    Ok(Fate {
        census: Some(census),
        apgcode: apgcode.filter(|_| onset == 0),
        ..fate
    })
}

fn take_census(ash: &Ash, stepper: &mut CellStepper<'_>) -> Result<Vec<Count>> {
    let mut identifier = Identifier::default();
    let mut census = Census::default();
    for orbit in &ash.orbits {
        stepper.spend(orbit.cells.len())?;
        for apgcode in &identifier.identify_orbit(orbit, stepper)?.apgcodes {
            census.add(apgcode, 1, 0);
        }
    }
    Ok(census.into_counts())
}
