//! One request's account of time and memory, which the engine consults between slices of work.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use life_engine::{Budget, Grid, Rule, Topology, World};
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::scheduler::Turn;
use super::{Compute, Effort, Reservation};
use crate::config::{ByteSize, Limits};
use crate::error::{Code, Error, Result};
use crate::sync::lock;

/// A job keeps its turn at least this long, so that equals do not spend their time swapping.
const QUANTUM: Duration = Duration::from_millis(2);

#[derive(Clone)]
pub(crate) struct Job(Arc<Account>);

struct Account {
    compute: Arc<Compute>,
    /// Added to the time spent when queueing. Only background work has one.
    handicap: Option<Duration>,
    /// The sum of this request's reservations.
    held: Arc<AtomicU64>,
    state: Mutex<State>,
}

struct State {
    spent: Duration,
    waited: Duration,
    /// Once admitted, a job is not refused for a full queue, which would break a stream halfway.
    admitted: bool,
    working_memory: Reservation,
    /// Why the work was last told no. It explains the vaguer error that the work then ends with.
    refusal: Option<Error>,
    /// Why the job may not go on. Unlike a refusal, this is final.
    stop: Option<Error>,
    /// Present while on a compute thread.
    shift: Option<Shift>,
}

struct Shift {
    _turn: Turn,
    since: Instant,
    cancelled: CancellationToken,
}

/// A place among the jobs under way.
struct Place(Arc<Compute>);

impl Drop for Place {
    fn drop(&mut self) {
        self.0.under_way.fetch_sub(1, Relaxed);
    }
}

impl Job {
    pub(super) fn new(compute: Arc<Compute>, handicap: Option<Duration>) -> Self {
        let held = Arc::new(AtomicU64::new(0));
        let working_memory = Reservation::new(compute.memory.clone(), held.clone());
        let (spent, waited, admitted) = (Duration::ZERO, Duration::ZERO, handicap.is_some());
        let state =
            Mutex::new(State { spent, waited, admitted, working_memory, refusal: None, stop: None, shift: None });
        Self(Arc::new(Account { compute, handicap, held, state }))
    }

    /// Exempts the job from the bound on the queue. That is for streams, which have a cap of their own and may all
    /// reconnect at once.
    pub(crate) fn admitted(self) -> Self {
        lock(&self.0.state).admitted = true;
        self
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.0.compute.limits
    }

    pub(crate) fn is_background(&self) -> bool {
        self.0.handicap.is_some()
    }

    /// A `torus` or a `bounded` world that can use all the compute threads.
    pub(crate) fn finite_world(&self, grid: Grid, topology: Topology, rule: Rule) -> World {
        let world = if topology == Topology::Torus { World::torus(grid, rule) } else { World::bounded(grid, rule) };
        world.with_threads(self.0.compute.threads)
    }

    /// An empty reservation, for a buffer that may outlive the work.
    pub(crate) fn reservation(&self) -> Reservation {
        Reservation::new(self.0.compute.memory.clone(), self.0.held.clone())
    }

    /// Runs `work`: here if it is slight, else on a compute thread, where dropping this future stops it.
    /// A panic is an internal error of this job alone.
    pub(crate) async fn run<T, F>(&self, effort: Effort, work: F) -> Result<T>
    where
        T: Send + 'static,
        F: FnOnce(&Self) -> Result<T> + Send + 'static,
    {
        if effort.is_slight() && !self.is_background() {
            return self.perform(work);
        }
        let place = self.admit()?;
        let cancelled = self.0.compute.aborted.child_token();
        let _cancel_on_drop = cancelled.clone().drop_guard();
        self.begin_shift(self.request_turn(), cancelled).await?;
        let (job, span) = (self.clone(), tracing::Span::current());
        let thread = tokio::task::spawn_blocking(move || {
            let outcome = span.in_scope(|| job.perform(work));
            drop((job.end_shift(), place));
            outcome
        });
        thread.await.unwrap_or_else(|_| Err(shutting_down()))
    }

