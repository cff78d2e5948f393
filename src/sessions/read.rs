//! Showing a session: its row says which generation, and a cached or stored world is stepped to get there.

use std::sync::Arc;

use life_engine::{Grid, World};

use super::cache::CachedWorld;
use super::session::SharedWorld;
use super::{Session, Sessions, not_found};
use crate::compute::{Effort, Held, Job};
use crate::error::{Code, Result};
use crate::store::{Row, Snapshot, StoredBoard};

impl Sessions {
    /// The session as `snapshot` shows it, or as it has since become.
    pub(crate) async fn session(self: &Arc<Self>, snapshot: Snapshot, job: &Job) -> Result<Session> {
        let (session, found_period) = self.compute(snapshot, job).await?;
        if found_period {
            // Storing it lifts the horizon. If this fails, the evolver's next visit stores it.
            let (sessions, session) = (self.clone(), session.clone());
            tokio::spawn(async move { sessions.save(session, &Job::background(&sessions.compute)).await });
        }
        Ok(session)
    }

    /// Also says whether this very call found the world's period.
    pub(super) async fn compute(&self, snapshot: Snapshot, job: &Job) -> Result<(Session, bool)> {
        let id = snapshot.row.id;
        let locks = self.locks.join(id);
        // Background work waits behind requests for a thread, so it must not make them wait here.
        let _stepping = if job.is_background() { None } else { Some(locks.stepping.lock().await) };
        let (mut snapshot, start) = self.starting_point(snapshot, job).await?;

        // A cached world that is ahead was shown to a reader who asked later, so it is right for this one too.
        let generation = snapshot.shown().max(start.version.1);
        let world = advanced(&start.world, generation - start.version.1, &snapshot.row, job).await?;
        self.cache.put(id, (snapshot.row.revision, generation), &world);
        let found_period = world.period().is_some() && start.world.period().is_none();
        snapshot.row.period = world.period();
        Ok((Session { snapshot, generation, world }, found_period))
    }

    /// The cached world if it is no worse than the stored one, else that, with the row that it belongs to.
    async fn starting_point(&self, mut snapshot: Snapshot, job: &Job) -> Result<(Snapshot, CachedWorld)> {
        let id = snapshot.row.id;
        if let Some(cached) = self.cache.get(id) {
            let (revision, generation) = cached.version;
            if revision > snapshot.row.revision {
                snapshot = self.snapshots.get(id).await?;
            }
            let knows_enough = cached.world.period().is_some() || snapshot.row.period.is_none();
            if revision == snapshot.row.revision && generation >= snapshot.row.checkpoint && knows_enough {
                return Ok((snapshot, cached));
            }
        }
        // The driver holds a copy or two of its own.
        let _copies = job.memory().work(3 * StoredBoard::len(snapshot.row.width, snapshot.row.height))?;
        let (snapshot, board) = self.store.load(id).await?.ok_or_else(not_found)?;
        let row = snapshot.row.clone();
        // A board of release 1 does not vouch for its period. One that a read can pay for is tried out.
        let unproven = row.period.map(u64::from).filter(|&period| !board.is_described() && period <= row.reach());
        let effort = board_effort(&row).and(Effort::stepping(row.cost(), unproven.unwrap_or(0), 0));
        let decode = move |job: &Job| {
            let description = row.board_description();
            let cells = || Ok(job.metered(|budget| board.decode(row.width, row.height, &description, budget))?.value);
            let world = world_of(&row, job, cells)?;
            unproven.map_or(Ok(()), |period| prove_period(&world, period, &row, job)).map(|()| world)
        };
        let (version, world) = ((snapshot.row.revision, snapshot.row.checkpoint), job.run(effort, decode).await?);
        Ok((snapshot, CachedWorld { version, world: world.into() }))
    }
}

/// The world of `row`, with the cells that `cells` makes.
pub(super) fn world_of(row: &Row, job: &Job, cells: impl FnOnce() -> Result<Grid>) -> Result<Held<World>> {
    let memory = job.memory().work(row.width * row.height / 8)?;
    let world = World::finite(cells()?, row.edges, row.rule).with_threads(job.compute().threads);
    Ok(memory.hold(row.period.into_iter().fold(world, World::with_known_period)))
}

fn prove_period(world: &World, period: u64, row: &Row, job: &Job) -> Result<()> {
    let cells = || Ok(job.metered(|budget| world.view().to_grid(budget))?.value.into_owned());
    let mut trial = world_of(&Row { period: None, ..row.clone() }, job, cells)?;
    job.advance(&mut trial, period)?;
    let damaged = || Code::Internal.error(format!("the period of session {} is damaged", row.id));
    (trial.grid() == world.grid()).then_some(()).ok_or_else(damaged)
}

/// The effort of going once through the packed board.
pub(super) fn board_effort(row: &Row) -> Effort {
    Effort::bytes(StoredBoard::len(row.width, row.height))
}

pub(super) async fn advanced(world: &SharedWorld, generations: u64, row: &Row, job: &Job) -> Result<SharedWorld> {
    let (to_compute, world) = (world.period().map_or(generations, |period| generations % period), world.clone());
    if to_compute == 0 {
        return Ok(world);
    }
    job.run(Effort::stepping(row.cost(), to_compute, 1), move |job| {
        let mut world = job.memory().work(world.memory())?.hold(World::clone(&world));
        job.advance(&mut world, generations)?;
        job.prepare_view(&world).map(|()| world.into())
    })
    .await
}
