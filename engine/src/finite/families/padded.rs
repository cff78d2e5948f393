//! What the boards have in common: rows that are padded, and a ring of cells that shows what lies
//! across the edges.

use crate::cells::Grid;
use crate::error::Result;
use crate::finite::stepper::{Border, Shape};
use crate::runtime::{Budget, Pace, count_steps};

/// Copying this many words, or cells of a ring, is a slice.
const COPIES_PER_SLICE: usize = 1 << 12;

/// A board whose own top-left cell is (1, 1).
pub(super) trait Padded {
    /// With nothing to copy `from`, it becomes 0.
    fn copy_cell(&mut self, from: Option<(usize, usize)>, to: (usize, usize));

    fn copy_row(&mut self, from: Option<usize>, to: usize);

    /// It can be paused but not stopped, since it follows a generation that has been computed.
    fn refill_ring(&mut self, shape: Shape, budget: &dyn Budget) {
        let Shape {
            width,
            height,
            edges,
        } = shape;
        let mut pace = Pace::new(budget, COPIES_PER_SLICE);

        let Some(border) = shape.border() else {
            for [to, from] in edges.ring(width, height) {
                pace.pause();
                self.copy_cell(Some(from), to);
            }
            return;
        };
        let wraps = matches!(border, Border::Wraps);
        for y in 1..=height {
            pace.pause();
            self.copy_cell(wraps.then_some((width, y)), (0, y));
            self.copy_cell(wraps.then_some((1, y)), (width + 1, y));
        }
        self.copy_row(wraps.then_some(height), 0);
        self.copy_row(wraps.then_some(1), height + 1);
    }
}

impl Shape {
    /// Calls `visit(x, y, len)` for each run of up to 64 cells.
    pub(super) fn for_each_run(
        self,
        budget: &dyn Budget,
        mut visit: impl FnMut(usize, usize, usize),
    ) -> Result<()> {
        let mut pace = Pace::new(budget, COPIES_PER_SLICE);
        for y in 0..self.height {
            for x in (0..self.width).step_by(64) {
                pace.spend(1)?;
                count_steps(8);
                visit(x, y, (self.width - x).min(64));
            }
        }
        Ok(())
    }

    /// Writes a byte for each cell of `grid`, into rows that are `stride` apart.
    pub(super) fn copy_to_bytes(
        self,
        grid: &Grid,
        bytes: &mut [u8],
        stride: usize,
        budget: &dyn Budget,
    ) -> Result<()> {
        self.for_each_run(budget, |x, y, len| {
            bytes[y * stride + x..][..len].copy_from_slice(&grid.states(x, y)[..len]);
        })
    }

    pub(super) fn grid_of_bytes(
        self,
        bytes: &[u8],
        stride: usize,
        budget: &dyn Budget,
    ) -> Result<Grid> {
        let mut grid = Grid::new(self.width, self.height);
        self.for_each_run(budget, |x, y, len| {
            grid.add_states(x, y, &bytes[y * stride + x..][..len])
        })?;
        Ok(grid)
    }
}
