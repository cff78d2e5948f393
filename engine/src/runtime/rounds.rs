//! Sharing out rounds of work that are too short to sleep between.
//!
//! A pass takes about a millisecond, and waking a thread can take a good part of that. So helpers
//! are woken once a slice and poll between its passes. The calling thread works too, and does it
//! all if no helper has started.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) struct Workers<'a, T> {
    work: &'a (dyn Fn(&mut T) + Sync),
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

impl<'a, T: Send> Workers<'a, T> {
    /// Runs `lead` on this thread, with `helpers` threads of the rayon pool standing by to do
    /// `work`.
    pub(crate) fn gather(
        helpers: usize,
        work: &'a (dyn Fn(&mut T) + Sync),
        lead: impl FnOnce(&Self),
    ) {
        let workers = Self {
            work,
            to_do: Mutex::default(),
            done: Mutex::default(),
            dismissed: AtomicBool::new(false),
        };
        rayon::in_place_scope(|scope| {
            let _leader = DismissOnDrop(&workers.dismissed);
            for _ in 0..helpers {
                scope.spawn(|_| {
                    let _helper = DismissOnDrop(&workers.dismissed);
                    workers.work_until(|| false);
                });
            }
            lead(&workers);
        });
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
