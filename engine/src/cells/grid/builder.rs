//! Building a grid from a stream of cells, for readers that learn its size as they go.

use super::Grid;
use crate::bits::{low_bits, ones};
use crate::layers::layers_with;

/// Collects cells in reading order and makes a [`Grid`] of them with no copy.
#[derive(Clone, Debug, Default)]
pub struct GridBuilder {
    words: Vec<u64>,
    /// The cells that do not yet fill a word.
    partial: u64,
    len: usize,
    /// The higher [layers](crate::layers). Each has come as far as its last set bit.
    higher: Vec<Self>,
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

    /// Appends one cell.
    #[inline]
    pub fn push_state(&mut self, state: u8) {
        for layer in ones(layers_with(state) >> 1) {
            if self.higher.len() <= layer {
                self.higher.resize_with(layer + 1, Self::new);
            }
            self.higher[layer].pad_to(self.len);
            self.higher[layer].push(1, 1);
        }
        self.push((state != 0).into(), 1);
    }

    fn pad_to(&mut self, len: usize) {
        while self.len < len {
            self.push(0, (len - self.len).min(64));
        }
    }

    /// The bytes that the cells so far take.
    pub fn memory(&self) -> u64 {
        (self.len / 8 * (1 + self.higher.len())) as u64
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
        let finish_layer = |mut layer: Self| {
            layer.pad_to(self.len);
            layer.finish(width)
        };
        Grid {
            higher: self.higher.into_iter().map(finish_layer).collect(),
            ..Grid::from_words(width, height, self.words)
        }
    }
}
