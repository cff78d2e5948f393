//! Turns on the compute threads. The next turn goes to the job that has computed least so far, so a
//! short job never waits behind long ones for more than a slice.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::oneshot;

use crate::sync::lock;

pub(super) struct Scheduler(Mutex<State>);

struct State {
    free: usize,
    /// By time spent, then by order of arrival.
    waiting: BTreeMap<(Duration, u64), oneshot::Sender<ThreadPermit>>,
    arrivals: u64,
}

/// The right to compute, passed on when dropped.
pub(super) struct ThreadPermit(Option<Arc<Scheduler>>);

impl Scheduler {
    pub(super) fn new(threads: usize) -> Arc<Self> {
        Arc::new(Self(Mutex::new(State {
            free: threads,
            waiting: BTreeMap::new(),
            arrivals: 0,
        })))
    }

    /// Joins the queue at once. The turn arrives on the receiver; dropping that leaves the queue.
    pub(super) fn request(self: &Arc<Self>, spent: Duration) -> oneshot::Receiver<ThreadPermit> {
        let (sender, receiver) = oneshot::channel();
        let mut state = lock(&self.0);
        if state.free > 0 {
            state.free -= 1;
            // The receiver is right here, so this can't fail.
            let _ = sender.send(ThreadPermit(Some(self.clone())));
        } else {
            state.arrivals += 1;
            let order = (spent, state.arrivals);
            state.waiting.insert(order, sender);
        }
        receiver
    }

    pub(super) fn has_waiter_before(&self, spent: Duration) -> bool {
        lock(&self.0)
            .waiting
            .first_key_value()
            .is_some_and(|((least, _), _)| *least < spent)
    }
}

impl Drop for ThreadPermit {
    fn drop(&mut self) {
        let Some(scheduler) = self.0.take() else {
            return;
        };
        let mut state = lock(&scheduler.0);
        while let Some((_, waiter)) = state.waiting.pop_first() {
            match waiter.send(ThreadPermit(Some(scheduler.clone()))) {
                Ok(()) => return,
                // The waiter has left. Dropped as it is, this permit would be
                // passed on a second time.
                Err(mut unwanted) => unwanted.0 = None,
            }
        }
        state.free += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_served_waiter_goes_first_and_one_that_left_is_skipped() {
        let scheduler = Scheduler::new(1);
        let running = scheduler.request(Duration::ZERO).try_recv().unwrap();
        let [mut long, left, mut short] =
            [9, 1, 2].map(|seconds| scheduler.request(Duration::from_secs(seconds)));
        drop(left);
        drop(running);
        assert!(long.try_recv().is_err());
        drop(short.try_recv().unwrap());
        drop(long.try_recv().unwrap());
        assert_eq!(lock(&scheduler.0).free, 1);
    }
}
