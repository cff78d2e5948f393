//! A value together with the memory that was reserved for it. The two can't be parted, so the
//! reservation ends exactly when the value does.

use std::ops::{Deref, DerefMut};

use bytes::Bytes;
use life_engine::pages::{HUGE_PAGE, prefer_huge_pages};

use super::memory::Reservation;
use crate::error::Result;

/// A pool smaller than this can't spare the unused rest of a huge page.
const LEAST_POOL_FOR_HUGE_PAGES: u64 = 32 * HUGE_PAGE as u64;
/// A finished buffer with more room to spare than this is cut down.
const MOST_SPARE_BYTES: usize = 4096;

pub(crate) struct Held<T> {
    value: T,
    memory: Reservation,
}

impl Reservation {
    pub(crate) fn hold<T>(self, value: T) -> Held<T> {
        Held {
            value,
            memory: self,
        }
    }

    /// Holds a value in place of the reservation that it had.
    pub(crate) fn take_over<T>(self, held: Held<T>) -> Held<T> {
        self.hold(held.value)
    }
}

impl<T> Held<T> {
    /// Makes the value a part of another.
    pub(crate) fn map<U>(self, make: impl FnOnce(T) -> U) -> Held<U> {
        self.memory.hold(make(self.value))
    }

    pub(crate) fn try_map<U, E>(self, make: impl FnOnce(T) -> Result<U, E>) -> Result<Held<U>, E> {
        Ok(self.memory.hold(make(self.value)?))
    }

    /// Uses the value up. The reservation lasts until `consume` returns.
    pub(crate) fn consume<U>(self, consume: impl FnOnce(T) -> U) -> U {
        consume(self.value)
    }

    pub(crate) fn reservation(&self) -> &Reservation {
        &self.memory
    }

    /// For work that makes the value grow.
    pub(super) fn with_reservation(&mut self) -> (&mut T, &Reservation) {
        (&mut self.value, &self.memory)
    }
}

impl<T> Held<Vec<T>> {
    /// Admits and allocates room for `more` items, and a little ahead so that small additions
    /// seldom need to.
    #[inline]
    pub(crate) fn make_room(&mut self, more: usize) -> Result<()> {
        let needed = self.len().saturating_add(more);
        if needed <= self.capacity() {
            return Ok(());
        }

        let ahead = (self.len() / 16).max(256);
        let capacity = needed.saturating_add(ahead);
        self.memory
            .grow_to(capacity.saturating_mul(size_of::<T>()) as u64)?;
        self.value.reserve_exact(capacity - self.value.len());
        if more * size_of::<T>() >= 2 * HUGE_PAGE {
            prefer_huge_pages(&self.value);
        }
        Ok(())
    }
}

impl Held<Vec<u8>> {
    /// As `make_room`, for bytes that are said to come to `total`. Once many have come, all get
    /// their addresses at once, which lets them have huge pages. Only the pages that have been
    /// reached are resident, and admitted.
    pub(crate) fn make_room_towards(&mut self, more: usize, total: usize) -> Result<()> {
        let needed = self.len() + more;
        let many_have_come = (HUGE_PAGE / 2..=total).contains(&needed);
        if many_have_come && self.memory.pool_size() >= LEAST_POOL_FOR_HUGE_PAGES {
            self.memory.grow_to(total.min(needed + HUGE_PAGE) as u64)?;
            let to_come = total - self.len();
            if self.capacity() < total && self.try_reserve_exact(to_come).is_ok() {
                prefer_huge_pages(&self.value);
            }
        }
        self.make_room(more)
    }

    /// Bytes that keep the reservation until the last copy of them is dropped, however slowly they
    /// are sent.
    pub(crate) fn into_bytes(mut self) -> Bytes {
        if self.capacity() - self.len() > MOST_SPARE_BYTES {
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
