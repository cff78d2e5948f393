//! How long a connection may wait for a request.
//!
//! hyper has one timeout for both an idle connection and a head that trickles in. The first should
//! outlast a load balancer's, and the second should be short, so the sleep that hyper is given
//! tells them apart.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::{Instant, Sleep, sleep};

use super::progress::{Phase, Progress};
use crate::sync::lock;

#[derive(Clone)]
pub(super) struct HeadTimer {
    pub(super) progress: Progress,
    pub(super) read_timeout: Duration,
    pub(super) idle_timeout: Duration,
    /// While none is free, an idle connection gives up its slot after the read timeout.
    pub(super) slots: Arc<Semaphore>,
}

impl hyper::rt::Timer for HeadTimer {
    fn sleep(&self, _: Duration) -> Pin<Box<dyn hyper::rt::Sleep>> {
        // The wait for a connection's first request does not count as idle.
        let mut phase = lock(&self.progress);
        let mut idle_since = None;
        if *phase != Phase::Head {
            *phase = Phase::Idle;
            idle_since = Some(Instant::now());
        }
        Box::pin(HeadSleep {
            timer: self.clone(),
            idle_since,
            sleep: Box::pin(sleep(self.read_timeout)),
        })
    }

    fn sleep_until(&self, _: std::time::Instant) -> Pin<Box<dyn hyper::rt::Sleep>> {
        self.sleep(Duration::ZERO)
    }
}

struct HeadSleep {
    timer: HeadTimer,
    idle_since: Option<Instant>,
    sleep: Pin<Box<Sleep>>,
}

impl hyper::rt::Sleep for HeadSleep {}

impl Future for HeadSleep {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let Self {
            timer,
            idle_since,
            sleep,
        } = &mut *self;
        let head_has_begun = idle_since.is_some() && *lock(&timer.progress) == Phase::Head;
        if head_has_begun {
            *idle_since = None;
            sleep.as_mut().reset(Instant::now() + timer.read_timeout);
        }

        // An idle connection wakes after each read timeout, to see whether its slot is wanted.
        loop {
            ready!(sleep.as_mut().poll(cx));
            let Some(since) = *idle_since else {
                return Poll::Ready(());
            };

            let now = Instant::now();
            let end = since + timer.idle_timeout;
            if now >= end || timer.slots.available_permits() == 0 {
                return Poll::Ready(());
            }
            sleep.as_mut().reset(end.min(now + timer.read_timeout));
        }
    }
}

#[cfg(test)]
mod tests {
    use hyper::rt::Timer;
    use tokio::time::timeout;

    use super::*;

    fn timer(phase: Phase, free_slots: usize) -> HeadTimer {
        HeadTimer {
            progress: Progress::new(phase.into()),
            read_timeout: Duration::from_secs(10),
            idle_timeout: Duration::from_secs(75),
            slots: Arc::new(Semaphore::new(free_slots)),
        }
    }

    async fn seconds_until(end: impl Future) -> u64 {
        let start = Instant::now();
        end.await;
        start.elapsed().as_secs()
    }

    #[tokio::test(start_paused = true)]
    async fn only_an_idle_connection_whose_slot_is_not_wanted_outlasts_the_read_timeout() {
        for (phase, free_slots, seconds) in [
            (Phase::Head, 1, 10),
            (Phase::Handling, 1, 75),
            (Phase::Handling, 0, 10),
        ] {
            let wait = timer(phase, free_slots).sleep(Duration::ZERO);
            assert_eq!(seconds_until(wait).await, seconds);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn the_read_timeout_starts_with_the_first_byte_of_a_head() {
        let timer = timer(Phase::Handling, 1);
        let mut wait = timer.sleep(Duration::ZERO);
        assert!(timeout(Duration::from_secs(33), &mut wait).await.is_err());

        *lock(&timer.progress) = Phase::Head;
        assert_eq!(seconds_until(wait).await, 10);
    }
}
