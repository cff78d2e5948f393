//! Looking from afar, with one cell for each square of many. A quadtree is followed only down to
//! the size of those squares, so the work is that of the result.

use std::borrow::Cow;

use super::Grid;
use super::pattern::tree::LEAF_LEVEL;
use super::pattern::{Pattern, PatternBuilder};
use super::view::{Storage, View};
use crate::bits::low_bits;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{Budget, Pace, SubBudget};

impl View<'_> {
    /// The pattern in which (x, y) is alive if any cell is of the square whose top-left cell is
    /// (x, y) × `factor`. It has the squares that the view meets. `factor` is a power of two.
    pub fn reduced(&self, factor: u64, budget: &dyn Budget) -> Result<Pattern> {
        if !factor.is_power_of_two() {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "a reduction is a power of two",
            ));
        }
        let shift = factor.ilog2();
        let bounds = self.bounds.widened(factor);

        let Storage::Pattern(pattern) = self.cells else {
            let mut builder = PatternBuilder::new(budget);
            self.window(bounds).for_each_word(budget, |x, y, word| {
                add_reduced(&mut builder, x, y, word, shift)
            })?;
            return builder.finish();
        };

        // Round the origin, each square is one node.
        let mut pattern = Cow::Borrowed(pattern);
        if pattern.centre != (0, 0) {
            pattern = Cow::Owned(pattern.clipped(bounds, budget)?);
            pattern.to_mut().recentre(0, 0, budget)?;
        }
        let copied = if let Cow::Owned(copy) = &pattern {
            copy.tree.memory()
        } else {
            0
        };
        let budget = &SubBudget::new(budget, copied);

        let mut builder = PatternBuilder::new(budget);
        if shift < LEAF_LEVEL {
            let add = |x, y, word| add_reduced(&mut builder, x, y, word, shift);
            pattern.for_each_merged_word(0, bounds, |_| factor, budget, add)?;
        } else {
            // The root lies in four squares, however large they are.
            let level = shift.min(pattern.level - 1);
            pattern.for_each_strip(0, bounds, level, budget, &mut |y, strip| {
                strip
                    .iter()
                    .try_for_each(|&(x, _)| builder.add_word(x >> shift, y >> shift, 1))
            })?;
        }
        builder.finish()
    }

    /// A thumbnail: one cell for each square of `factor` cells a side, alive if any cell of that
    /// square is. Past a factor of 64, a pattern's cells may show one thumbnail cell from their
    /// place.
    pub fn to_reduced_grid(&self, factor: u64, budget: &dyn Budget) -> Result<Grid> {
        let factor = factor.max(1);
        let bounds = self.bounds;
        let mut grid = self.blank_grid(factor, budget)?;
        let mut pace = Pace::new(budget, 1 << 14);
        let reduced = |at: i64, start: i64| at.max(start).abs_diff(start) / factor;

        // Lights the pixels of a row's cells from x rightward, a pixel at a time.
        let mut plot = |x: i64, y: i64, mut word: u64| {
            while word != 0 {
                let column = reduced(x + i64::from(word.trailing_zeros()), bounds.x);
                grid.add_word(column as usize, reduced(y, bounds.y) as usize, 1);

                // The other cells of that pixel need no look.
                let next_pixel = i128::from(bounds.x) + i128::from(column + 1) * i128::from(factor);
                let cells_done = (next_pixel - i128::from(x)).min(64);
                word &= !low_bits(cells_done as usize);
            }
            pace.spend(1)
        };

        match self.cells {
            Storage::Pattern(pattern) if factor > 2 << LEAF_LEVEL => {
                // A node is no larger than a pixel, so it is enough that it is not
                // empty.
                let level = factor.ilog2().min(pattern.level);
                pattern.for_each_strip(0, bounds, level, budget, &mut |y, strip| {
                    strip.iter().try_for_each(|&(x, _)| plot(x, y, 1))
                })?;
            }
            Storage::Pattern(pattern) => {
                // The rows of a leaf that fall in one row of pixels are merged first.
                let rows_left = |y: i64| factor - y.abs_diff(bounds.y) % factor;
                pattern.for_each_merged_word(0, bounds, rows_left, budget, plot)?;
            }
            Storage::Grid(_) => self.for_each_word(budget, plot)?,
        }
        Ok(grid)
    }
}

/// Adds the squares of 2^`shift` that hold the cells of `word`, which begins at (x, y).
fn add_reduced(
    builder: &mut PatternBuilder<'_>,
    x: i64,
    y: i64,
    mut word: u64,
    shift: u32,
) -> Result<()> {
    let first = x >> shift;
    let mut reduced = 0;
    while word != 0 {
        let square = (x + i64::from(word.trailing_zeros())) >> shift;
        reduced |= 1 << (square - first);
        // Its other cells need no look.
        word &= !low_bits((((square + 1) << shift) - x).min(64) as usize);
    }
    builder.add_word(first, y >> shift, reduced)
}
