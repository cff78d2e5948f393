//! The hash table that finds a node's id from its content. Threads can add to it together, but it
//! grows only when it is not shared.
//!
//! HashLife spends most of its time here, waiting for memory. A general table takes three dependent
//! cache misses to find a node; this takes two, and [`IdTable::guess`] lets a caller start several
//! look-ups at once.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use crate::runtime::pages::{HUGE_PAGE, prefer_huge_pages};

/// Open addressing with linear probing, little more than half full. A slot has a hash above an id,
/// and is 0 if it is free. Keeping the hash spares a look at the node for a mismatch, and for
/// growing.
pub(super) struct IdTable(Vec<AtomicU64>);

fn slots_for(entries: usize) -> usize {
    (entries * 16 / 9 + 2).next_power_of_two()
}

impl IdTable {
    /// The most bytes that an entry takes: in a table that has just doubled, beside the old one.
    pub(super) const ENTRY_BYTES: u64 = 3 * 16 * size_of::<u64>() as u64 / 9 + 1;

    pub(super) fn with_room_for(entries: usize) -> Self {
        let slots = bytemuck::zeroed_vec(slots_for(entries));
        prefer_huge_pages(&slots);
        Self(slots)
    }

    /// The id that most likely has `hash`, found with no branch to mispredict.
    #[inline]
    pub(super) fn guess(&self, hash: u32) -> u32 {
        let id_at = |step: usize| {
            let slot = self.0[(hash as usize + step) & (self.0.len() - 1)].load(Acquire);
            std::hint::select_unpredictable((slot >> 32) as u32 == hash, slot as u32, 0)
        };
        id_at(0).max(id_at(1))
    }

    /// The id with `hash` that `is_it` accepts; or else the one that `make` gives, which is then
    /// added. `make` is called again if another thread takes the slot.
    #[inline]
    pub(super) fn find_or_add(
        &self,
        hash: u32,
        is_it: impl Fn(u32) -> bool,
        mut make: impl FnMut() -> Option<u32>,
    ) -> Option<u32> {
        let mut at = hash as usize;
        loop {
            let place = &self.0[at & (self.0.len() - 1)];
            match place.load(Acquire) {
                0 => {
                    let id = make()?;
                    if place
                        .compare_exchange(0, u64::from(hash) << 32 | u64::from(id), AcqRel, Relaxed)
                        .is_ok()
                    {
                        return Some(id);
                    }
                }
                slot if (slot >> 32) as u32 == hash && is_it(slot as u32) => {
                    return Some(slot as u32);
                }
                _ => at += 1,
            }
        }
    }

    /// Adds an id that is not there yet.
    pub(super) fn add(&mut self, hash: u32, id: u32) {
        let mask = self.0.len() - 1;
        let mut at = hash as usize;
        while *self.0[at & mask].get_mut() != 0 {
            at += 1;
        }
        *self.0[at & mask].get_mut() = u64::from(hash) << 32 | u64::from(id);
    }

    pub(super) fn make_room_for(&mut self, entries: usize) {
        if slots_for(entries) <= self.0.len() {
            return;
        }
        let Self(mut old) = std::mem::replace(self, Self::with_room_for(entries));

        // The old one is given back piece by piece, about as fast as the new one's pages come into
        // use.
        while !old.is_empty() {
            let piece = old.len().saturating_sub(HUGE_PAGE / size_of::<u64>())..;
            for slot in old.drain(piece).map(AtomicU64::into_inner) {
                if slot != 0 {
                    self.add((slot >> 32) as u32, slot as u32);
                }
            }
            old.shrink_to_fit();
        }
    }
}

impl Clone for IdTable {
    fn clone(&self) -> Self {
        Self(
            self.0
                .iter()
                .map(|slot| slot.load(Relaxed).into())
                .collect(),
        )
    }
}
