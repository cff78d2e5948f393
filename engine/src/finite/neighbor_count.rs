//! `neighbor-count`: each cell knows its eight neighbours and keeps a running count of the live
//! ones. A generation looks at each count once, and only the cells that flip touch their
//! neighbours.

use super::classic::Classic;
use super::stepper::Shape;
use crate::cells::Grid;
use crate::error::{Error, ErrorKind, Result};
use crate::rule::Rule;
use crate::runtime::{Budget, Pace, count_steps};

/// A cell, its neighbours and its place in the list of flips.
pub(super) const BYTES_PER_CELL: u64 =
    (size_of::<Cell>() + size_of::<[u32; 8]>() + size_of::<u32>()) as u64;

/// The neighbour beyond the edge of a bounded board.
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Cell {
    alive: bool,
    live_neighbours: u8,
}

#[derive(Clone)]
pub(super) struct NeighborCount {
    shape: Shape,
    /// For a dead cell and for a live one, a bit for each count at which it flips.
    flips_at: [u16; 2],
    cells: Vec<Cell>,
    /// Apart from the cells, so that a settled board is read from two bytes a cell.
    neighbours: Vec<[u32; 8]>,
    /// The cells that have flipped and not yet told their neighbours. That work can be stopped and
    /// taken up again.
    uncounted: Vec<u32>,
}

impl NeighborCount {
    pub(super) fn new(grid: &Grid, shape: Shape, rule: Rule, budget: &dyn Budget) -> Result<Self> {
        let len = shape.width * shape.height;
        if len >= NOWHERE as usize {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "neighbor-count holds fewer than 2^32 cells",
            ));
        }
        let neighbours = Vec::with_capacity(len);
        let uncounted = Vec::with_capacity(len);
        let flips_at = [false, true].map(|alive| {
            (0..=8)
                .map(|count| u16::from(rule.next(alive, count) != alive) << count)
                .sum()
        });
        let mut board = Self {
            shape,
            flips_at,
            cells: vec![Cell::default(); len],
            neighbours,
            uncounted,
        };
        shape.for_each_cell(budget, |x, y| {
            board.neighbours.push(
                shape
                    .neighbours(x, y)
                    .map(|cell| cell.map_or(NOWHERE, |number| number as u32)),
            );
            if grid.get(x, y) {
                board.cells[y * shape.width + x].alive = true;
                board.tell_neighbours(y * shape.width + x);
            }
        })?;
        Ok(board)
    }

    fn tell_neighbours(&mut self, cell: usize) {
        count_steps(1);
        let change = if self.cells[cell].alive { 1 } else { -1 };
        for neighbour in self.neighbours[cell] {
            if let Some(neighbour) = self.cells.get_mut(neighbour as usize) {
                neighbour.live_neighbours = neighbour.live_neighbours.wrapping_add_signed(change);
            }
        }
    }
}

impl Classic for NeighborCount {
    fn generation(&mut self, budget: &dyn Budget) -> Result<()> {
        const BATCH: usize = 4096;
        let mut pace = Pace::new(budget, 64 * BATCH);
        while !self.uncounted.is_empty() {
            pace.spend(BATCH)?;
            for cell in self
                .uncounted
                .split_off(self.uncounted.len().saturating_sub(BATCH))
            {
                self.tell_neighbours(cell as usize);
            }
        }
        let mut flips = std::mem::take(&mut self.uncounted);
        for (batch, cells) in self.cells.chunks(BATCH).enumerate() {
            pace.spend(BATCH)?;
            for (offset, cell) in cells.iter().enumerate() {
                if self.flips_at[usize::from(cell.alive)] >> cell.live_neighbours & 1 == 1 {
                    flips.push((batch * BATCH + offset) as u32);
                }
            }
        }
        flips
            .iter()
            .for_each(|&cell| self.cells[cell as usize].alive ^= true);
        self.uncounted = flips;
        Ok(())
    }

    fn shape(&self) -> Shape {
        self.shape
    }

    fn is_alive(&self, cell: usize) -> bool {
        self.cells[cell].alive
    }
}
