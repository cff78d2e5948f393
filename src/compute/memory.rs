//! The memory of all work at once, admitted as a total before it is allocated.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytes::Bytes;

use crate::config::ByteSize;
use crate::error::{Code, Result};

/// Reservations up to this size may use the last sixteenth of the pool, so that large jobs can't shut them out.
const SMALL: u64 = 256 << 10;

pub(super) struct Pool {
    total: u64,
    used: AtomicU64,
}

impl Pool {
    pub(super) fn new(total: u64) -> Arc<Self> {
        Arc::new(Self { total, used: AtomicU64::new(0) })
    }

    pub(super) fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }
}

/// A share of the pool, given back when dropped. It never waits: waiting while holding a share could deadlock.
pub(crate) struct Reservation {
    pool: Arc<Pool>,
    /// What the request that this belongs to holds in all its reservations.
    request: Arc<AtomicU64>,
    bytes: u64,
}

impl Reservation {
    pub(super) fn new(pool: Arc<Pool>, request: Arc<AtomicU64>) -> Self {
        Self { pool, request, bytes: 0 }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn grow_to(&mut self, bytes: u64) -> Result<()> {
        let Some(more) = bytes.checked_sub(self.bytes).filter(|&more| more > 0) else { return Ok(()) };
        let (total, own) = (self.pool.total, self.request.load(Relaxed).saturating_add(more));
        let ceiling = if own <= SMALL { total } else { total - total / 16 };
        if own > ceiling {
            let detail =
                format!("this request needs more than the server's {} of memory (--max-memory)", ByteSize(total));
            return Err(Code::LimitExceeded.error(detail));
        }
        let taken =
            self.pool.used.fetch_update(Relaxed, Relaxed, |used| Some(used + more).filter(|&sum| sum <= ceiling));
        taken.map_err(|_| Code::Busy.error("other requests are using the server's memory; try again shortly"))?;
        self.request.fetch_add(more, Relaxed);
        self.bytes = bytes;
        Ok(())
    }

    pub(crate) fn shrink_to(&mut self, bytes: u64) {
        let less = self.bytes.saturating_sub(bytes);
        self.pool.used.fetch_sub(less, Relaxed);
        self.request.fetch_sub(less, Relaxed);
        self.bytes -= less;
    }

    /// Bytes that keep this reservation until the last copy of them is dropped, however slowly they are sent.
    pub(crate) fn cover(mut self, data: Vec<u8>) -> Bytes {
        struct Covered {
            data: Vec<u8>,
            _reservation: Reservation,
        }

        impl AsRef<[u8]> for Covered {
            fn as_ref(&self) -> &[u8] {
                &self.data
            }
        }

        self.shrink_to(data.capacity() as u64);
        Bytes::from_owner(Covered { data, _reservation: self })
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
