//! Building a grid from a stream of cells, for readers that learn its size as they go.

use super::Grid;
use crate::bits::low_bits;

/// Collects cells in reading order and makes a [`Grid`] of them with no copy.
#[derive(Clone, Debug, Default)]
pub struct GridBuilder {
    words: Vec<u64>,
    /// The cells that do not yet fill a word.
    partial: u64,
    len: usize,
}

impl GridBuilder {
    /// A builder with no cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends `count` cells, at most 64, from `word`, the first in the lowest bit.
    #[inline]
    pub fn push(&mut self, word: u64, count: usize) {
        assert!(count <= 64, "a word holds 64 cells");
        let used = self.len % 64;
        let pair = u128::from(word & low_bits(count)) << used;
        self.partial |= pair as u64;
        self.len += count;
        if used + count >= 64 {
            self.words.push(self.partial);
            self.partial = (pair >> 64) as u64;
        }
    }

    /// The number of cells so far.
    pub fn cells(&self) -> usize {
        self.len
    }

    /// Cuts the cells into rows of `width`, filling the last row with dead cells.
    pub fn finish(mut self, width: usize) -> Grid {
        if width == 0 {
            return Grid::new(0, 0);
        }
        let height = self.len.div_ceil(width);
        self.words.push(self.partial);
        self.words.resize(width * height / 64 + 2, 0);
        self.words.shrink_to_fit();
        Grid::from_words(width, height, self.words)
    }
}
