//! Drawing a soup's cells with SplitMix64, whose every draw can be had without those before it.

use crate::error::Result;
use crate::runtime::{Budget, Pace, count_steps};
use crate::vector::{Vector, VectorTask};

const INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;
/// So many words are filled together, one in each lane of a few vectors.
const WORDS_AT_ONCE: usize = 8;

/// Sets each bit of `words` whose draw, of 53 bits, is under `threshold`.
pub(super) struct Draw<'a> {
    pub(super) words: &'a mut [u64],
    pub(super) threshold: u64,
    pub(super) seed: u64,
    pub(super) budget: &'a dyn Budget,
}

impl VectorTask for Draw<'_> {
    type Output = Result<()>;

    fn run<V: Vector>(self) -> Result<()> {
        let (
            Self {
                words,
                threshold,
                seed,
                budget,
            },
            mut cell,
        ) = (self, 0u64);
        let mut pace = Pace::new(budget, 1 << 12);
        for some in words.chunks_mut(WORDS_AT_ONCE) {
            pace.spend(some.len())?;
            count_steps(64 * some.len());
            let drawn = V::enter(
                #[inline(always)]
                || draw(seed.wrapping_add(cell.wrapping_mul(INCREMENT)), threshold),
            );
            some.copy_from_slice(&drawn[..some.len()]);
            cell += 64 * WORDS_AT_ONCE as u64;
        }
        Ok(())
    }
}

#[inline(always)]
fn draw(state: u64, threshold: u64) -> [u64; WORDS_AT_ONCE] {
    let mut states: [u64; WORDS_AT_ONCE] =
        std::array::from_fn(|word| state.wrapping_add((64 * word as u64).wrapping_mul(INCREMENT)));
    let mut words = [0; WORDS_AT_ONCE];
    for _ in 0..64 {
        for (word, state) in words.iter_mut().zip(&mut states) {
            *state = state.wrapping_add(INCREMENT);
            let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            // The difference has its top bit set if it is negative.
            *word = *word >> 1 | ((mixed ^ mixed >> 31) >> 11).wrapping_sub(threshold) & 1 << 63;
        }
    }
    words
}
