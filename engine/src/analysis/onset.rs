//! Exactly when a pattern settled: the generation from which it equals its ash, with each part run
//! backwards.

use foldhash::HashMap;

use super::cells::{self, CellStepper, Cells};
use super::meeting::next_meeting;
use super::proof::Ash;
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
    let earliest = after_last_wrong_population(populations, ash, stepper)?;
    let budget = stepper.budget;
    world.advance_within(earliest, budget)?;
    world.prepare_view(budget)?;

    let mut actual = cells::from_view(world.view(), budget)?;
    // In the time of the orbits, which is negative until the ash was proved.
    let mut time = earliest as i64 - ash.generation as i64;
    let (mut parts, mut onset) = (parts_at(ash, time, stepper)?, time);
    while time < 0 {
        if cells::joined(&parts) != actual {
            onset = time + 1;
        } else {
            // They stay equal for as long as the parts keep apart.
            let Some(meeting) = next_meeting(&ash.orbits, time, stepper)? else {
                break;
            };
            if meeting > time {
                (time, parts) = (meeting, parts_at(ash, meeting, stepper)?);
                actual = cells::joined(&parts);
            }
        }
        parts = parts
            .iter()
            .map(|part| stepper.step(part))
            .collect::<Result<_>>()?;
        (actual, time) = (stepper.step(&actual)?, time + 1);
    }
    let onset = ash.generation.saturating_add_signed(onset);
    world
        .advance_within(onset - earliest, budget)
        .map(|()| onset)
}

fn parts_at(ash: &Ash, time: i64, stepper: &mut CellStepper<'_>) -> Result<Vec<Cells>> {
    ash.orbits
        .iter()
        .map(|orbit| orbit.at(time, stepper))
        .collect()
}

fn after_last_wrong_population(
    populations: &[i64],
    ash: &Ash,
    stepper: &mut CellStepper<'_>,
) -> Result<u64> {
    let mut by_period: HashMap<usize, Vec<i64>> = HashMap::default();
    for phases in ash.orbits.iter().map(|orbit| &orbit.populations) {
        let sums = by_period
            .entry(phases.len())
            .or_insert_with(|| vec![0; phases.len()]);
        sums.iter_mut()
            .zip(phases)
            .for_each(|(sum, &cells)| *sum += cells as i64);
    }
    for (record, &population) in populations.iter().enumerate().rev() {
        stepper.spend(1)?;
        let time = (record as u64 * STRIDE) as i64 - ash.generation as i64;
        if by_period
            .values()
            .map(|sums| sums[time.rem_euclid(sums.len() as i64) as usize])
            .sum::<i64>()
            != population
        {
            return Ok(record as u64 * STRIDE + 1);
        }
    }
    Ok(0)
}
