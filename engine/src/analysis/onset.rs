//! Exactly when a pattern settled: the generation from which it equals its ash, with each part run
//! backwards.

use foldhash::HashMap;

use super::cells::{self, Cells};
use super::meeting::next_meeting;
use super::proof::Ash;
use super::stepper::CellStepper;
use super::trend::STRIDE;
use crate::error::Result;
use crate::world::World;

/// Advances `world`, which is where the record of `populations` began, to the onset of `ash`, and
/// says how far.
pub(super) fn advance_to_onset(
    world: &mut World,
    populations: &[i64],
    ash: &Ash,
    stepper: &mut CellStepper<'_>,
) -> Result<u64> {
    let budget = stepper.budget;
    let earliest = after_last_wrong_population(populations, ash, stepper)?;
    world.advance_within(earliest, budget)?;
    world.prepare_view(budget)?;

    let cells = cells::from_view(world.view(), budget)?;
    let onset = after_last_wrong_cells(cells, ash.time_of(earliest), ash, stepper)?;
    let onset = ash.generation.saturating_add_signed(onset);
    world.advance_within(onset - earliest, budget)?;
    Ok(onset)
}

/// Steps the `actual` cells of `time` beside the parts of the ash, and gives the time from which
/// they stay equal.
fn after_last_wrong_cells(
    mut actual: Cells,
    mut time: i64,
    ash: &Ash,
    stepper: &mut CellStepper<'_>,
) -> Result<i64> {
    let mut parts = ash.parts_at(time, stepper)?;
    let mut onset = time;
    while time < 0 {
        if cells::joined(&parts) != actual {
            onset = time + 1;
        } else {
            // They stay equal for as long as the parts keep apart.
            let Some(meeting) = next_meeting(&ash.orbits, time, stepper)? else {
                break;
            };
            if meeting > time {
                time = meeting;
                parts = ash.parts_at(meeting, stepper)?;
                actual = cells::joined(&parts);
            }
        }

        for part in &mut parts {
            *part = stepper.step(part)?;
        }
        actual = stepper.step(&actual)?;
        time += 1;
    }
    Ok(onset)
}

/// The generation after the last recorded one whose population is not that of the ash. No onset can
/// be earlier.
fn after_last_wrong_population(
    populations: &[i64],
    ash: &Ash,
    stepper: &mut CellStepper<'_>,
) -> Result<u64> {
    // For each period, the cells of all orbits that have it, in each phase.
    let mut by_period: HashMap<usize, Vec<i64>> = HashMap::default();
    for orbit in &ash.orbits {
        let period = orbit.populations.len();
        let sums = by_period.entry(period).or_insert_with(|| vec![0; period]);
        for (sum, &cells) in sums.iter_mut().zip(&orbit.populations) {
            *sum += cells as i64;
        }
    }
    let ash_population = |time: i64| -> i64 {
        by_period
            .values()
            .map(|sums| sums[time.rem_euclid(sums.len() as i64) as usize])
            .sum()
    };

    for (record, &population) in populations.iter().enumerate().rev() {
        stepper.spend(1)?;
        let generation = record as u64 * STRIDE;
        if ash_population(ash.time_of(generation)) != population {
            return Ok(generation + 1);
        }
    }
    Ok(0)
}
