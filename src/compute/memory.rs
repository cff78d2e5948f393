//! The memory of all work at once, admitted as a total before it is allocated.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytes::Bytes;
use life_engine::pages::{HUGE_PAGE, prefer_huge_pages};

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

    pub(crate) fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }
}

/// What one job holds in all its reservations.
pub(crate) struct Account(Arc<Balance>);

struct Balance {
    pool: Arc<Pool>,
    all: AtomicU64,
    working: AtomicU64,
}

impl Account {
    pub(super) fn new(pool: Arc<Pool>) -> Self {
        Self(Arc::new(Balance {
            pool,
            all: AtomicU64::new(0),
            working: AtomicU64::new(0),
        }))
    }

    /// Working memory, which `--max-request-memory` bounds.
    pub(crate) fn work(&self, bytes: u64) -> Result<Reservation> {
        self.reserve(bytes, true)
    }

    /// Memory for a body or an answer, which have limits of their own.
    pub(crate) fn buffer(&self, bytes: u64) -> Result<Reservation> {
        self.reserve(bytes, false)
    }

    fn reserve(&self, bytes: u64, is_working: bool) -> Result<Reservation> {
        let reservation = Reservation {
            balance: self.0.clone(),
            is_working,
            bytes: AtomicU64::new(0),
        };
        reservation.grow_to(bytes).map(|()| reservation)
    }
}

/// A share of the pool, given back when dropped. It never waits: waiting while holding a share
/// could deadlock.
#[must_use]
pub(crate) struct Reservation {
    balance: Arc<Balance>,
    is_working: bool,
    bytes: AtomicU64,
}

impl Reservation {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    pub(crate) fn grow_to(&self, bytes: u64) -> Result<()> {
        let Some(more) = bytes.checked_sub(self.bytes()).filter(|&more| more > 0) else {
            return Ok(());
        };
        let Balance { pool, all, working } = &*self.balance;
        let (own, needed) = (
            all.load(Relaxed).saturating_add(more),
            working.load(Relaxed).saturating_add(more),
        );
        if self.is_working && needed > pool.working_limit.0 {
            let (detail, limit) = (
                format!("the work needs at least {} of memory", ByteSize(needed)),
                pool.working_limit,
            );
            return Err(Code::LimitExceeded.error(format!(
                "{detail}, and the limit is {limit} (--max-request-memory)"
            )));
        }
        let ceiling = if own <= SMALL {
            pool.total
        } else {
            pool.total - pool.total / 16
        };
        if own > ceiling {
            let detail = format!(
                "this request needs more than the server's {} of memory",
                ByteSize(pool.total)
            );
            return Err(Code::LimitExceeded.error(format!("{detail} (--max-memory)")));
        }
        let taken = pool.used.fetch_update(Relaxed, Relaxed, |used| {
            Some(used + more).filter(|&sum| sum <= ceiling)
        });
        taken.map_err(|_| {
            Code::Busy.error("other requests are using the server's memory; try again shortly")
        })?;
        self.counters()
            .for_each(|counter| _ = counter.fetch_add(more, Relaxed));
        Ok(())
    }

    pub(crate) fn shrink_to(&self, bytes: u64) {
        let less = self.bytes().saturating_sub(bytes);
        self.counters()
            .chain([&self.balance.pool.used])
            .for_each(|counter| _ = counter.fetch_sub(less, Relaxed));
    }

    fn counters(&self) -> impl Iterator<Item = &AtomicU64> {
        [&self.bytes, &self.balance.all]
            .into_iter()
            .chain(self.is_working.then_some(&self.balance.working))
    }

    pub(crate) fn hold<T>(self, value: T) -> Held<T> {
        Held {
            value,
            memory: self,
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

/// A value, and the reservation that lasts as long as it does.
pub(crate) struct Held<T> {
    pub(crate) value: T,
    pub(crate) memory: Reservation,
}

impl<T> Held<T> {
    /// Makes the value a part of another.
    pub(crate) fn map<U>(self, make: impl FnOnce(T) -> U) -> Held<U> {
        self.memory.hold(make(self.value))
    }

    pub(crate) fn try_map<U, E>(self, make: impl FnOnce(T) -> Result<U, E>) -> Result<Held<U>, E> {
        Ok(self.memory.hold(make(self.value)?))
    }
}

impl<T> Held<Vec<T>> {
    /// Admits and allocates room for `more` items, and a little ahead so that small additions
    /// seldom need to.
    #[inline]
    pub(crate) fn make_room(&mut self, more: usize) -> Result<()> {
        let len = self.len().saturating_add(more);
        if len > self.capacity() {
            let capacity = len.saturating_add((self.len() / 16).max(256));
            self.memory
                .grow_to(capacity.saturating_mul(size_of::<T>()) as u64)?;
            self.value.reserve_exact(capacity - self.value.len());
            if more * size_of::<T>() >= 2 * HUGE_PAGE {
                prefer_huge_pages(&self.value);
            }
        }
        Ok(())
    }
}

impl Held<Vec<u8>> {
    /// As `make_room`, for bytes that are said to come to `total`. Once many have come, all get
    /// their addresses at once, which lets them have huge pages. Only the pages that have been
    /// reached are resident, and admitted.
    pub(crate) fn make_room_towards(&mut self, more: usize, total: usize) -> Result<()> {
        let (had, len) = (self.len(), self.len() + more);
        // A small pool can't spare the rest of a huge page.
        if !(HUGE_PAGE / 2..=total).contains(&len)
            || self.memory.balance.pool.total < 32 * HUGE_PAGE as u64
        {
            return self.make_room(more);
        }
        self.memory.grow_to(total.min(len + HUGE_PAGE) as u64)?;
        if self.capacity() < total && self.try_reserve_exact(total - had).is_ok() {
            prefer_huge_pages(&self.value);
        }
        self.make_room(more)
    }

    /// Bytes that keep the reservation until the last copy of them is dropped, however slowly they
    /// are sent.
    pub(crate) fn into_bytes(mut self) -> Bytes {
        if self.capacity() - self.len() > 4096 {
            self.shrink_to_fit();
        }
        self.memory.shrink_to(self.capacity() as u64);
        Bytes::from_owner(self)
    }
}

impl AsRef<[u8]> for Held<Vec<u8>> {
    fn as_ref(&self) -> &[u8] {
        &self.value
    }
}

impl<T> Deref for Held<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Held<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
