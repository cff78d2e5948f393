//! Showing a session: its row says which generation, and a cached or stored world is stepped to get
//! there.

use std::sync::Arc;

use super::boards::{advanced, checkpoint_world, reserve_stored};
use super::cache::CachedWorld;
use super::{Session, Sessions, not_found};
use crate::compute::Job;
use crate::error::Result;
use crate::sessions::store::Snapshot;

impl Sessions {
    /// The session as `snapshot` shows it, or as it has since become.
    pub(crate) async fn session(
        self: &Arc<Self>,
        snapshot: Snapshot,
        job: &Job,
    ) -> Result<Session> {
        let (session, found_period) = self.compute(snapshot, job).await?;
        if found_period {
            // Storing it lifts the horizon. If this fails, the evolver's next visit stores it.
            let (sessions, session) = (self.clone(), session.clone());
            tokio::spawn(async move {
                sessions
                    .save(session, &Job::background(&sessions.compute))
                    .await
            });
        }
        Ok(session)
    }

    /// Also says whether this very call found the world's period.
    pub(super) async fn compute(&self, snapshot: Snapshot, job: &Job) -> Result<(Session, bool)> {
        let locks = self.locks.get_or_create(snapshot.row.uid);
        // Background work waits behind requests for a thread, so it must not make them wait here.
        let _stepping = if job.is_background() {
            None
        } else {
            Some(locks.stepping.lock().await)
        };
        let (snapshot, start) = self.starting_point(snapshot, job).await?;

        // A cached world that is ahead was shown to a reader who asked later, so it is right for
        // this one too.
        let generation = snapshot.shown().max(start.version.1);
        let world = advanced(
            &start.world,
            generation - start.version.1,
            &snapshot.row,
            job,
        )
        .await?;
        let found_period = world.period().is_some() && start.world.period().is_none();
        let session = Session::new(snapshot, generation, world);
        self.remember(&session);
        Ok((session, found_period))
    }

    pub(super) fn remember(&self, session: &Session) {
        self.cache
            .put(session.snapshot.row.uid, session.version(), &session.world);
    }

    /// The cached world if it is no worse than the stored one, else that, with the row that it
    /// belongs to.
    async fn starting_point(
        &self,
        mut snapshot: Snapshot,
        job: &Job,
    ) -> Result<(Snapshot, CachedWorld)> {
        if let Some(cached) = self.cache.get(snapshot.row.uid) {
            let (revision, generation) = cached.version;
            if revision > snapshot.row.revision {
                snapshot = self.snapshots.again(&snapshot.row).await?;
            }
            let knows_enough = cached.world.period().is_some() || snapshot.row.period.is_none();
            if revision == snapshot.row.revision
                && generation >= snapshot.row.checkpoint
                && knows_enough
            {
                return Ok((snapshot, cached));
            }
        }
        self.load_checkpoint(&snapshot, job).await
    }

    /// The stored world, and the row as it is now.
    pub(super) async fn load_checkpoint(
        &self,
        snapshot: &Snapshot,
        job: &Job,
    ) -> Result<(Snapshot, CachedWorld)> {
        let _copies = reserve_stored(&snapshot.row, job)?;
        let (snapshot, board) = self
            .store
            .load(snapshot.row.uid)
            .await?
            .ok_or_else(not_found)?;
        let (version, world) = (
            (snapshot.row.revision, snapshot.row.checkpoint),
            checkpoint_world(snapshot.row.clone(), board, job).await?,
        );
        Ok((snapshot, CachedWorld { version, world }))
    }
}
