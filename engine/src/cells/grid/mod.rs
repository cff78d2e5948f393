//! A finite rectangle of cells, as one stream of bits with no padding between its rows.

mod builder;
mod random;
mod states;

use std::fmt;

pub use builder::GridBuilder;
use random::Draw;

use crate::bits::{add_bits, bits_at, low_bits, ones, pack_flags};
use crate::error::Result;
use crate::geometry::Rect;
use crate::runtime::{Budget, Pace, count_steps, unlimited};
use crate::vector::Backend;

/// A finite rectangle of cells, with (0, 0) at its top left.
///
/// It takes one bit a cell whatever its shape. A grid with no columns has no rows, and the reverse.
/// It displays as rows of `.` and `O`.
///
/// Cells may also be given [states](Self::set_state), which take more bits. A cell is then alive
/// if its state is not 0.
#[derive(Clone)]
pub struct Grid {
    width: usize,
    height: usize,
    /// The rows end to end with no padding, the first cell in the lowest bit. Spare bits are zero,
    /// and there is always a spare word, so that 64 cells can be read from anywhere without a
    /// branch.
    words: Vec<u64>,
    /// The higher [layers](crate::layers). They have none of their own.
    higher: Vec<Self>,
}

impl Grid {
    /// A grid of dead cells.
    ///
    /// # Panics
    ///
    /// If the number of cells overflows `usize`.
    pub fn new(width: usize, height: usize) -> Self {
        let cells = width
            .checked_mul(height)
            .expect("a grid's cells are counted by a usize");
        Self::from_words(width, height, vec![0; cells / 64 + 2])
    }

    fn from_words(width: usize, height: usize, words: Vec<u64>) -> Self {
        let (width, height) = if width == 0 || height == 0 {
            (0, 0)
        } else {
            (width, height)
        };
        Self {
            width,
            height,
            words,
            higher: Vec::new(),
        }
    }

    /// The grid in which (x, y) is alive when `alive(x, y)` says so. It is called row by row.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut alive: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut cells = (0..height)
            .flat_map(|y| (0..width).map(move |x| (x, y)))
            .map(|(x, y)| alive(x, y));
        unlimited(|budget| Self::from_cells(width, height, budget, |_| cells.next() == Some(true)))
    }

    /// As [`from_fn`](Self::from_fn), for cells that are numbered row by row.
    pub(crate) fn from_cells(
        width: usize,
        height: usize,
        budget: &dyn Budget,
        mut alive: impl FnMut(usize) -> bool,
    ) -> Result<Self> {
        let mut grid = Self::new(width, height);
        let mut pace = Pace::new(budget, 1 << 12);
        for (first, word) in (0..width * height).step_by(64).zip(&mut grid.words) {
            pace.spend(1)?;
            count_steps(64);
            let mut flags = [0; 64];
            for (offset, flag) in flags.iter_mut().enumerate().take(width * height - first) {
                *flag = alive(first + offset).into();
            }
            *word = pack_flags(&flags);
        }
        Ok(grid)
    }

    /// A reproducible soup: SplitMix64 started at `seed` makes one draw a cell, row by row, and the
    /// cell is alive when `(draw >> 11) / 2^53 < density`.
    pub fn random(width: usize, height: usize, density: f64, seed: u64) -> Self {
        unlimited(|budget| Self::random_within(width, height, density, seed, budget))
    }

    /// [`random`](Self::random), unless `budget` stops it.
    pub fn random_within(
        width: usize,
        height: usize,
        density: f64,
        seed: u64,
        budget: &dyn Budget,
    ) -> Result<Self> {
        let mut grid = Self::new(width, height);
        // A draw has 53 bits, as many as a float.
        let threshold = ((density * (1u64 << 53) as f64).ceil() as u64).min(1 << 53);
        let cells = grid.width * grid.height;
        Backend::detect().dispatch(Draw {
            words: &mut grid.words[..cells.div_ceil(64)],
            threshold,
            seed,
            budget,
        })?;
        grid.words[cells / 64] &= low_bits(cells % 64);
        Ok(grid)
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
        self.words
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum()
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
        assert!(
            x < self.width && y < self.height,
            "({x}, {y}) is outside the grid"
        );
        let at = y * self.width + x;
        let word = &mut self.words[at / 64];
        *word = *word & !(1 << (at % 64)) | u64::from(alive) << (at % 64);
        for layer in &mut self.higher {
            layer.set(x, y, false);
        }
    }

    /// The 64 cells from (x, y) rightward, the first in the lowest bit. Cells outside the grid are
    /// dead.
    #[inline]
    pub fn word(&self, x: usize, y: usize) -> u64 {
        if x >= self.width || y >= self.height {
            return 0;
        }
        bits_at(&self.words, y * self.width + x) & low_bits(self.width - x)
    }

    /// Brings to life the cells from (x, y) rightward whose bits are set in `word`, the first in
    /// the lowest bit. Cells outside the grid are ignored.
    #[inline]
    pub fn add_word(&mut self, x: usize, y: usize, word: u64) {
        if x >= self.width || y >= self.height {
            return;
        }
        add_bits(
            &mut self.words,
            y * self.width + x,
            word & low_bits(self.width - x),
        );
    }

    /// The live cells as (x, y), row by row.
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let positions = self
            .words
            .iter()
            .enumerate()
            .flat_map(|(i, &word)| ones(word).map(move |bit| i * 64 + bit));
        positions.map(|at| (at % self.width, at / self.width))
    }

    /// The rows end to end, and a spare word.
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// Spare bits must stay zero.
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    pub(crate) fn memory(&self) -> u64 {
        (size_of_val(&self.words[..]) * self.bits_per_cell()) as u64
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.height).try_for_each(|y| {
            (0..self.width)
                .try_for_each(|x| f.write_str(if self.get(x, y) { "O" } else { "." }))?;
            f.write_str("\n")
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}×{}\n{self}", self.width, self.height)
    }
}
