//! What the three classic algorithms share: one cell at a time, one generation a slice.

use std::hash::{BuildHasher, Hasher};

use super::Stepper;
use crate::budget::{Budget, Pace};
use crate::error::Result;
use crate::grid::Grid;

const CELLS_PER_SLICE: usize = 1 << 18;

pub(super) trait Classic: Clone + Send + Sync + 'static {
    /// Computes one generation, spending one unit of `pace` a cell. After an error the cells are as they were.
    fn generation(&mut self, pace: &mut Pace<'_>) -> Result<()>;

    /// Whether each cell is alive, row by row.
    fn cells(&self) -> impl Iterator<Item = bool>;
}

impl<T: Classic> Stepper for T {
    fn step(&mut self, _limit: u64, budget: &dyn Budget) -> Result<u64> {
        self.generation(&mut pace(budget)).map(|()| 1)
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        self.cells().for_each(|alive| hasher.write_u8(alive.into()));
        hasher.finish()
    }

    fn export(&self, grid: &mut Grid) {
        let mut cells = self.cells();
        *grid = Grid::from_fn(grid.width(), grid.height(), |_, _| cells.next() == Some(true));
    }

    fn duplicate(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}

pub(super) fn pace(budget: &dyn Budget) -> Pace<'_> {
    Pace::new(budget, CELLS_PER_SLICE)
}

/// Whether each cell of `grid` is alive, row by row.
pub(super) fn unpack(grid: &Grid) -> impl Iterator<Item = bool> {
    (0..grid.height()).flat_map(move |y| (0..grid.width()).map(move |x| grid.get(x, y)))
}

/// The shape of a board whose cells are numbered row by row.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) wraps: bool,
}

impl Shape {
    pub(super) fn of(grid: &Grid, wraps: bool) -> Self {
        Self { width: grid.width(), height: grid.height(), wraps }
    }

    /// Counts the neighbours of (x, y) whose number satisfies `alive`. On a narrow torus a cell can be a neighbour
    /// several times over, and counts each time.
    #[inline]
    pub(super) fn count_neighbours(self, x: usize, y: usize, alive: impl Fn(usize) -> bool) -> u8 {
        let (columns, rows) = (self.around(x, self.width), self.around(y, self.height));
        let mut count = 0;
        for (i, row) in rows.into_iter().enumerate() {
            for (j, column) in columns.into_iter().enumerate() {
                if let (Some(row), Some(column)) = (row, column) {
                    count += u8::from((i, j) != (1, 1) && alive(row * self.width + column));
                }
            }
        }
        count
    }

    #[inline]
    fn around(self, at: usize, len: usize) -> [Option<usize>; 3] {
        let before = if at > 0 { Some(at - 1) } else { self.wraps.then_some(len - 1) };
        let after = if at + 1 < len { Some(at + 1) } else { self.wraps.then_some(0) };
        [before, Some(at), after]
    }
}
