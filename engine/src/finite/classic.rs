//! What the three classic algorithms share: one cell at a time, one generation a slice.

use super::stepper::{Shape, Stepper};
use crate::cells::Grid;
use crate::error::Result;
use crate::runtime::{Budget, Pace, count_steps};

const CELLS_PER_SLICE: usize = 1 << 18;

/// Cells are numbered row by row.
pub(super) trait Classic: Clone + Send + Sync + 'static {
    /// Computes one generation. After an error the cells are as they were.
    fn generation(&mut self, budget: &dyn Budget) -> Result<()>;

    fn shape(&self) -> Shape;

    fn is_alive(&self, cell: usize) -> bool;
}

impl<T: Classic> Stepper for T {
    fn step(&mut self, _limit: u64, budget: &dyn Budget) -> Result<u64> {
        self.generation(budget).map(|()| 1)
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid> {
        Grid::from_cells(self.shape().width, self.shape().height, budget, |cell| {
            self.is_alive(cell)
        })
    }

    fn population(&self) -> u64 {
        (0..self.shape().cells())
            .filter(|&cell| self.is_alive(cell))
            .count() as u64
    }

    fn duplicate(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}

const AROUND: [(isize, isize); 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

impl Shape {
    /// Calls `visit(x, y)` for each cell in order.
    #[inline]
    pub(super) fn for_each_cell(
        self,
        budget: &dyn Budget,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<()> {
        let mut pace = Pace::new(budget, CELLS_PER_SLICE);
        for y in 0..self.height {
            for left in (0..self.width).step_by(CELLS_PER_SLICE) {
                let columns = left..self.width.min(left + CELLS_PER_SLICE);
                pace.spend(columns.len())?;
                columns.for_each(|x| visit(x, y));
            }
        }
        Ok(())
    }

    /// What `cell` makes of each cell of `grid`.
    pub(super) fn unpack<T>(
        self,
        grid: &Grid,
        budget: &dyn Budget,
        cell: impl Fn(bool) -> T,
    ) -> Result<Vec<T>> {
        let mut cells = Vec::with_capacity(self.cells());
        self.for_each_cell(budget, |x, y| cells.push(cell(grid.get(x, y))))
            .map(|()| cells)
    }

    /// The numbers of the neighbours of (x, y). On a narrow torus a cell can be a neighbour several
    /// times over.
    #[inline]
    pub(super) fn neighbours(self, x: usize, y: usize) -> [Option<usize>; 8] {
        let Self {
            width,
            height,
            edges,
        } = self;
        AROUND.map(|(dx, dy)| {
            edges
                .cell_at(x as isize + dx, y as isize + dy, width, height)
                .map(|(x, y)| y * width + x)
        })
    }

    /// The block around (x, y) of `cells`, as [`Rule::outcome`](crate::Rule::outcome) takes it.
    #[inline(always)]
    pub(super) fn block<T: Copy>(
        self,
        x: usize,
        y: usize,
        cells: &[T],
        is_alive: impl Fn(T) -> bool,
    ) -> u16 {
        count_steps(1);
        let centre = y * self.width + x;
        let mut block = 0;
        let is_inner = (1..self.width - 1).contains(&x) && (1..self.height - 1).contains(&y);
        if is_inner {
            for middle in [centre - self.width, centre, centre + self.width] {
                let line = &cells[middle - 1..middle + 2];
                let cell = |index: usize| u16::from(is_alive(line[index]));
                block = 8 * block + 4 * cell(0) + 2 * cell(1) + cell(2);
            }
            return block;
        }

        let [nw, north, ne, west, east, sw, south, se] = self.neighbours(x, y);
        for cell in [nw, north, ne, west, Some(centre), east, sw, south, se] {
            block = 2 * block + u16::from(cell.is_some_and(|cell| is_alive(cells[cell])));
        }
        block
    }
}
