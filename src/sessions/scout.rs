//! The horizon of a world on the plane. Its cost is not known from its size, so a copy goes ahead
//! for as much counted work as a read may take. Where that ends, and still fits the limits, is the
//! horizon. A world that can't go one generation further has stalled.

use life_engine::AnyWorld;

use super::model::{COST_PER_READ, Checkpoint, LAST_GENERATION};
use super::shown::Shown;
use super::world::{SharedWorld, encode};
use crate::compute::{Effort, Job};
use crate::error::{Code, Result};

/// A scout goes this far beyond the clock, or as far again as the world has come.
const LEAD_SECONDS: f64 = 10.0;
const LEAST_LEAD: u64 = 64;
/// One that a client waits for gets this part of the work.
const HURRIED_SHARE: u64 = 4;
/// The search for a period gets this part of the scout's.
const PERIOD_SHARE: u64 = 4;
/// A world stops this part short of the limit of its size, so that it can still be drawn on.
const SPARE_SHARE: u64 = 16;
/// Stepping or editing a world may take this many times its memory.
const MEMORY_FACTOR: u64 = 16;

/// Where a scout has been.
#[derive(Clone, Copy)]
struct Report {
    generations: u64,
    bytes: u64,
}

/// Tells the world that is shown its period, if it is found to have one.
pub(super) async fn look_for_period(shown: &mut Shown, job: &Job) -> Result<()> {
    if shown.world.period().is_some() {
        return Ok(());
    }
    let world = shown.world.clone();
    let (most_generations, most_cost) = (lead(shown), most_cost(job) / PERIOD_SHARE);
    let seek = move |job: &Job| match job
        .with_budget(|budget| world.seek_period(most_generations, most_cost, budget))?
    {
        Some(period) => SharedWorld::new(
            job.copy_of(&world)?
                .map(|world| world.with_known_period(period)),
            job,
        ),
        None => Ok(world),
    };
    shown.world = job.run(Effort::UNKNOWN, seek).await?;
    Ok(())
}

/// The checkpoint of the board that is shown, which is stored in so many `bytes`. The session may
/// count `most_cells` towards those of all sessions.
pub(super) async fn checkpoint(
    shown: &Shown,
    bytes: u64,
    most_cells: u64,
    job: &Job,
) -> Result<Checkpoint> {
    let limit = job.limits().max_session_bytes.0;
    let room = most_cells.saturating_sub(shown.session().history.cells) / 8;
    let most_bytes = room.min(limit - limit / SPARE_SHARE);

    let to_the_end = LAST_GENERATION - shown.generation;
    let distance = (shown.behind() + lead(shown)).min(to_the_end);
    let world = shown.world.clone();
    let period = world.period();
    let stay = |generations| Report { generations, bytes };
    let report = if period.is_some() {
        stay(to_the_end)
    } else if bytes > most_bytes {
        stay(0)
    } else {
        let scout = move |job: &Job| scout(&world, distance, most_bytes, job);
        job.run(Effort::UNKNOWN, scout).await?.unwrap_or(stay(0))
    };

    Ok(Checkpoint {
        generation: shown.generation,
        horizon: shown.generation + report.generations,
        period,
        reserved_bytes: bytes.max(report.bytes),
    })
}

fn lead(shown: &Shown) -> u64 {
    let seconds_ahead = (shown.session().clock.rate * LEAD_SECONDS) as u64;
    seconds_ahead.max(shown.age()).max(LEAST_LEAD)
}

fn most_cost(job: &Job) -> u64 {
    if job.is_background() {
        COST_PER_READ
    } else {
        COST_PER_READ / HURRIED_SHARE
    }
}

/// Goes up to `distance`, and tries half as far whenever it ends beyond a limit.
fn scout(
    world: &AnyWorld,
    mut distance: u64,
    most_bytes: u64,
    job: &Job,
) -> Result<Option<Report>> {
    while distance > 0 {
        let mut ahead = job.copy_of(world)?;
        let outcome = job.advance_to_keep(&mut ahead, distance, most_cost(job));
        let generations = ahead.generation() - world.generation();
        match outcome.and_then(|()| stored_size(&ahead, job)) {
            Ok(Some(bytes)) if bytes <= most_bytes => {
                return Ok(Some(Report { generations, bytes }));
            }
            Err(error) if error.code != Code::LimitExceeded => return Err(error),
            _ => distance = generations / 2,
        }
    }
    Ok(None)
}

/// None for a world that would leave too little memory to work on it.
fn stored_size(world: &AnyWorld, job: &Job) -> Result<Option<u64>> {
    let world = job.metered(|budget| world.compacted(budget))?;
    if world.memory() > job.memory().most_work() / MEMORY_FACTOR {
        return Ok(None);
    }
    Ok(Some(encode(&world, "", job)?.len()))
}
