//! The work of one request, or of one visit of the evolver. [`Job::check`] is the one point at
//! which it meets its deadline, notices that its client has left, and gives way to other jobs.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::memory::Account;
use super::timeshare::Timeshare;
use super::{Compute, Effort, shutting_down};
use crate::clients::Share;
use crate::config::Limits;
use crate::error::{Code, Result};

/// Background work queues as if it had already computed this long: behind short requests, but not
/// behind long ones.
const BACKGROUND_HANDICAP: Duration = Duration::from_millis(250);

type AnyWork = Box<dyn FnOnce(&Job) -> Box<dyn Any + Send> + Send>;

#[derive(Clone)]
pub(crate) struct Job(Arc<Shared>);

struct Shared {
    compute: Arc<Compute>,
    time: Timeshare,
    memory: Account,
    /// Once admitted, a job is not refused for a full queue, which would break a stream halfway.
    admitted: AtomicBool,
}

impl Job {
    /// For a caller that has no share to keep to.
    pub(crate) fn new(compute: &Arc<Compute>) -> Self {
        Self::within(compute, None)
    }

    pub(crate) fn within(compute: &Arc<Compute>, share: Option<Arc<Share>>) -> Self {
        Self::with_handicap(compute, None, share)
    }

    /// For work that nobody is waiting for.
    pub(crate) fn background(compute: &Arc<Compute>, share: Option<Arc<Share>>) -> Self {
        Self::with_handicap(compute, Some(BACKGROUND_HANDICAP), share).admitted()
    }

    fn with_handicap(
        compute: &Arc<Compute>,
        handicap: Option<Duration>,
        share: Option<Arc<Share>>,
    ) -> Self {
        let memory = Account::new(compute.memory.clone(), share.clone());
        let time = Timeshare::new(compute.clone(), handicap, share);
        Self(Arc::new(Shared {
            compute: compute.clone(),
            time,
            memory,
            admitted: AtomicBool::new(false),
        }))
    }

    /// Exempts the job from the bound on the queue. That is for streams, which have a cap of their
    /// own and may all reconnect at once.
    pub(crate) fn admitted(self) -> Self {
        self.0.admitted.store(true, Relaxed);
        self
    }

    pub(crate) fn compute(&self) -> &Compute {
        &self.0.compute
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.0.compute.limits
    }

    pub(crate) fn memory(&self) -> &Account {
        &self.0.memory
    }

    pub(crate) fn share(&self) -> Option<&Arc<Share>> {
        self.0.time.share.as_ref()
    }

    /// Fails if its client has no work left to spend.
    pub(crate) fn check_share(&self) -> Result<()> {
        self.0.time.check_share()
    }

    /// Charges its client for work that is done on no compute thread.
    pub(crate) fn charge(&self, work: Duration) {
        if let Some(share) = self.share() {
            share.charge(work);
        }
    }

    pub(crate) fn is_background(&self) -> bool {
        self.0.time.handicap.is_some()
    }

    /// Fails if the work should stop, and blocks while a job that has had less time takes a turn.
    pub(crate) fn check(&self) -> Result<()> {
        #[cfg(test)]
        CHECKS.set(CHECKS.get() + 1);
        self.0.time.check()
    }

    /// Runs `work`: here if it is slight, else on a compute thread, where dropping this future
    /// stops it. A panic is an internal error of this job alone.
    pub(crate) async fn run<T, F>(&self, effort: Effort, work: F) -> Result<T>
    where
        T: Send + 'static,
        F: FnOnce(&Self) -> Result<T> + Send + 'static,
    {
        let work = |job: &Self| {
            catch_unwind(AssertUnwindSafe(|| work(job)))
                .unwrap_or_else(|_| Err(Code::Internal.error("a job panicked")))
        };
        // Even a client that is past its share may do this much, and so pause or delete a session.
        if effort.is_slight() && !self.is_background() {
            let start = Instant::now();
            let outcome = work(self);
            self.charge(start.elapsed());
            return outcome;
        }
        // With the types hidden, tokio's machinery for a task is compiled once.
        let outcome = self.run_on_thread(Box::new(|job| Box::new(work(job))));
        *outcome.await?.downcast().expect("it came from `work`")
    }

    async fn run_on_thread(&self, work: AnyWork) -> Result<Box<dyn Any + Send>> {
        self.check_share()?;

        let Shared {
            compute,
            time,
            admitted,
            ..
        } = &*self.0;
        let slot = if admitted.load(Relaxed) {
            compute.join_queue_even_if_full()
        } else {
            compute.join_queue()?
        };
        let job = self.clone().admitted();

        let cancelled = compute.aborted.child_token();
        let _cancel_on_drop = cancelled.clone().drop_guard();
        time.begin_turn(cancelled).await?;

        let span = tracing::Span::current();
        let thread = tokio::task::spawn_blocking(move || {
            let outcome = span.in_scope(|| work(&job));
            job.0.time.end_turn();
            drop(slot);
            outcome
        });
        thread.await.map_err(|_| shutting_down())
    }
}

#[cfg(test)]
thread_local! {
    /// For the tests that long work checks its job.
    pub(crate) static CHECKS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

#[cfg(test)]
mod tests {

    use super::*;

    fn compute(threads: usize) -> Arc<Compute> {
        Compute::new(threads, Limits::defaults(), Default::default())
    }

    #[test]
    fn jobs_share_the_threads_for_as_long_as_they_run() {
        let compute = compute(8);
        let mut slots: Vec<_> = (0..20).map(|_| compute.join_queue().unwrap()).collect();
        for (jobs, share) in [(20, 1), (3, 2), (2, 4), (1, 8), (0, 8)] {
            slots.truncate(jobs);
            assert_eq!(compute.threads_per_job(), share);
        }
    }

    #[tokio::test]
    async fn a_panic_fails_its_own_job_and_frees_its_turn() {
        let compute = compute(1);
        for effort in [Effort::UNKNOWN, Effort::bytes(1)] {
            let outcome = Job::new(&compute)
                .run(effort, |job| {
                    job.memory().work(1000).map(|_| panic!("on purpose"))
                })
                .await;
            assert_eq!(
                outcome.map_err(|error| error.code),
                Err::<(), _>(Code::Internal)
            );
            assert_eq!(
                Job::new(&compute)
                    .run(Effort::UNKNOWN, |_| Ok(7))
                    .await
                    .unwrap(),
                7
            );
            assert_eq!(compute.running(), 0);
        }
    }
}
