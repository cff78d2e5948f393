//! The work that nobody asks for. The evolver visits each session when it is
//! [due](super::schedule), to move its checkpoint, search for its period or reseed it. It also
//! sweeps away those that have expired.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::address::Address;
use super::change::Change;
use super::commit::Room;
use super::draft::Draft;
use super::model::{Micros, Reseed, SECOND, Snapshot};
use super::precondition::Precondition;
use super::search::Resume;
use super::setback::{Attempt, Setback};
use super::shown::Shown;
use super::{Sessions, schedule};
use crate::compute::Job;
use crate::error::{Code, Result};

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
        tokio::join!(self.visit_forever(), self.sweep_forever());
    }

    async fn visit_forever(self: &Arc<Self>) {
        // One more than the threads, which would otherwise rest while a visit is with the database.
        let most_visits = self.compute.threads + 1;
        let mut visits = JoinSet::new();
        let mut session_of_task: HashMap<_, Arc<str>> = HashMap::new();

        loop {
            let free = (most_visits - visits.len()) as u64;
            for id in self.store.claim_due(free, LEASE).await.unwrap_or_default() {
                // A visit may outlast its lease.
                if session_of_task.values().any(|visited| *visited == id) {
                    continue;
                }
                let sessions = self.clone();
                let visited = id.clone();
                let task = visits.spawn(async move { sessions.visit(&visited).await });
                session_of_task.insert(task.id(), id);
            }

            tokio::select! {
                () = sleep(IDLE), if visits.len() < most_visits => {}
                Some(ended) = visits.join_next_with_id() => {
                    let task = match ended {
                        Ok((task, ())) => task,
                        Err(panic) => panic.id(),
                    };
                    session_of_task.remove(&task);
                }
            }
        }
    }

    async fn sweep_forever(&self) {
        loop {
            if self.sweep().await.unwrap_or(0) == 0 {
                sleep(SWEEP_INTERVAL).await;
            }
        }
    }

    /// One round of visits, for a test that decides all that happens. Says how many.
    pub(crate) async fn evolve_due(&self) -> Result<usize> {
        let due = self
            .store
            .claim_due(self.compute.threads as u64, LEASE)
            .await?;
        join_all(due.iter().map(|id| self.visit(id))).await;
        Ok(due.len())
    }

    /// Deletes some expired sessions, and says how many.
    pub(crate) async fn sweep(&self) -> Result<usize> {
        let expired = self.store.sweep().await?;
        for &uid in &expired {
            self.cache.remove(uid);
        }
        Ok(expired.len())
    }

    async fn visit(&self, id: &str) {
        // A visit that was overtaken has nothing left to do, since something later has been stored.
        let Err(Setback::Failed(cause)) = self.try_visit(id).await else {
            return;
        };
        if cause.is_transient() || matches!(cause.code, Code::NotFound | Code::Conflict) {
            return;
        }
        tracing::error!(session = id, %cause, "can't evolve a session");
        // Failing that, the lease puts it off.
        let _ = self.store.postpone(id, QUARANTINE).await;
    }

    async fn try_visit(&self, id: &str) -> Attempt<()> {
        let job = &Job::background(&self.compute);
        let snapshot = self.snapshots.get(&Address::new(id)).await?;
        if let Some(reseed) = schedule::due_reseed(&snapshot) {
            return self.reseed(snapshot, reseed, job).await;
        }

        let is_checkpoint_due = schedule::is_checkpoint_due(&snapshot);
        let shown = self.step_to_present(snapshot, job).await?.shown;
        if is_checkpoint_due || shown.has_new_period() {
            return self.save_checkpoint(shown, job).await;
        }
        self.search_and_save(Draft::new(shown), job).await
    }

    async fn reseed(&self, snapshot: Snapshot, reseed: Reseed, job: &Job) -> Attempt<()> {
        // It is due at this revision, so it is done once, however many replicas try.
        let precondition = Precondition::at_revision(snapshot.session.revision);
        let no_answer = async |_| Ok(());
        self.try_change(
            snapshot,
            &Change::Reseed(reseed),
            &precondition,
            Room::Check,
            job,
            no_answer,
        )
        .await
    }

    /// Makes what a read shows the checkpoint, which moves the horizon ahead of it.
    pub(super) async fn save_checkpoint(&self, mut shown: Shown, job: &Job) -> Attempt<()> {
        // Whole periods of a backlog need no computing.
        if let Some(period) = shown.world.period() {
            shown.generation += shown.behind() / period * period.get();
        }
        let mut draft = Draft::new(shown);
        draft.move_checkpoint(job).await?;
        self.search_and_save(draft, job).await
    }

    async fn search_and_save(&self, mut draft: Draft, job: &Job) -> Attempt<()> {
        self.search(&mut draft, Resume::AsStored { jumped: 0 }, job)
            .await?;
        Ok(self.store.save_progress(&draft.record(None)).await?)
    }
}
