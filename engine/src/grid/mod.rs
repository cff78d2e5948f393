//! A finite rectangle of cells, one bit each.

mod builder;

use std::fmt;

pub use builder::GridBuilder;

use crate::bits::{low_bits, ones};
use crate::geometry::Rect;
use crate::vector::{Vector, Words, transpose};

/// A finite rectangle of cells, with (0, 0) at its top left.
///
/// It takes one bit a cell whatever its shape. A grid with no columns has no rows, and the reverse.
/// It displays as rows of `.` and `O`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    /// The rows end to end with no padding, the first cell in the lowest bit. Spare bits are zero, and there is
    /// always a spare word, so that 64 cells can be read from anywhere without a branch.
    words: Vec<u64>,
}

impl Grid {
    /// A grid of dead cells.
    ///
    /// # Panics
    ///
    /// If the number of cells overflows `usize`.
    pub fn new(width: usize, height: usize) -> Self {
        let cells = width.checked_mul(height).expect("a grid's cells are counted by a usize");
        Self::from_words(width, height, vec![0; cells / 64 + 2])
    }

    fn from_words(width: usize, height: usize, words: Vec<u64>) -> Self {
        let (width, height) = if width == 0 || height == 0 { (0, 0) } else { (width, height) };
        Self { width, height, words }
    }

    /// The grid in which (x, y) is alive when `alive(x, y)` says so. It is called row by row.
    pub fn from_fn(width: usize, height: usize, mut alive: impl FnMut(usize, usize) -> bool) -> Self {
        let mut grid = Self::new(width, height);
        for y in 0..grid.height {
            for left in (0..width).step_by(64) {
                let count = (width - left).min(64);
                let word = (0..count).fold(0, |word, bit| word | u64::from(alive(left + bit, y)) << bit);
                grid.add_word(left, y, word);
            }
        }
        grid
    }

    /// A reproducible soup: SplitMix64 started at `seed` makes one draw a cell, row by row, and the cell is alive
    /// when `(draw >> 11) / 2^53 < density`.
    pub fn random(width: usize, height: usize, density: f64, seed: u64) -> Self {
        let threshold = (density * (1u64 << 53) as f64).ceil() as u64;
        let mut state = seed;
        Self::from_fn(width, height, |_, _| {
            state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            (mixed ^ mixed >> 31) >> 11 < threshold
        })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The rectangle that the grid covers.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as u64, self.height as u64)
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Whether (x, y) is alive. Cells outside the grid are dead.
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.word(x, y) & 1 == 1
    }

    /// Makes (x, y) alive or dead.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        assert!(x < self.width && y < self.height, "({x}, {y}) is outside the grid");
        let at = y * self.width + x;
        let word = &mut self.words[at / 64];
        *word = *word & !(1 << (at % 64)) | u64::from(alive) << (at % 64);
    }

    /// The 64 cells from (x, y) rightward, the first in the lowest bit. Cells outside the grid are dead.
    #[inline]
    pub fn word(&self, x: usize, y: usize) -> u64 {
        if x >= self.width || y >= self.height {
            return 0;
        }
        let at = y * self.width + x;
        let pair = u128::from(self.words[at / 64 + 1]) << 64 | u128::from(self.words[at / 64]);
        (pair >> (at % 64)) as u64 & low_bits(self.width - x)
    }

    /// Brings to life the cells from (x, y) rightward whose bits are set in `word`, the first in the lowest bit.
    /// Cells outside the grid are ignored.
    #[inline]
    pub fn add_word(&mut self, x: usize, y: usize, word: u64) {
        if x >= self.width || y >= self.height {
            return;
        }
        let at = y * self.width + x;
        let pair = u128::from(word & low_bits(self.width - x)) << (at % 64);
        self.words[at / 64] |= pair as u64;
        self.words[at / 64 + 1] |= (pair >> 64) as u64;
    }

    /// The live cells as (x, y), row by row.
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let positions = self.words.iter().enumerate().flat_map(|(i, &word)| ones(word).map(move |bit| i * 64 + bit));
        positions.map(|at| (at % self.width, at / self.width))
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    pub(crate) fn memory(&self) -> u64 {
        size_of_val(&self.words[..]) as u64
    }

    /// The grid mirrored in its diagonal.
    pub(crate) fn transposed(&self) -> Self {
        let mut mirrored = Self::new(self.height, self.width);
        for top in (0..self.height).step_by(64) {
            for left in (0..self.width).step_by(64) {
                let mut block = std::array::from_fn(|row| Words::<1>::splat(self.word(left, top + row)));
                transpose(&mut block);
                for (column, word) in block.iter().enumerate() {
                    mirrored.add_word(top, left + column, word.lane(0));
                }
            }
        }
        mirrored
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.height).try_for_each(|y| {
            (0..self.width).try_for_each(|x| f.write_str(if self.get(x, y) { "O" } else { "." }))?;
            f.write_str("\n")
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}×{}\n{self}", self.width, self.height)
    }
}
