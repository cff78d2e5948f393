//! Which bands of which strips are awake, and the windows that cover them.

use crate::bits::{low_bits, ones};

pub(super) const STRIPS: usize = 56;
pub(super) const BANDS: usize = 320;
/// The bands that a window computes. It reads one more above, and one below.
pub(super) const WINDOW_BANDS: usize = 6;
/// With a spare one for what spills past the last band.
const WORDS: usize = BANDS / 64 + 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    pub(super) strip: usize,
    /// The first that it computes.
    pub(super) band: usize,
}

pub(super) struct Flags {
    /// For each 64 bands and each strip, a bit a band.
    bands: [[u64; STRIPS]; WORDS],
    /// For each 64 bands, a bit for each strip that may have one of them awake.
    strips: [u64; WORDS],
}

impl Flags {
    pub(super) const NONE: Self = Self {
        bands: [[0; STRIPS]; WORDS],
        strips: [0; WORDS],
    };

    /// Wakes some bands from `band` on, in each of the strips from `strip` on.
    #[inline(always)]
    pub(super) fn wake<const N: usize>(&mut self, strip: usize, band: usize, bands: [u8; N]) {
        let word = band / 64;
        let shift = band % 64;
        self.wake_in_word(word, strip, bands.map(|bands| u64::from(bands) << shift));
        let spills_over = shift + u8::BITS as usize > 64;
        if spills_over {
            self.wake_in_word(
                word + 1,
                strip,
                bands.map(|bands| u64::from(bands) >> (64 - shift)),
            );
        }
    }

    #[inline(always)]
    fn wake_in_word<const N: usize>(&mut self, word: usize, strip: usize, bands: [u64; N]) {
        let mut strips = 0;
        for (index, (flags, bands)) in self.bands[word][strip..][..N]
            .iter_mut()
            .zip(bands)
            .enumerate()
        {
            *flags |= bands;
            strips |= u64::from(bands != 0) << index;
        }
        self.strips[word] |= strips << strip;
    }

    /// Puts all to sleep, and calls `cover` with windows that hold those that were awake.
    #[inline]
    pub(super) fn take(&mut self, mut cover: impl FnMut(Window)) {
        for word in 0..WORDS - 1 {
            for strip in ones(std::mem::take(&mut self.strips[word])) {
                let mut rest = std::mem::take(&mut self.bands[word][strip]);
                while rest != 0 {
                    let first = rest.trailing_zeros() as usize;
                    cover(Window {
                        strip,
                        band: 64 * word + first,
                    });
                    // The window covers the next bands too, some of which may be in the next word.
                    rest &= !(low_bits(WINDOW_BANDS) << first);
                    self.bands[word + 1][strip] &= !(low_bits(WINDOW_BANDS) >> 1 >> (63 - first));
                }
            }
        }
    }
}
