//! Running the same work on several threads, under a budget that only the caller's thread may ask.
//!
//! The helpers are threads of their own and not rayon's. A budget may pause them for long, and
//! others who wait for the pool could then never give the turn back. A new thread is also put on an
//! idle core, while one that is woken in a virtual machine often shares its waker's for a
//! millisecond.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::error::Result;
use crate::runtime::Budget;

const POLL: Duration = Duration::from_millis(2);

struct Shared {
    /// The budget's last answer. The leader holds the lock while it asks, so a pause stops the
    /// helpers too.
    verdict: Mutex<Result<()>>,
    threads: AtomicUsize,
}

/// One thread's view of the budget. Memory must be reserved beforehand.
pub(crate) struct Worker<'a> {
    shared: &'a Shared,
    number: usize,
    /// The leader's.
    budget: Option<&'a dyn Budget>,
}

impl Worker<'_> {
    pub(crate) fn check(&self) -> Result<()> {
        let mut verdict = self
            .shared
            .verdict
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(budget) = self.budget.filter(|_| verdict.is_ok()) {
            *verdict = budget.check();
            self.shared.threads.store(budget.threads().max(1), Relaxed);
        }
        verdict.clone()
    }

    /// Whether the budget still has a core for this thread.
    pub(crate) fn is_wanted(&self) -> bool {
        self.number < self.shared.threads.load(Relaxed)
    }
}

/// Runs `work` on this thread and on up to `threads - 1` others, and returns what each made.
pub(crate) fn run<T: Send>(
    threads: usize,
    budget: &dyn Budget,
    work: impl Fn(&Worker<'_>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let shared = &Shared {
        verdict: Mutex::new(Ok(())),
        threads: threads.into(),
    };
    let (leader, leaders_thread) = (
        Worker {
            shared,
            number: 0,
            budget: Some(budget),
        },
        thread::current(),
    );
    let (done, help) = (AtomicUsize::new(0), |number| {
        work(&Worker {
            shared,
            number,
            budget: None,
        })
    });
    thread::scope(|scope| {
        let spawn = |number| {
            let (help, done, leaders_thread) = (&help, &done, &leaders_thread);
            let helper = move || {
                let made = help(number);
                done.fetch_add(1, Relaxed);
                leaders_thread.unpark();
                made
            };
            thread::Builder::new().spawn_scoped(scope, helper).ok()
        };
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let own = work(&leader);
        // One that has panicked is finished, but never done.
        while done.load(Relaxed) < helpers.len()
            && !helpers.iter().all(|helper| helper.is_finished())
            && leader.check().is_ok()
        {
            thread::park_timeout(POLL);
        }
        let theirs = helpers.into_iter().map(|helper| {
            helper
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        [own].into_iter().chain(theirs).collect()
    })
}
