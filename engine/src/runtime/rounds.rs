//! A [team](super::team) for rounds of work that are too short to sleep between.
//!
//! A round takes about a millisecond, and waking a thread can take a good part of that. So the
//! helpers poll between rounds. The leader works too, and does it all if no helper has started.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::team::{self, lock};
use super::unlimited;

pub(crate) struct Rounds<'a, T> {
    work: &'a (dyn Fn(&mut T) + Sync),
    /// The items of the present round, each with its place in it.
    to_do: Mutex<Vec<(usize, T)>>,
    done: Mutex<Vec<(usize, T)>>,
    /// Set when the leader has finished, or when anyone has panicked.
    dismissed: AtomicBool,
}

struct DismissOnDrop<'a>(&'a AtomicBool);

impl Drop for DismissOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl<'a, T: Send> Rounds<'a, T> {
    /// Runs `lead` on this thread, while `threads - 1` others stand by to do `work`.
    pub(crate) fn gather(
        threads: usize,
        work: &'a (dyn Fn(&mut T) + Sync),
        lead: impl FnOnce(&Self),
    ) {
        let rounds = Self {
            work,
            to_do: Mutex::default(),
            done: Mutex::default(),
            dismissed: AtomicBool::new(false),
        };
        let lead = |_: &team::Worker<'_>| {
            let _guard = DismissOnDrop(&rounds.dismissed);
            lead(&rounds);
            Ok(())
        };
        let help = |_: &team::Worker<'_>| {
            let _guard = DismissOnDrop(&rounds.dismissed);
            rounds.work_until(|| false);
            Ok(())
        };
        unlimited(|budget| team::run_with_leader(threads, budget, lead, help));
    }

    /// Has the work done on each of `items`, and returns them in their order.
    pub(crate) fn round(&self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        let count = {
            let mut to_do = lock(&self.to_do);
            to_do.extend(items.enumerate());
            to_do.len()
        };
        self.work_until(|| lock(&self.done).len() == count);
        let mut done = std::mem::take(&mut *lock(&self.done));
        assert_eq!(done.len(), count, "a helper panicked");
        done.sort_unstable_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, item)| item)
    }

    fn work_until(&self, finished: impl Fn() -> bool) {
        while !finished() && !self.dismissed.load(Ordering::Relaxed) {
            let next = lock(&self.to_do).pop();
            match next {
                Some((index, mut item)) => {
                    (self.work)(&mut item);
                    lock(&self.done).push((index, item));
                }
                None => std::thread::yield_now(),
            }
        }
    }
}
