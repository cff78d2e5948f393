//! Whether work is worth a compute thread. Handing it over takes time too, so slight work runs
//! where it is.

use life_engine::Cost;

const NANOSECONDS_PER_BYTE: u64 = 2;
/// What the kernel computes in a nanosecond, in units of [`Cost`], on a slow CPU.
const COST_PER_NANOSECOND: u64 = 32;
/// Work of up to this length costs about as much as handing it to another thread.
const SLIGHT_NANOSECONDS: u64 = 200_000;

/// A rough forecast of how long work will take, which decides whether it may run on an async
/// thread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    nanoseconds: u64,
}

impl Effort {
    pub(crate) const NONE: Self = Self { nanoseconds: 0 };
    pub(crate) const UNKNOWN: Self = Self {
        nanoseconds: u64::MAX,
    };

    /// Reading or writing that many bytes, or touching that many cells one by one.
    pub(crate) fn bytes(bytes: u64) -> Self {
        Self {
            nanoseconds: bytes.saturating_mul(NANOSECONDS_PER_BYTE),
        }
    }

    /// See [`Cost::of`].
    pub(crate) fn stepping(cost: Cost, generations: u64, advances: u64) -> Self {
        Self {
            nanoseconds: cost.of(generations, advances) / COST_PER_NANOSECOND,
        }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            nanoseconds: self.nanoseconds.saturating_add(other.nanoseconds),
        }
    }

    pub(super) fn is_slight(self) -> bool {
        self.nanoseconds <= SLIGHT_NANOSECONDS
    }
}
