//! The memory of all work at once. A job reserves its share of one pool before it allocates, and is
//! refused if there is none.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::clients::Share;
use crate::config::ByteSize;
use crate::error::{Code, Result};

/// Requests of up to this size may use the last sixteenth of the pool, so that large ones can't
/// shut them out.
const SMALL: u64 = 256 << 10;

pub(crate) struct Pool {
    total: u64,
    working_limit: ByteSize,
    used: AtomicU64,
}

impl Pool {
    pub(super) fn new(total: u64, working_limit: ByteSize) -> Arc<Self> {
        Arc::new(Self {
            total,
            working_limit,
            used: AtomicU64::new(0),
        })
    }

    /// How full the pool may be made by a job that then holds `own` bytes.
    fn ceiling_for(&self, own: u64) -> u64 {
        if own <= SMALL {
            self.total
        } else {
            self.total - self.total / 16
        }
    }

    pub(crate) fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }
}

/// What one job holds in all its reservations.
pub(crate) struct Account(Arc<Balance>);

struct Balance {
    pool: Arc<Pool>,
    share: Option<Arc<Share>>,
    all: AtomicU64,
    working: AtomicU64,
}

impl Balance {
    fn release_share(&self, bytes: u64) {
        if let Some(share) = &self.share {
            share.release_memory(bytes);
        }
    }
}

impl Account {
    pub(super) fn new(pool: Arc<Pool>, share: Option<Arc<Share>>) -> Self {
        Self(Arc::new(Balance {
            pool,
            share,
            all: AtomicU64::new(0),
            working: AtomicU64::new(0),
        }))
    }

    /// Working memory, which `--max-request-memory` bounds.
    pub(crate) fn work(&self, bytes: u64) -> Result<Reservation> {
        self.reserve(bytes, Use::Work)
    }

    /// The most working memory that the job could have, if it were alone.
    pub(crate) fn most_work(&self) -> u64 {
        let Balance { pool, share, .. } = &*self.0;
        let of_client = share.as_ref().map_or(u64::MAX, |share| share.most_memory);
        of_client.min(pool.total).min(pool.working_limit.0)
    }

    /// Memory for a body or an answer, which have limits of their own.
    pub(crate) fn buffer(&self, bytes: u64) -> Result<Reservation> {
        self.reserve(bytes, Use::Buffer)
    }

    fn reserve(&self, bytes: u64, purpose: Use) -> Result<Reservation> {
        let reservation = Reservation {
            balance: self.0.clone(),
            purpose,
            bytes: AtomicU64::new(0),
        };
        reservation.grow_to(bytes)?;
        Ok(reservation)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Work,
    Buffer,
}

/// A share of the pool, given back when dropped. It never waits: waiting while holding a share
/// could deadlock.
#[must_use]
pub(crate) struct Reservation {
    balance: Arc<Balance>,
    purpose: Use,
    bytes: AtomicU64,
}

impl Reservation {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    pub(crate) fn grow_to(&self, bytes: u64) -> Result<()> {
        let more = bytes.saturating_sub(self.bytes());
        if more == 0 {
            return Ok(());
        }
        let Balance {
            pool,
            share,
            all,
            working,
        } = &*self.balance;

        let working = ByteSize(working.load(Relaxed).saturating_add(more));
        let limit = pool.working_limit;
        if self.purpose == Use::Work && working > limit {
            return Err(Code::LimitExceeded.error(format!(
                "the work needs at least {working} of memory, and the limit is {limit} \
                 (--max-request-memory)"
            )));
        }

        let own = all.load(Relaxed).saturating_add(more);
        let ceiling = pool.ceiling_for(own);
        if own > ceiling {
            let total = ByteSize(pool.total);
            return Err(Code::LimitExceeded.error(format!(
                "this request needs more than the server's {total} of memory (--max-memory)"
            )));
        }

        if let Some(share) = share {
            share.take_memory(more, own)?;
        }
        let take = |used: u64| (used + more <= ceiling).then_some(used + more);
        if pool.used.fetch_update(Relaxed, Relaxed, take).is_err() {
            self.balance.release_share(more);
            return Err(
                Code::Busy.error("other requests are using the server's memory; try again shortly")
            );
        }
        for counter in self.counters() {
            counter.fetch_add(more, Relaxed);
        }
        Ok(())
    }

    pub(crate) fn shrink_to(&self, bytes: u64) {
        let less = self.bytes().saturating_sub(bytes);
        for counter in self.counters() {
            counter.fetch_sub(less, Relaxed);
        }
        self.balance.pool.used.fetch_sub(less, Relaxed);
        self.balance.release_share(less);
    }

    pub(super) fn pool_size(&self) -> u64 {
        self.balance.pool.total
    }

    /// The job's counts that these bytes are part of.
    fn counters(&self) -> impl Iterator<Item = &AtomicU64> {
        let working = (self.purpose == Use::Work).then_some(&self.balance.working);
        [&self.bytes, &self.balance.all].into_iter().chain(working)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
