//! Showing a session. Its snapshot says which generation, and a cached or stored world is stepped
//! to get there.

use std::sync::Arc;

use super::Sessions;
use super::address::not_found;
use super::model::{Session, Snapshot};
use super::shown::Shown;
use super::store::StoredBoard;
use super::world::{SharedWorld, reserve_stored};
use crate::compute::Job;
use crate::error::Result;

pub(super) struct Stepped {
    pub(super) shown: Shown,
    /// Whether this very stepping noticed the world's period.
    found_period: bool,
}

impl Sessions {
    /// The session as `snapshot` shows it, or as it has since become.
    pub(crate) async fn show(self: &Arc<Self>, snapshot: Snapshot, job: &Job) -> Result<Shown> {
        let Stepped {
            shown,
            found_period,
        } = self.step_to_present(snapshot, job).await?;
        if found_period {
            // Storing it lifts the horizon. If this fails, the evolver's next visit stores it.
            let sessions = self.clone();
            let shown = shown.clone();
            tokio::spawn(async move {
                let job = Job::background(&sessions.compute, sessions.share_of(shown.session()));
                let _ = sessions.save_checkpoint(shown, &job).await;
            });
        }
        Ok(shown)
    }

    pub(super) async fn step_to_present(&self, snapshot: Snapshot, job: &Job) -> Result<Stepped> {
        let locks = self.locks.get_or_create(snapshot.session.uid);
        // Background work waits behind requests for a thread, so it must not make them wait here.
        let _stepping = if job.is_background() {
            None
        } else {
            Some(locks.stepping.lock().await)
        };
        let start = self.starting_point(snapshot, job).await?;

        // A cached world that is ahead was shown to a reader who asked later, so it is right for
        // this one too.
        let generation = start.snapshot.shown_generation().max(start.generation);
        let world = start
            .world
            .advanced(generation - start.generation, job)
            .await?;
        let found_period = world.period().is_some() && start.world.period().is_none();

        let shown = Shown::present(start.snapshot, generation, world);
        self.remember(&shown);
        Ok(Stepped {
            shown,
            found_period,
        })
    }

    pub(super) fn remember(&self, shown: &Shown) {
        self.cache
            .put(shown.session().uid, shown.version(), &shown.world);
    }

    /// The cached world if it is no worse than the stored one, and else that.
    async fn starting_point(&self, mut snapshot: Snapshot, job: &Job) -> Result<Shown> {
        if let Some(cached) = self.cache.get(snapshot.session.uid) {
            if cached.version.revision > snapshot.session.revision {
                snapshot = self.snapshots.again(&snapshot.session).await?;
            }

            let Session {
                revision,
                checkpoint,
                ..
            } = snapshot.session;
            let is_current = cached.version.revision == revision
                && cached.version.generation >= checkpoint.generation;
            let lacks_period = checkpoint.period.is_some() && cached.world.period().is_none();
            if is_current && !lacks_period {
                return Ok(Shown::present(
                    snapshot,
                    cached.version.generation,
                    cached.world,
                ));
            }
        }
        self.load_checkpoint(&snapshot.session, job).await
    }

    /// The session as it is now, at its checkpoint.
    pub(super) async fn load_checkpoint(&self, session: &Session, job: &Job) -> Result<Shown> {
        let _copies = reserve_stored(StoredBoard::len_of_checkpoint(session), job)?;
        let (snapshot, board) = self.store.load(session.uid).await?.ok_or_else(not_found)?;
        let world = SharedWorld::of_checkpoint(&snapshot.session, board, job).await?;
        let generation = snapshot.session.checkpoint.generation;
        Ok(Shown::present(snapshot, generation, world))
    }
}
