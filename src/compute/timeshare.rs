//! One job's turns on the compute threads, and the time that they have taken.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::scheduler::ThreadPermit;
use super::{Compute, shutting_down};
use crate::clients::Share;
use crate::error::{Code, Error, Result};
use crate::sync::lock;

/// A job keeps its turn at least this long, so that equals do not spend their time swapping.
const QUANTUM: Duration = Duration::from_millis(2);

pub(super) struct Timeshare {
    compute: Arc<Compute>,
    /// Added to the time spent when queueing. Only background work has one, and that has no
    /// deadline.
    pub(super) handicap: Option<Duration>,
    /// That of the client for whom it works, if it has one to keep to.
    pub(super) share: Option<Arc<Share>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    spent: Duration,
    waited: Duration,
    phase: Phase,
}

#[derive(Default)]
enum Phase {
    #[default]
    Idle,
    Running {
        _permit: ThreadPermit,
        since: Instant,
        /// The client has been charged up to then.
        charged_to: Instant,
        cancelled: CancellationToken,
    },
    /// It gave up its turn in the middle of its work, and got no other.
    Failed(Error),
}

impl Timeshare {
    pub(super) fn new(
        compute: Arc<Compute>,
        handicap: Option<Duration>,
        share: Option<Arc<Share>>,
    ) -> Self {
        Self {
            compute,
            handicap,
            share,
            state: Mutex::default(),
        }
    }

    pub(super) async fn begin_turn(&self, cancelled: CancellationToken) -> Result<()> {
        let State { spent, waited, .. } = *lock(&self.state);
        let patience = self.compute.limits.max_compute_time.saturating_sub(waited);

        let asked = Instant::now();
        let permit = timeout(patience, self.compute.scheduler.request(self.rank(spent)));
        let permit = match cancelled.run_until_cancelled(permit).await {
            Some(Ok(Ok(permit))) => permit,
            Some(_) => {
                return Err(Code::Busy
                    .error("the compute threads stayed busy for too long; try again shortly"));
            }
            None => return Err(shutting_down()),
        };

        *lock(&self.state) = State {
            spent,
            waited: waited + asked.elapsed(),
            phase: Phase::Running {
                _permit: permit,
                since: Instant::now(),
                charged_to: Instant::now(),
                cancelled,
            },
        };
        Ok(())
    }

    /// The job's place in the queue, where the least goes first. A client can't get ahead by
    /// cutting its work into many short jobs.
    fn rank(&self, spent: Duration) -> Duration {
        let clients = self.share.as_ref().map(|share| share.recent_work());
        spent.max(clients.unwrap_or_default()) + self.handicap.unwrap_or_default()
    }

    fn charge(&self, phase: &mut Phase) {
        if let (Some(share), Phase::Running { charged_to, .. }) = (&self.share, phase) {
            let now = Instant::now();
            share.charge(now - std::mem::replace(charged_to, now));
        }
    }

    /// The evolver looks at the share itself, before a visit. One that has begun is finished.
    pub(super) fn check_share(&self) -> Result<()> {
        match &self.share {
            Some(share) if self.handicap.is_none() => share.check_work(),
            _ => Ok(()),
        }
    }

    pub(super) fn end_turn(&self) {
        let mut state = lock(&self.state);
        self.charge(&mut state.phase);
        if let Phase::Running { since, .. } = std::mem::take(&mut state.phase) {
            state.spent += since.elapsed();
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let mut state = lock(&self.state);
        self.charge(&mut state.phase);
        let (elapsed, cancelled) = match &state.phase {
            Phase::Idle => return Ok(()),
            Phase::Failed(reason) => return Err(reason.clone()),
            // A client that has left does not see this error.
            Phase::Running { cancelled, .. } if cancelled.is_cancelled() => {
                return Err(shutting_down());
            }
            Phase::Running {
                since, cancelled, ..
            } => (since.elapsed(), cancelled.clone()),
        };
        let spent = state.spent + elapsed;
        drop(state);

        let limit = self.compute.limits.max_compute_time;
        if spent > limit && self.handicap.is_none() {
            return Err(over_time(limit));
        }
        self.check_share()?;
        if elapsed >= QUANTUM && self.compute.scheduler.has_waiter_before(self.rank(spent)) {
            return self.give_way(cancelled);
        }
        Ok(())
    }

    /// Blocks this thread until the job's turn comes again.
    fn give_way(&self, cancelled: CancellationToken) -> Result<()> {
        self.end_turn();
        let resumed = Handle::current().block_on(self.begin_turn(cancelled));
        if let Err(reason) = &resumed {
            lock(&self.state).phase = Phase::Failed(reason.clone());
        }
        resumed
    }
}

fn over_time(limit: Duration) -> Error {
    let seconds = limit.as_secs_f64();
    Code::TimeLimit.error(format!(
        "the work took more than the limit of {seconds} s (--max-compute-time); ask for less at a \
         time, such as fewer generations"
    ))
}
