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
        const CELLS_AT_ONCE: u64 = 64 * WORDS_AT_ONCE as u64;

        let mut pace = Pace::new(self.budget, 1 << 12);
        let mut state = self.seed;
        for words in self.words.chunks_mut(WORDS_AT_ONCE) {
            pace.spend(words.len())?;
            count_steps(64 * words.len());
            let drawn = V::enter(
                #[inline(always)]
                || draw(state, self.threshold),
            );
            words.copy_from_slice(&drawn[..words.len()]);
            state = state.wrapping_add(CELLS_AT_ONCE.wrapping_mul(INCREMENT));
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
            let draw = (mixed ^ mixed >> 31) >> 11;
            // The difference has its top bit set if it is negative.
            let alive = draw.wrapping_sub(threshold) & (1 << 63);
            *word = (*word >> 1) | alive;
        }
    }
    words
}
