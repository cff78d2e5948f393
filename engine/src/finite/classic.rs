//! What the three classic algorithms share: one cell at a time, one generation a slice.

use std::hash::{BuildHasher, Hasher};

use super::stepper::Stepper;
use crate::budget::{Budget, Pace};
use crate::error::Result;
use crate::geometry::Edges;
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
    pub(super) edges: Edges,
}

const AROUND: [(isize, isize); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

impl Shape {
    /// The numbers of the neighbours of (x, y). On a narrow torus a cell can be a neighbour several times over.
    #[inline]
    pub(super) fn neighbours(self, x: usize, y: usize) -> [Option<usize>; 8] {
        let Self { width, height, edges } = self;
        AROUND
            .map(|(dx, dy)| edges.cell_at(x as isize + dx, y as isize + dy, width, height).map(|(x, y)| y * width + x))
    }

    /// Counts the neighbours of (x, y) whose number satisfies `alive`.
    #[inline]
    pub(super) fn count_neighbours(self, x: usize, y: usize, alive: impl Fn(usize) -> bool) -> u8 {
        if (1..self.width - 1).contains(&x) && (1..self.height - 1).contains(&y) {
            let number = |(dx, dy): (isize, isize)| y.wrapping_add_signed(dy) * self.width + x.wrapping_add_signed(dx);
            return AROUND.into_iter().map(|step| u8::from(alive(number(step)))).sum();
        }
        self.neighbours(x, y).into_iter().flatten().map(|neighbour| u8::from(alive(neighbour))).sum()
    }
}
