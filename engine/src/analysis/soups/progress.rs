//! Watching a search from another thread, and ending it early.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Shared between a [`Search`](super::Search) and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    soups: AtomicU64,
    is_ending: AtomicBool,
}

impl Progress {
    /// How many have been run.
    pub fn soups(&self) -> u64 {
        self.soups.load(Relaxed)
    }

    /// Makes the search start no more soups, and return what it has found.
    pub fn end_early(&self) {
        self.is_ending.store(true, Relaxed);
    }

    pub(super) fn is_ending(&self) -> bool {
        self.is_ending.load(Relaxed)
    }

    pub(super) fn count_soup(&self) {
        self.soups.fetch_add(1, Relaxed);
    }
}
