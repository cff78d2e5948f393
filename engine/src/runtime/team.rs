//! The one way to share work among threads: a team, which lasts for one call.
//!
//! The calling thread leads, and it alone asks the budget. The helpers get its answers through
//! their [`Worker`].
//!
//! Helpers are new threads and not a pool's. A budget may pause them for long, which would starve
//! others who wait for the pool. A new thread is also put on an idle core, while one that is woken
//! in a virtual machine often shares its waker's core for a millisecond.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::Budget;
use crate::error::Result;

/// How often a leader that has finished its own work asks the budget for its helpers.
const POLL: Duration = Duration::from_millis(2);

/// What the budget last told the leader.
struct Answers {
    /// The leader holds the lock while it asks, so a pause stops the helpers too.
    verdict: Mutex<Result<()>>,
    threads: AtomicUsize,
}

/// One thread of a team. As a budget it only keeps time, so memory must be reserved beforehand.
pub(crate) struct Worker<'a> {
    answers: &'a Answers,
    /// The leader is number 0.
    number: usize,
    /// Only the leader has it.
    budget: Option<&'a dyn Budget>,
}

impl Worker<'_> {
    /// Whether the budget still has a core for this thread. It always has one for the leader.
    pub(crate) fn is_wanted(&self) -> bool {
        self.number < self.answers.threads.load(Relaxed)
    }

    /// The next item of `queue`, unless it is empty or this thread is no longer wanted.
    pub(crate) fn take<I: Iterator>(&self, queue: &Queue<I>) -> Option<I::Item> {
        if self.is_wanted() {
            lock(&queue.0).next()
        } else {
            None
        }
    }
}

impl Budget for Worker<'_> {
    fn check(&self) -> Result<()> {
        let mut verdict = lock(&self.answers.verdict);
        if let Some(budget) = self.budget
            && verdict.is_ok()
        {
            *verdict = budget.check();
            self.answers.threads.store(budget.threads().max(1), Relaxed);
        }
        verdict.clone()
    }
}

/// Items of work, each of which goes to whichever worker [takes](Worker::take) it first.
pub(crate) struct Queue<I>(Mutex<I>);

impl<I: Iterator> Queue<I> {
    pub(crate) fn new(items: I) -> Self {
        Self(Mutex::new(items))
    }

    /// The items that nobody took.
    pub(crate) fn into_rest(self) -> I {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs `work` on this thread and on up to `threads - 1` others, and returns what each made.
pub(crate) fn run<T: Send>(
    threads: usize,
    budget: &dyn Budget,
    work: impl Fn(&Worker<'_>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    run_with_leader(threads, budget, &work, &work)
}

/// As [`run`], with other work for this thread than for its helpers.
pub(super) fn run_with_leader<T: Send>(
    threads: usize,
    budget: &dyn Budget,
    lead: impl FnOnce(&Worker<'_>) -> Result<T>,
    help: impl Fn(&Worker<'_>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let answers = &Answers {
        verdict: Mutex::new(Ok(())),
        threads: threads.into(),
    };
    let leader = Worker {
        answers,
        number: 0,
        budget: Some(budget),
    };
    let leaders_thread = thread::current();
    let helpers_done = AtomicUsize::new(0);
    let run_helper = &|number| {
        let made = help(&Worker {
            answers,
            number,
            budget: None,
        });
        helpers_done.fetch_add(1, Relaxed);
        leaders_thread.unpark();
        made
    };

    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |number| {
            thread::Builder::new()
                .spawn_scoped(scope, move || run_helper(number))
                .ok()
        };
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut made = vec![lead(&leader)];

        // A helper that has panicked is finished, but never counted as done.
        let all_have_ended = || {
            helpers_done.load(Relaxed) == helpers.len()
                || helpers.iter().all(|helper| helper.is_finished())
        };
        while !all_have_ended() && leader.check().is_ok() {
            thread::park_timeout(POLL);
        }

        for helper in helpers {
            made.push(
                helper
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        made.into_iter().collect()
    })
}

/// A worker's panic is passed on by the team, so a poisoned lock has nothing to add.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
