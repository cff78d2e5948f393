//! Taking a batch through the generations asked for, and keeping what the answer needs of each.

use life_engine::{AnyRule, Batch, Cycle, Enclosure};

use super::plan::{BatchFormat, Plan, Source};
use crate::compute::{CELLS_PER_SLICE, Held, Job};
use crate::error::Result;

/// Any board takes at least as long to handle as so many cells.
pub(super) const CELLS_PER_BOARD: usize = 256;

/// Each list has an entry for each generation asked for, or is empty if the answer does without.
#[derive(Default)]
pub(super) struct Kept {
    /// Those of the boards as they were given.
    pub(super) cycles: Option<Held<Vec<Option<Cycle>>>>,
    pub(super) batches: Vec<Held<Batch>>,
    pub(super) populations: Vec<Held<Vec<u64>>>,
}

pub(super) fn evolve(plan: Plan, rule: AnyRule, job: &Job) -> Result<Kept> {
    let Enclosure {
        width,
        height,
        edges,
        ..
    } = plan.enclosure;
    let start = match plan.source {
        Source::Given(batch) => batch,
        Source::Soups(soups) => job.metered(|budget| {
            let (width, height) = (width as usize, height as usize);
            let make = |index| soups.make(index, width, height, budget);
            Batch::from_fn(plan.count as usize, width, height, budget, make)
        })?,
    };
    let threads = job.compute().threads;
    let mut batch = start.map(|batch| {
        batch
            .with_edges(edges)
            .with_any_rule(rule)
            .with_threads(threads)
    });
    job.with_budget(|budget| batch.check_states(budget))?;

    let keeps_batches = plan.format != BatchFormat::None;
    let mut kept = Kept::default();
    if let Some(max_generations) = plan.analysis {
        let cycles = job.metered(|budget| batch.cycles(max_generations, budget))?;
        cycles
            .reservation()
            .shrink_to(size_of_val(&cycles[..]) as u64);
        kept.cycles = Some(cycles);
    }

    let mut reached = None;
    for generation in plan.generations {
        let next = advanced(&batch, generation - reached.unwrap_or(0), job)?;
        let previous = std::mem::replace(&mut batch, next);
        // The start is not one of those asked for.
        if keeps_batches && reached.is_some() {
            kept.batches.push(previous);
        }
        reached = Some(generation);

        if plan.format.is_json() {
            kept.populations.push(populations(&batch, job)?);
        }
    }
    if keeps_batches {
        kept.batches.push(batch);
    }
    Ok(kept)
}

fn advanced(batch: &Batch, generations: u64, job: &Job) -> Result<Held<Batch>> {
    let next = job.metered(|budget| batch.advanced(generations, budget))?;
    // The working space is free again.
    next.reservation().shrink_to(next.memory());
    job.count_cell_updates(next.cell_updates() - batch.cell_updates());
    Ok(next)
}

fn populations(batch: &Batch, job: &Job) -> Result<Held<Vec<u64>>> {
    let memory = job.memory().work((batch.len() * size_of::<u64>()) as u64)?;
    let mut populations = memory.hold(Vec::with_capacity(batch.len()));
    let mut pace = job.pace(CELLS_PER_SLICE);
    for population in batch.populations() {
        pace.spend(batch.width() * batch.height() + CELLS_PER_BOARD)?;
        populations.push(population);
    }
    Ok(populations)
}
