//! A list of distinct items that threads can add to together, within the room that was made
//! beforehand.
//!
//! An item is written before its index is put in the table, and never changes, so whoever has an
//! index can read it.

use std::array::from_fn;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use foldhash::quality::RandomState;

use super::table::IdTable;
use crate::runtime::pages::prefer_huge_pages;
use crate::runtime::{Pace, count_steps};

/// A thread takes so many free places at a time.
const CLAIM: u32 = 256;

/// The free places that one thread has taken.
pub(super) type Claim = Range<u32>;

/// An item is `KEY` words that tell it from others, and then the rest of `WORDS`, which begin as 0
/// and may change. Item 0 is all 0. An unused one is in no table, and may hold the key of a thread
/// that lost a race.
pub(super) struct Store<const KEY: usize, const WORDS: usize> {
    items: Vec<[AtomicU64; WORDS]>,
    /// The places before this one have been claimed.
    claimed: AtomicU32,
    table: IdTable,
    hasher: RandomState,
}

impl<const KEY: usize, const WORDS: usize> Store<KEY, WORDS> {
    pub(super) const ITEM_BYTES: u64 = 8 * WORDS as u64 + IdTable::ENTRY_BYTES;

    pub(super) fn new() -> Self {
        Self {
            items: bytemuck::zeroed_vec(1),
            claimed: 1.into(),
            table: IdTable::with_room_for(1),
            hasher: RandomState::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    pub(super) fn memory(&self) -> u64 {
        self.items.len() as u64 * Self::ITEM_BYTES
    }

    #[inline]
    pub(super) fn words(&self, index: usize) -> &[AtomicU64; WORDS] {
        &self.items[index]
    }

    #[inline]
    pub(super) fn key(&self, index: usize) -> [u64; KEY] {
        count_steps(1);
        let words = self.words(index);
        from_fn(|word| words[word].load(Relaxed))
    }

    #[inline]
    fn hash(&self, key: &[u64; KEY]) -> u32 {
        count_steps(1);
        // A node's key hashes in a single multiplication.
        let hash = match key[..] {
            [low, high] => self
                .hasher
                .hash_one(u128::from(high) << 64 | u128::from(low)),
            _ => self.hasher.hash_one(key),
        };
        (hash >> 32) as u32
    }

    /// The index that `key` most likely has.
    #[inline]
    pub(super) fn guess(&self, key: &[u64; KEY]) -> u32 {
        self.table.guess(self.hash(key))
    }

    /// The index of the one item with `key`. None if it is new and there is no room.
    #[inline]
    pub(super) fn find_or_add(&self, key: &[u64; KEY], claim: &mut Claim) -> Option<u32> {
        // Comparing all words at once spares a branch for each.
        let is_key =
            |other: &[u64; KEY]| key.iter().zip(other).fold(0, |any, (a, b)| any | (a ^ b)) == 0;
        if is_key(&[0; KEY]) {
            return Some(0);
        }

        let has_key = |index: u32| is_key(&self.key(index as usize));
        let write_key = || {
            if claim.start == claim.end {
                *claim = self.claim()?;
            }
            for (word, &value) in self.words(claim.start as usize).iter().zip(key) {
                word.store(value, Relaxed);
            }
            Some(claim.start)
        };
        let index = self.table.find_or_add(self.hash(key), has_key, write_key)?;

        let was_added = claim.start == index && claim.start < claim.end;
        claim.start += u32::from(was_added);
        Some(index)
    }

    /// Takes the next free places, if there are any.
    fn claim(&self) -> Option<Claim> {
        let end_of = |start: u32| (start + CLAIM).min(self.items.len() as u32);
        let take = |start: u32| Some(end_of(start)).filter(|&end| end > start);
        let start = self.claimed.fetch_update(Relaxed, Relaxed, take).ok()?;
        Some(start..end_of(start))
    }

    /// Gives back what is left of a claim, if no later one lies beyond it. Otherwise it is garbage.
    pub(super) fn release(&self, claim: Claim) {
        let _ = self
            .claimed
            .compare_exchange(claim.end, claim.start, Relaxed, Relaxed);
    }

    /// As [`find_or_add`](Self::find_or_add), and makes room if need be.
    #[inline]
    pub(super) fn insert(&mut self, key: &[u64; KEY]) -> u32 {
        if *self.claimed.get_mut() as usize == self.items.len() {
            self.grow();
        }
        let next = *self.claimed.get_mut();
        let mut claim = next..next + 1;
        let index = self.find_or_add(key, &mut claim).expect("there is room");
        *self.claimed.get_mut() = claim.start;
        index
    }

    /// Whether it is full, or so nearly that threads would only get in each other's way.
    pub(super) fn is_full(&self) -> bool {
        self.items.len() - self.claimed.load(Relaxed) as usize <= self.items.len() / 128
    }

    /// It grows by an eighth and not by doubling, so that little memory is idle.
    pub(super) fn growth(&self) -> usize {
        self.items.len() / 8 + 8
    }

    #[cold]
    pub(super) fn grow(&mut self) {
        let len = self.items.len() + self.growth();
        self.items.reserve_exact(self.growth());
        prefer_huge_pages(&self.items);
        self.items
            .resize_with(len, || from_fn(|_| AtomicU64::new(0)));
        self.table.make_room_for(len);
    }

    /// Frees the table, which [`reindex`](Self::reindex) must make anew.
    pub(super) fn drop_table(&mut self) {
        self.table = IdTable::with_room_for(0);
    }

    /// Keeps the items at those indices, which rise, and closes the gaps.
    pub(super) fn compact(&mut self, marked: impl Iterator<Item = usize>) {
        let mut kept = 1;
        for old in marked {
            self.items.swap(kept, old);
            kept += 1;
        }
        self.items.truncate(kept);
        self.items.shrink_to_fit();
        self.claimed = (kept as u32).into();
    }

    pub(super) fn reindex(&mut self, pace: &mut Pace<'_>) {
        self.table = IdTable::with_room_for(self.items.len());
        for index in 1..self.items.len() {
            pace.pause();
            self.table.add(self.hash(&self.key(index)), index as u32);
        }
    }
}

impl<const KEY: usize, const WORDS: usize> Clone for Store<KEY, WORDS> {
    fn clone(&self) -> Self {
        let items = self
            .items
            .iter()
            .map(|words| from_fn(|word| words[word].load(Relaxed).into()))
            .collect();
        Self {
            items,
            claimed: self.claimed.load(Relaxed).into(),
            table: self.table.clone(),
            hasher: self.hasher.clone(),
        }
    }
}
