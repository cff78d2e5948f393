//! Looking at a rectangle of cells, whether a grid or a quadtree holds them. Both give their cells
//! a word at a time.

use std::borrow::Cow;

use super::Grid;

use super::pattern::{Pattern, PatternBuilder};
use crate::bits::{low_bits, ones};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;
use crate::runtime::{Budget, Pace};

/// A rectangle of the cells of a [`Grid`], a [`Pattern`] or a [`World`](crate::World).
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(super) cells: Storage<'a>,
    pub(super) bounds: Rect,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Storage<'a> {
    Grid(&'a Grid),
    Pattern(&'a Pattern),
}

impl Grid {
    /// A view of the whole grid.
    pub fn view(&self) -> View<'_> {
        View {
            cells: Storage::Grid(self),
            bounds: self.bounds(),
        }
    }
}

impl Pattern {
    /// The cells of `grid`, with its top-left cell at the origin.
    pub fn from_grid(grid: &Grid, budget: &dyn Budget) -> Result<Self> {
        let mut builder = PatternBuilder::new(budget);
        for (layer, cells) in grid.layers().enumerate() {
            let add = |x, y, word| builder.add_to_layer(layer, x, y, word);
            cells.view().for_each_word(budget, add)?;
        }
        builder.finish()
    }

    /// A view of the pattern's bounding box.
    pub fn view(&self) -> View<'_> {
        self.view_of(self.bounds())
    }

    pub(crate) fn view_of(&self, bounds: Rect) -> View<'_> {
        View {
            cells: Storage::Pattern(self),
            bounds,
        }
    }
}

impl<'a> View<'a> {
    /// A view of another rectangle of the same cells. What lies outside a grid is dead.
    #[must_use]
    pub fn window(self, bounds: Rect) -> Self {
        Self { bounds, ..self }
    }

    /// The rectangle shown.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether the cell is alive, and shown.
    pub fn is_alive(&self, x: i64, y: i64) -> bool {
        self.bounds.contains(Rect::new(x, y, 1, 1))
            && match self.cells {
                Storage::Grid(grid) => x >= 0 && y >= 0 && grid.get(x as usize, y as usize),
                Storage::Pattern(pattern) => pattern.get(x, y),
            }
    }

    /// The runs of live cells along its rows are at least so many. It takes time only for a
    /// pattern's distinct squares, and a grid gives 0.
    pub fn least_runs(&self, budget: &dyn Budget) -> Result<u128> {
        match self.cells {
            Storage::Grid(_) => Ok(0),

            Storage::Pattern(_) => Ok(self.to_pattern(budget)?.occupancy(budget)?.runs),
        }
    }

    /// Calls `visit(x, y)` for each live cell, row by row and from the left, until it fails.
    pub fn for_each_cell<E: From<Error>>(
        &self,
        budget: &dyn Budget,
        mut visit: impl FnMut(i64, i64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.for_each_word(budget, |x, y, word| {
            ones(word).try_for_each(|bit| visit(x + bit as i64, y))
        })
    }

    /// Calls `visit(x, y, word)` for groups of live cells from (x, y) rightward, the first in the
    /// lowest bit, row by row and from the left, until it fails.
    pub fn for_each_word<E: From<Error>>(
        &self,
        budget: &dyn Budget,
        visit: impl FnMut(i64, i64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.for_each_word_of(0, budget, visit)
    }

    /// The same for any of its layers.
    fn for_each_word_of<E: From<Error>>(
        &self,
        layer: usize,
        budget: &dyn Budget,
        mut visit: impl FnMut(i64, i64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let grid = match self.cells {
            Storage::Pattern(pattern) => {
                return pattern.for_each_merged_word(layer, self.bounds, |_| 1, budget, visit);
            }
            Storage::Grid(grid) => grid.layers().nth(layer).expect("it has that layer"),
        };
        let inside = self.bounds.intersection(grid.bounds());
        let mut pace = Pace::new(budget, 1 << 12);
        for y in inside.y..inside.bottom() {
            for x in (inside.x..inside.right()).step_by(64) {
                pace.spend(1)?;
                let word =
                    grid.word(x as usize, y as usize) & low_bits((inside.right() - x) as usize);
                if word != 0 {
                    visit(x, y, word)?;
                }
            }
        }
        Ok(())
    }

    /// The cells shown, with the view's top-left cell at (0, 0).
    pub fn to_grid(&self, budget: &dyn Budget) -> Result<Cow<'a, Grid>> {
        if let Storage::Grid(grid) = self.cells
            && self.bounds == grid.bounds()
        {
            return Ok(Cow::Borrowed(grid));
        }
        let mut grid = self.blank_grid(1, budget)?;
        let bounds = self.bounds;
        budget.reserve(grid.memory() * self.bits_per_cell() as u64)?;
        for layer in 0..self.bits_per_cell() {
            let cells = grid.layer_mut(layer);
            self.for_each_word_of(layer, budget, |x, y, word| {
                cells.add_word(
                    x.abs_diff(bounds.x) as usize,
                    y.abs_diff(bounds.y) as usize,
                    word,
                );
                Ok::<_, Error>(())
            })?;
        }
        Ok(Cow::Owned(grid))
    }

    pub(super) fn blank_grid(&self, factor: u64, budget: &dyn Budget) -> Result<Grid> {
        let width = self.bounds.width.div_ceil(factor);
        let height = self.bounds.height.div_ceil(factor);
        let cells = width.saturating_mul(height);
        if cells > isize::MAX as u64 {
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("no grid can hold {width}×{height} cells"),
            ));
        }
        budget.reserve(cells / 8)?;
        Ok(Grid::new(width as usize, height as usize))
    }

    /// The cells shown, in their places, in a tree of their own.
    pub fn to_pattern(self, budget: &dyn Budget) -> Result<Pattern> {
        match self.cells {
            Storage::Pattern(pattern) => pattern.clipped(self.bounds, budget),
            Storage::Grid(grid) => Pattern::from_grid(grid, budget)?.clipped(self.bounds, budget),
        }
    }
}
