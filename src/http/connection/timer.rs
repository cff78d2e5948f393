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
        let mut phase = lock(&self.progress);
        let idle_since = (*phase != Phase::Head).then(Instant::now);
        *phase = idle_since.map_or(Phase::Head, |_| Phase::Idle);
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
        if *lock(&timer.progress) == Phase::Head && idle_since.take().is_some() {
            sleep.as_mut().reset(Instant::now() + timer.read_timeout);
        }
        loop {
            ready!(sleep.as_mut().poll(cx));
            let end = idle_since.map(|since| since + timer.idle_timeout);
            match end.filter(|&end| end > Instant::now() && timer.slots.available_permits() > 0) {
                Some(end) => sleep
                    .as_mut()
                    .reset(end.min(Instant::now() + timer.read_timeout)),
                None => return Poll::Ready(()),
            }
        }
    }
}
