//! Where the time comes from when the database does not give it: this machine, or a test.

use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, SystemTime};

use crate::sessions::model::Micros;

/// A clock that moves only when told to. It stands in for the database's, so that tests need not
/// sleep.
#[derive(Clone, Debug)]
pub struct ManualClock(Arc<AtomicI64>);

impl ManualClock {
    /// A clock that reads `since_epoch` after the start of 1970.
    pub fn new(since_epoch: Duration) -> Self {
        Self(Arc::new(AtomicI64::new(since_epoch.as_micros() as Micros)))
    }

    /// Moves it forward.
    pub fn advance(&self, by: Duration) {
        self.0.fetch_add(by.as_micros() as Micros, SeqCst);
    }

    pub(super) fn now(&self) -> Micros {
        self.0.load(SeqCst)
    }
}

pub(super) fn system_now() -> Micros {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_micros() as Micros
}