    fn perform<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        lock(&self.0.state).refusal = None;
        match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(outcome) => outcome.map_err(|error| self.explain(error)),
            Err(_) => Err(Code::Internal.error("a job panicked")),
        }
    }

    /// The reason behind `error`, if this account caused it by saying no.
    pub(crate) fn explain(&self, error: Error) -> Error {
        let mut state = lock(&self.0.state);
        state.stop.clone().or(state.refusal.take()).unwrap_or(error)
    }

    fn admit(&self) -> Result<Place> {
        let compute = &self.0.compute;
        let ahead = compute.under_way.fetch_add(1, Relaxed);
        let place = Place(compute.clone());
        let mut state = lock(&self.0.state);
        if !state.admitted && ahead >= compute.threads as u64 + compute.limits.max_queue {
            return Err(Code::Busy.error("the compute queue is full (--max-queue); try again shortly"));
        }
        state.admitted = true;
        Ok(place)
    }

    fn request_turn(&self) -> oneshot::Receiver<Turn> {
        let spent = lock(&self.0.state).spent;
        self.0.compute.scheduler.request(spent + self.0.handicap.unwrap_or_default())
    }

    async fn begin_shift(&self, turn: oneshot::Receiver<Turn>, cancelled: CancellationToken) -> Result<()> {
        let (asked, waited) = (Instant::now(), lock(&self.0.state).waited);
        let patience = self.limits().max_compute_time.saturating_sub(waited);
        let turn =
            cancelled.run_until_cancelled(tokio::time::timeout(patience, turn)).await.ok_or_else(shutting_down)?;
        let Ok(Ok(turn)) = turn else {
            return Err(Code::Busy.error("the compute threads stayed busy for too long; try again shortly"));
        };
        let mut state = lock(&self.0.state);
        state.waited += asked.elapsed();
        state.shift = Some(Shift { _turn: turn, since: Instant::now(), cancelled });
        Ok(())
    }

    fn end_shift(&self) -> Option<Shift> {
        let mut state = lock(&self.0.state);
        let shift = state.shift.take()?;
        state.spent += shift.since.elapsed();
        Some(shift)
    }

    /// Fails if the work should stop, and blocks while a job that has had less time takes a turn.
    pub(crate) fn checkpoint(&self) -> Result<()> {
        let state = lock(&self.0.state);
        if let Some(reason) = &state.stop {
            return Err(reason.clone());
        }
        let Some(shift) = &state.shift else { return Ok(()) };
        // A client that has left does not see this error.
        if shift.cancelled.is_cancelled() {
            return Err(shutting_down());
        }
        let (elapsed, cancelled) = (shift.since.elapsed(), shift.cancelled.clone());
        let (spent, limit) = (state.spent + elapsed, self.limits().max_compute_time);
        drop(state);
        if spent > limit && !self.is_background() {
            let limit = limit.as_secs_f64();
            let detail = format!("the work took more than the limit of {limit} s (--max-compute-time)");
            return Err(Code::TimeLimit.error(format!("{detail}; ask for fewer generations or a smaller board")));
        }
        if elapsed >= QUANTUM && self.0.compute.scheduler.has_waiter_before(spent + self.0.handicap.unwrap_or_default())
        {
            drop(self.end_shift());
            Handle::current().block_on(self.begin_shift(self.request_turn(), cancelled))?;
        }
        Ok(())
    }

    /// Lets the working memory grow to `bytes` in all.
    pub(crate) fn claim(&self, bytes: u64) -> Result<()> {
        let limit = self.limits().max_request_memory;
        if bytes > limit.0 {
            let detail = format!("the work needs at least {} of memory", ByteSize(bytes));
            return Err(Code::LimitExceeded.error(format!("{detail}, and the limit is {limit} (--max-request-memory)")));
        }
        lock(&self.0.state).working_memory.grow_to(bytes)
    }

    /// Gives back the working memory, but for `bytes` that are still in use.
    pub(crate) fn release_down_to(&self, bytes: u64) {
        lock(&self.0.state).working_memory.shrink_to(bytes);
    }

    /// Notes the true reason for a failure that a library will report in its own vaguer words.
    pub(crate) fn refuse(&self, reason: Error) {
        lock(&self.0.state).refusal = Some(reason);
    }

    /// Advances `world` on this account.
    pub(crate) fn advance(&self, world: &mut World, generations: u64) -> Result<()> {
        let before = world.cell_updates();
        let outcome = world.advance_within(generations, self);
        let computed = world.cell_updates().zip(before).map_or(0, |(after, before)| after - before);
        self.0.compute.cell_updates.fetch_add(computed, Relaxed);
        Ok(outcome?)
    }
}

impl Budget for Job {
    fn proceed(&self) -> bool {
        self.checkpoint().map_err(|reason| lock(&self.0.state).stop = Some(reason)).is_ok()
    }

    fn permit_memory(&self, bytes: u64) -> bool {
        let refusal = self.claim(bytes).err();
        let permitted = refusal.is_none();
        // HashLife recovers from a refusal, which must not then be taken for the cause of a later error.
        lock(&self.0.state).refusal = refusal;
        permitted
    }

    /// Helpers beyond a fair share would only take the cores from other jobs, and stretch everyone's slices.
    fn threads(&self) -> usize {
        self.0.compute.threads / self.0.compute.running().max(1) as usize
    }
}

pub(crate) fn shutting_down() -> Error {
    Code::Busy.error("the server is shutting down; try again shortly")
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    fn compute(threads: usize) -> Arc<Compute> {
        let limits = Limits::from_arg_matches(&Limits::augment_args(Command::new("test")).get_matches_from(["test"]));
        Compute::new(threads, limits.unwrap())
    }

    #[test]
    fn jobs_share_the_threads_for_as_long_as_they_run() {
        let job = compute(8).job();
        let mut places: Vec<_> = (0..20).map(|_| job.admit().unwrap()).collect();
        for (jobs, share) in [(20, 1), (3, 2), (2, 4), (1, 8), (0, 8)] {
            places.truncate(jobs);
            assert_eq!(job.threads(), share);
        }
    }

    #[tokio::test]
    async fn a_panic_fails_its_own_job_and_frees_its_turn() {
        let compute = compute(1);
        for effort in [Effort::UNKNOWN, Effort::bytes(1)] {
            let outcome = compute.job().run(effort, |job| job.claim(1000).map(|()| panic!("on purpose"))).await;
            assert_eq!(outcome.map_err(|error| error.code), Err::<(), _>(Code::Internal));
            assert_eq!(compute.job().run(Effort::UNKNOWN, |_| Ok(7)).await.unwrap(), 7);
            assert_eq!(compute.running(), 0);
        }
    }
}
