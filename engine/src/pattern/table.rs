//! The hash table that finds a node's id from its content.
//!
//! HashLife spends most of its time here, waiting for memory. A general table takes three dependent cache misses
//! to find a node; this takes two, and [`IdTable::guess`] lets a caller start several look-ups at once.

/// Open addressing with linear probing, at most half full.
#[derive(Clone)]
pub(super) struct IdTable {
    slots: Vec<Slot>,
    len: usize,
}

/// Id 0 marks a free slot. Keeping the hash spares a look at the node for a mismatch, and for growing.
#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    id: u32,
}

impl IdTable {
    /// The most bytes that an entry takes: in a table that has just doubled, beside the old one.
    pub(super) const ENTRY_BYTES: u64 = 6 * size_of::<Slot>() as u64;

    pub(super) fn with_room_for(entries: usize) -> Self {
        Self { slots: vec![Slot::default(); (2 * entries + 2).next_power_of_two()], len: 0 }
    }

    /// The id that most likely has `hash`, found with no branch to mispredict.
    #[inline]
    pub(super) fn guess(&self, hash: u32) -> u32 {
        let [first, second] = [0, 1].map(|step| self.slots[(hash as usize + step) & (self.slots.len() - 1)]);
        std::hint::select_unpredictable(first.hash == hash, first.id, second.id * u32::from(second.hash == hash))
    }

    /// The id with `hash` that `is_it` accepts; or else `new_id`, which is then added.
    #[inline]
    pub(super) fn find_or_add(&mut self, hash: u32, is_it: impl Fn(u32) -> bool, new_id: u32) -> u32 {
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        while self.slots[at].id != 0 {
            if self.slots[at].hash == hash && is_it(self.slots[at].id) {
                return self.slots[at].id;
            }
            at = (at + 1) & mask;
        }
        self.slots[at] = Slot { hash, id: new_id };
        self.len += 1;
        if 2 * self.len >= self.slots.len() {
            self.grow();
        }
        new_id
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_room_for(self.len));
        for slot in old.slots.into_iter().filter(|slot| slot.id != 0) {
            self.find_or_add(slot.hash, |_| false, slot.id);
        }
    }
}
