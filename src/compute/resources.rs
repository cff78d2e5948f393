//! The threads, the memory and the files that all jobs share.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tokio_util::sync::CancellationToken;

use super::memory::Pool;
use super::scheduler::Scheduler;
use crate::collection::Collection;
use crate::config::Limits;
use crate::error::{Code, Error, Result};

pub(crate) struct Compute {
    pub(crate) threads: usize,
    pub(crate) memory: Arc<Pool>,
    pub(crate) collection: Collection,
    /// The cells computed in finite worlds so far.
    pub(crate) cell_updates: AtomicU64,
    /// Cancelled to stop all work, now and later.
    pub(crate) aborted: CancellationToken,
    pub(super) limits: Limits,
    pub(super) scheduler: Arc<Scheduler>,
    /// Jobs that are running or waiting for a turn.
    under_way: AtomicU64,
}

/// Counts a job as under way until it is dropped.
pub(super) struct QueueSlot(Arc<Compute>);

impl Drop for QueueSlot {
    fn drop(&mut self) {
        self.0.under_way.fetch_sub(1, Relaxed);
    }
}

impl Compute {
    pub(crate) fn new(threads: usize, limits: Limits, collection: Collection) -> Arc<Self> {
        Arc::new(Self {
            threads,
            collection,
            memory: Pool::new(limits.max_memory(), limits.max_request_memory),
            cell_updates: AtomicU64::new(0),
            aborted: CancellationToken::new(),
            limits,
            scheduler: Scheduler::new(threads),
            under_way: AtomicU64::new(0),
        })
    }

    pub(super) fn join_queue(self: &Arc<Self>) -> Result<QueueSlot> {
        let ahead = self.under_way.fetch_add(1, Relaxed);
        let slot = QueueSlot(self.clone());
        if ahead >= self.threads as u64 + self.limits.max_queue {
            return Err(
                Code::Busy.error("the compute queue is full (--max-queue); try again shortly")
            );
        }
        Ok(slot)
    }

    pub(super) fn join_queue_even_if_full(self: &Arc<Self>) -> QueueSlot {
        self.under_way.fetch_add(1, Relaxed);
        QueueSlot(self.clone())
    }

    /// Helpers beyond a fair share would only take the cores from other jobs, and stretch
    /// everyone's slices.
    pub(super) fn threads_per_job(&self) -> usize {
        self.threads / self.running().max(1) as usize
    }

    pub(crate) fn running(&self) -> u64 {
        self.under_way.load(Relaxed).min(self.threads as u64)
    }

    pub(crate) fn queued(&self) -> u64 {
        self.under_way
            .load(Relaxed)
            .saturating_sub(self.threads as u64)
    }
}

pub(crate) fn shutting_down() -> Error {
    Code::Busy.error("the server is shutting down; try again shortly")
}
