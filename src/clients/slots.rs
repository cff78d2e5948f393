//! Counting what a client has open.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Default)]
pub(super) struct Slots(Arc<AtomicU64>);

/// It is given back when dropped.
pub(crate) struct Slot(Arc<AtomicU64>);

impl Slots {
    /// None if `most` are taken.
    pub(super) fn take(&self, most: u64) -> Option<Slot> {
        let one_more = |taken| (taken < most).then_some(taken + 1);
        self.0.fetch_update(Relaxed, Relaxed, one_more).ok()?;
        Some(Slot(self.0.clone()))
    }

    pub(super) fn taken(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
