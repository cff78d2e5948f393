//! The work that nobody asks for. The evolver visits each session when it is
//! [due](super::schedule), to move its checkpoint, search for its period or reseed it. Visits that
//! are under way together share their queries and their writes.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{sleep, timeout};

use super::address::Address;
use super::change::Change;
use super::draft::Draft;
use super::keeping::Room;
use super::model::{Micros, Queue, Reseed, SECOND, Snapshot};
use super::precondition::Precondition;
use super::search::Resume;
use super::setback::{Attempt, Setback};
use super::shown::Shown;
use super::visits::Visits;
use super::{Sessions, schedule};
use crate::compute::Job;
use crate::error::{Code, Result};

/// The quick visits that may be under way at once.
const QUICK_VISITS: usize = 32;
/// How long a queue is left when none of it is due.
const PAUSE: Duration = Duration::from_millis(100);
/// How long other replicas leave a claimed session alone, and so how long a crash can delay it.
const LEASE: Micros = 2 * SECOND;
/// How long a damaged session is left before it is tried, and logged, again.
const QUARANTINE: Micros = 600 * SECOND;

impl Sessions {
    /// Runs until dropped. The store logs its own failures, after which it simply tries again.
    pub(crate) async fn evolve_forever(self: &Arc<Self>) {
        let queues = Queue::ALL.map(|queue| self.visit_forever(queue));
        tokio::join!(join_all(queues), self.sweep_forever());
    }

    async fn visit_forever(self: &Arc<Self>, queue: Queue) {
        let most_visits = match queue {
            Queue::Quick => QUICK_VISITS,
            // One more than the threads, which would otherwise rest while a visit is with the
            // database.
            Queue::Long | Queue::Backlog => self.compute.threads + 1,
        };
        let mut visits = Visits::default();

        loop {
            let free = most_visits - visits.count();
            let claim = self.store.claim_due(queue, free as u64, LEASE);
            let due = claim.await.unwrap_or_default();
            let is_drained = due.len() < free;
            for id in due {
                let sessions = self.clone();
                visits.start(id.clone(), async move { sessions.visit(&id).await });
            }

            if is_drained {
                pause(queue, &mut visits).await;
            }
            // A claim is a write, so it waits until it can be for several sessions.
            visits.wait_until_at_most(most_visits * 3 / 4).await;
        }
    }

    /// One round of visits, for a test that decides all that happens. Says how many.
    pub(crate) async fn evolve_due(&self) -> Result<usize> {
        let claim = |queue, limit: usize| self.store.claim_due(queue, limit as u64, LEASE);
        let mut due = claim(Queue::Long, self.compute.threads).await?;
        due.extend(claim(Queue::Backlog, self.compute.threads - due.len()).await?);
        due.extend(claim(Queue::Quick, QUICK_VISITS).await?);
        join_all(due.iter().map(|id| self.visit(id))).await;
        Ok(due.len())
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
        let snapshot = self.snapshots.get(&Address::new(id)).await?;
        let share = self.share_of(&snapshot.session);
        let rest = share.as_ref().map(|share| share.rest_for_sessions());
        if let Some(rest) = rest.filter(|rest| !rest.is_zero()) {
            return Ok(self
                .store
                .postpone(id, SECOND.max(rest.as_micros() as Micros))
                .await?);
        }

        let job = &Job::background(&self.compute, share);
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
        let change = Change::Reseed(reseed);
        let no_answer = async |_| Ok(());
        let attempt = |snapshot, room| {
            self.try_change(snapshot, &change, &precondition, room, job, no_answer)
        };

        match attempt(snapshot.clone(), Room::Assume).await {
            Err(Setback::Overtaken) => {
                attempt(self.snapshots.again(&snapshot.session).await?, Room::Check).await
            }
            outcome => outcome,
        }
    }

    /// Makes what a read shows the checkpoint, which moves the horizon ahead of it.
    pub(super) async fn save_checkpoint(&self, mut shown: Shown, job: &Job) -> Attempt<()> {
        // Whole periods of a backlog need no computing.
        if let Some(period) = shown.world.period() {
            shown.generation += shown.behind() / period * period.get();
        }
        let mut draft = Draft::new(shown);
        let spacing = draft.stored.waypoint_spacing();
        if draft.shown.generation / spacing > draft.stored.checkpoint.generation / spacing {
            draft.leave_waypoint(job).await?;
        }
        let most_cells = self.room_to_grow(&draft.stored).await?;
        draft.move_checkpoint(most_cells, job).await?;
        self.search_and_save(draft, job).await
    }

    async fn search_and_save(&self, mut draft: Draft, job: &Job) -> Attempt<()> {
        self.search(&mut draft, Resume::AsStored { jumped: 0 }, job)
            .await?;
        Ok(self.store.save_progress(&draft.record(None)).await?)
    }
}

/// Waits until more sessions of a drained `queue` may be due.
async fn pause(queue: Queue, visits: &mut Visits) {
    match (queue, visits.count()) {
        // The fastest session that the default limits allow is due 250 ms before its horizon.
        (Queue::Long, _) => sleep(PAUSE / 2).await,
        // A session with a backlog is due again as soon as its visit ends.
        (Queue::Backlog, count @ 1..) => {
            let _ = timeout(PAUSE, visits.wait_until_at_most(count - 1)).await;
        }
        (Queue::Quick | Queue::Backlog, _) => sleep(PAUSE).await,
    }
}
