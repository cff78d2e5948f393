//! Running heavy work off the async threads: admission, fair turns, deadlines and cancellation.

mod job;
mod memory;
mod scheduler;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(crate) use job::{Job, shutting_down};
use memory::Pool;
pub(crate) use memory::Reservation;
use scheduler::Scheduler;
use tokio_util::sync::CancellationToken;

use crate::config::Limits;

/// Background work queues as if it had already computed this long: behind short requests, but not behind long ones.
const BACKGROUND_HANDICAP: Duration = Duration::from_millis(250);

/// A rough forecast of how long work will take, which decides whether it may run on an async thread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    nanoseconds: u64,
}

impl Effort {
    pub(crate) const UNKNOWN: Self = Self { nanoseconds: u64::MAX };

    /// Reading or writing that many bytes, or touching that many cells one by one.
    pub(crate) fn bytes(bytes: u64) -> Self {
        Self { nanoseconds: bytes.saturating_mul(2) }
    }

    /// The vector kernel's `generations` in all, each of that many `updates`, with `stops` to look at the cells.
    pub(crate) fn stepping(updates: u64, generations: u64, stops: u64) -> Self {
        // Moving the cells into the kernel's layout and out costs about as much as this many generations.
        const CONVERSION: u64 = 20;
        Self { nanoseconds: updates.saturating_mul(generations + CONVERSION * stops) / 32 }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self { nanoseconds: self.nanoseconds.saturating_add(other.nanoseconds) }
    }

    /// Whether handing the work to another thread would cost about as much as doing it.
    fn is_slight(self) -> bool {
        self.nanoseconds <= 200_000
    }
}

/// What one generation of a finite world costs, in cell updates. The kernel's rim is dear on a small or thin board.
pub(crate) fn updates_per_generation(width: u64, height: u64) -> u64 {
    width.max(height).saturating_add(128).saturating_mul(width.min(height).saturating_add(16))
}

pub(crate) struct Compute {
    threads: usize,
    limits: Limits,
    scheduler: Arc<Scheduler>,
    memory: Arc<Pool>,
    /// Jobs that are running or waiting for a turn.
    under_way: AtomicU64,
    cell_updates: AtomicU64,
    aborted: CancellationToken,
}

impl Compute {
    pub(crate) fn new(threads: usize, limits: Limits) -> Arc<Self> {
        Arc::new(Self {
            threads,
            limits,
            scheduler: Scheduler::new(threads),
            memory: Pool::new(limits.max_memory()),
            under_way: AtomicU64::new(0),
            cell_updates: AtomicU64::new(0),
            aborted: CancellationToken::new(),
        })
    }

    /// The account of one request.
    pub(crate) fn job(self: &Arc<Self>) -> Job {
        Job::new(self.clone(), None)
    }

    /// The account of work that nobody is waiting for.
    pub(crate) fn background_job(self: &Arc<Self>) -> Job {
        Job::new(self.clone(), Some(BACKGROUND_HANDICAP))
    }

    /// Stops all work, now and later.
    pub(crate) fn abort(&self) {
        self.aborted.cancel();
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn running(&self) -> u64 {
        self.under_way.load(Relaxed).min(self.threads as u64)
    }

    pub(crate) fn queued(&self) -> u64 {
        self.under_way.load(Relaxed).saturating_sub(self.threads as u64)
    }

    pub(crate) fn memory_used(&self) -> u64 {
        self.memory.used()
    }

    pub(crate) fn cell_updates(&self) -> u64 {
        self.cell_updates.load(Relaxed)
    }
}
