//! Showing a session: its row says which generation, and a cached or stored world is stepped to get there.

use std::sync::Arc;
use std::time::Duration;

use life_engine::{Grid, World};
use uuid::Uuid;

use super::cache::Moment;
use super::{Frame, Sessions, not_found};
use crate::compute::{Effort, Job};
use crate::error::Result;
use crate::store::{Head, Row, StoredBoard};

/// How long a read waits for its own write of the expiry. A read is worth answering even if nothing can be written.
const EXTENSION_WAIT: Duration = Duration::from_millis(500);

impl Sessions {
    /// A session's row, for a client: reading it keeps the session alive.
    pub(crate) async fn head(&self, id: Uuid) -> Result<Head> {
        let mut head = self.heads.get(id).await?;
        if head.row.needs_extending(head.now) {
            let (store, revision, expiry) = (self.store.clone(), head.row.revision, head.row.expiry_after(head.now));
            let extension = tokio::spawn(async move { store.extend(id, revision, expiry).await });
            if let Ok(Ok(Ok(()))) = tokio::time::timeout(EXTENSION_WAIT, extension).await {
                head.row.expires_at = expiry;
            }
        }
        Ok(head)
    }

    /// The session as `head` shows it, or as it has since become.
    pub(crate) async fn frame(self: &Arc<Self>, head: Head, job: &Job) -> Result<Frame> {
        let (frame, found_period) = self.compute_frame(head, job).await?;
        if found_period {
            // Storing it lifts the horizon. If this fails, the evolver's next visit stores it.
            let (sessions, frame) = (self.clone(), frame.clone());
            tokio::spawn(async move { sessions.save(frame, &sessions.compute.background_job()).await });
        }
        Ok(frame)
    }

    /// Also says whether this very call found the world's period.
    pub(super) async fn compute_frame(&self, head: Head, job: &Job) -> Result<(Frame, bool)> {
        let id = head.row.id;
        let desk = self.desks.join(id);
        // Background work waits behind requests for a thread, so it must not make them wait here.
        let _stepping = if job.is_background() { None } else { Some(desk.stepping.lock().await) };
        let (mut head, start) = self.starting_point(head, job).await?;

        // A moment that is ahead was shown to a reader who asked later, so it is right for this one too.
        let generation = head.shown().max(start.generation);
        let world = match generation - start.generation {
            0 => start.world.clone(),
            generations => advanced(start.world.clone(), generations, &head.row, job).await?,
        };
        self.cache.put(id, Moment { revision: head.row.revision, generation, world: world.clone() });
        let found_period = world.period().is_some() && start.world.period().is_none();
        head.row.period = world.period();
        Ok((Frame { head, generation, world }, found_period))
    }

    /// The cached world if it is no worse than the stored one, else that, with the row that it belongs to.
    async fn starting_point(&self, mut head: Head, job: &Job) -> Result<(Head, Moment)> {
        let id = head.row.id;
        if let Some(cached) = self.cache.get(id) {
            if cached.revision > head.row.revision {
                head = self.heads.get(id).await?;
            }
            let knows_enough = cached.world.period().is_some() || head.row.period.is_none();
            if cached.revision == head.row.revision && cached.generation >= head.row.checkpoint && knows_enough {
                return Ok((head, cached));
            }
        }
        // The driver holds a copy or two of its own.
        job.claim(3 * StoredBoard::len(head.row.width, head.row.height))?;
        let (head, board) = self.store.load(id).await?.ok_or_else(not_found)?;
        let row = head.row.clone();
        let decode = move |job: &Job| Ok(world_of(board.decode(row.width, row.height)?, &row, job));
        let world = job.run(board_effort(&head.row), decode).await?;
        let moment = Moment { revision: head.row.revision, generation: head.row.checkpoint, world: Arc::new(world) };
        Ok((head, moment))
    }
}

/// The world of `row` with the cells of `grid`.
pub(super) fn world_of(grid: Grid, row: &Row, job: &Job) -> World {
    let world = job.finite_world(grid, row.topology, row.rule);
    match row.period {
        Some(period) => world.with_known_period(period),
        None => world,
    }
}

/// The effort of going once through the packed board.
pub(super) fn board_effort(row: &Row) -> Effort {
    Effort::bytes(StoredBoard::len(row.width, row.height))
}

pub(super) async fn advanced(world: Arc<World>, generations: u64, row: &Row, job: &Job) -> Result<Arc<World>> {
    let to_compute = world.period().map_or(generations, |period| generations % period);
    if to_compute == 0 {
        return Ok(world);
    }
    job.run(Effort::stepping(row.generation_cost(), to_compute, 1), move |job| {
        job.claim(world.memory())?;
        let mut world = World::clone(&world);
        job.advance(&mut world, generations)?;
        Ok(Arc::new(world))
    })
    .await
}
