//! Counting the set bits of many vectors, lane by lane.

use super::Vector;
use super::circuit::add;

/// Harley and Seal's method: vectors are added up bit by bit, and only one in eight has its bits
/// counted.
pub(crate) struct BitCounter<V> {
    /// What is worth 1, 2 and 4, and has not been counted.
    uncounted: [V; 3],
    counts: V,
}

/// Adds two vectors to `sum`, and returns what carries over.
#[inline(always)]
fn carry<V: Vector>(sum: &mut V, a: V, b: V) -> V {
    let total = add(a, b, *sum);
    *sum = total.ones;
    total.twos
}

impl<V: Vector> BitCounter<V> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self {
            uncounted: [V::splat(0); 3],
            counts: V::splat(0),
        }
    }

    /// Takes the bits of `vectors` that are in `mask`.
    #[inline(always)]
    pub(crate) fn add(&mut self, vectors: &[V], mask: V) {
        let (eights, rest) = vectors.as_chunks();
        for &[a, b, c, d, e, f, g, h] in eights {
            let [ones, twos, fours] = &mut self.uncounted;
            let ab = carry(ones, a & mask, b & mask);
            let cd = carry(ones, c & mask, d & mask);
            let ef = carry(ones, e & mask, f & mask);
            let gh = carry(ones, g & mask, h & mask);
            let first = carry(twos, ab, cd);
            let second = carry(twos, ef, gh);
            let eight = carry(fours, first, second);
            self.count(eight, 3);
        }
        for &vector in rest {
            self.count(vector & mask, 0);
        }
    }

    #[inline(always)]
    fn count(&mut self, vector: V, log_worth: usize) {
        self.counts = V::from_fn(|lane| {
            self.counts.lane(lane) + (u64::from(vector.lane(lane).count_ones()) << log_worth)
        });
    }

    /// The count of each lane.
    #[inline(always)]
    pub(crate) fn finish(mut self) -> V {
        for log_worth in 0..3 {
            self.count(self.uncounted[log_worth], log_worth);
        }
        self.counts
    }
}
