//! Whether work is worth a compute thread.

use life_engine::Cost;

/// A rough forecast of how long work will take, which decides whether it may run on an async
/// thread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    nanoseconds: u64,
}

impl Effort {
    pub(crate) const UNKNOWN: Self = Self {
        nanoseconds: u64::MAX,
    };

    /// Reading or writing that many bytes, or touching that many cells one by one.
    pub(crate) fn bytes(bytes: u64) -> Self {
        Self {
            nanoseconds: bytes.saturating_mul(2),
        }
    }

    /// See [`Cost::of`].
    pub(crate) fn stepping(cost: Cost, generations: u64, advances: u64) -> Self {
        Self {
            nanoseconds: cost.of(generations, advances) / 32,
        }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            nanoseconds: self.nanoseconds.saturating_add(other.nanoseconds),
        }
    }

    /// Whether handing the work to another thread would cost about as much as doing it.
    pub(super) fn is_slight(self) -> bool {
        self.nanoseconds <= 200_000
    }
}
