//! Keeping worlds near their clocks whether or not anyone looks, reseeding them, and sweeping
//! expired ones.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::draft::Draft;
use super::{Address, Change, Precondition, Session, Sessions};
use crate::compute::Job;
use crate::error::{Code, Result};
use crate::sessions::store::{Micros, SECOND};

/// The pause when nothing is due. The fastest session that the default limits allow is due 250 ms
/// before its horizon.
const IDLE: Duration = Duration::from_millis(50);
/// Expired sessions are already invisible, so sweeping them is not urgent.
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);
/// How long other replicas leave a claimed session alone, and so how long a crash can delay it.
const LEASE: Micros = 2 * SECOND;
/// How long a damaged session is left before it is tried, and logged, again.
const QUARANTINE: Micros = 600 * SECOND;

impl Sessions {
    /// Runs until dropped. The store logs its own failures, after which it simply tries again.
    pub(crate) async fn evolve_forever(self: &Arc<Self>) {
        let evolving = async {
            // One more than the threads, which would otherwise rest while a visit is with the
            // database.
            let (most, mut visits, mut visiting) =
                (self.compute.threads + 1, JoinSet::new(), HashMap::new());
            loop {
                for id in self
                    .store
                    .claim_due((most - visits.len()) as u64, LEASE)
                    .await
                    .unwrap_or_default()
                {
                    // A visit may outlast its lease.
                    if !visiting.values().any(|visited| *visited == id) {
                        let (sessions, visited) = (self.clone(), id.clone());
                        visiting.insert(
                            visits
                                .spawn(async move { sessions.evolve(visited).await })
                                .id(),
                            id,
                        );
                    }
                }
                tokio::select! {
                    () = sleep(IDLE), if visits.len() < most => {}
                    Some(ended) = visits.join_next_with_id() => {
                        visiting.remove(&ended.map_or_else(|panic| panic.id(), |(task, ())| task));
                    }
                }
            }
        };
        let sweeping = async {
            loop {
                if self.sweep().await.unwrap_or(0) == 0 {
                    sleep(SWEEP_INTERVAL).await;
                }
            }
        };
        tokio::join!(evolving, sweeping);
    }

    /// One round of visits, for a test that decides all that happens. Says how many.
    pub(crate) async fn evolve_due(&self) -> Result<usize> {
        let due = self
            .store
            .claim_due(self.compute.threads as u64, LEASE)
            .await?;
        join_all(due.iter().map(|id| self.evolve(id.clone()))).await;
        Ok(due.len())
    }

    /// Deletes some expired sessions, and says how many.
    pub(crate) async fn sweep(&self) -> Result<usize> {
        let expired = self.store.sweep().await?;
        expired.iter().for_each(|&uid| self.cache.remove(uid));
        Ok(expired.len())
    }

    async fn evolve(&self, id: Arc<str>) {
        if let Err(cause) = self
            .visit(&Address::new(id.clone()), &Job::background(&self.compute))
            .await
            && !cause.is_transient()
            && !matches!(cause.code, Code::NotFound | Code::Conflict)
        {
            tracing::error!(session = &*id, %cause, "can't evolve a session");
            // Failing that, the lease puts it off.
            let _ = self.store.postpone(&id, QUARANTINE).await;
        }
    }

    /// If nothing is stored, a change or another replica has stored something later.
    async fn visit(&self, address: &Address, job: &Job) -> Result<()> {
        let snapshot = self.snapshots.get(address).await?;
        let (row, now) = (snapshot.row.clone(), snapshot.now);
        if let Some(reseed) = row.reseed.filter(|_| {
            row.reseed_due() <= now
                && snapshot.shown() >= row.repeat.map_or(0, |repeat| repeat.generation)
        }) {
            // It is due at this revision, so it is done once, however many replicas try.
            let (change, precondition) = (
                Change::Reseed(reseed),
                Precondition {
                    if_revision: Some(row.revision),
                    if_match: None,
                },
            );
            return self
                .try_change(
                    snapshot,
                    &change,
                    &precondition,
                    true,
                    job,
                    async |_| Ok(()),
                )
                .await
                .map(drop);
        }
        let (session, _) = self.compute(snapshot, job).await?;
        if row.checkpoint_due() <= now || session.world.period() != session.snapshot.row.period {
            return self.save(session, job).await;
        }
        self.search_and_store(Draft::new(session), job).await
    }

    /// Makes what a read shows the checkpoint, which moves the horizon ahead of it.
    pub(super) async fn save(&self, mut session: Session, job: &Job) -> Result<()> {
        // Whole periods of a backlog need no computing.
        session.generation += session
            .world
            .period()
            .map_or(0, |period| session.behind() - session.behind() % period);
        let mut draft = Draft::new(session);
        draft.move_checkpoint(job).await?;
        self.search_and_store(draft, job).await
    }

    async fn search_and_store(&self, mut draft: Draft, job: &Job) -> Result<()> {
        let row = draft.row().clone();
        self.search_on(&mut draft, &row, 0, job).await?;
        self.store
            .save_progress(&draft.record(None))
            .await
            .map(drop)
    }
}
