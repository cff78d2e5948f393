//! `neighbor-count`: each cell knows its eight neighbours and keeps a running count of the live ones. A generation
//! looks at each count once, and only the cells that flip touch their neighbours.

use super::classic::{Classic, Shape, pace, unpack};
use crate::budget::{Budget, Pace};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Grid;
use crate::rule::Rule;

/// A cell, its neighbours and its place in the list of flips.
pub(super) const BYTES_PER_CELL: u64 = (size_of::<Cell>() + size_of::<[u32; 8]>() + size_of::<u32>()) as u64;

/// The neighbour beyond the edge of a bounded board.
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Cell {
    alive: bool,
    live_neighbours: u8,
}

#[derive(Clone)]
pub(super) struct NeighborCount {
    rule: Rule,
    cells: Vec<Cell>,
    /// Apart from the cells, so that a settled board is read from two bytes a cell.
    neighbours: Vec<[u32; 8]>,
}

impl NeighborCount {
    pub(super) fn new(grid: &Grid, shape: Shape, rule: Rule, budget: &dyn Budget) -> Result<Self> {
        let len = shape.width * shape.height;
        if len >= NOWHERE as usize {
            return Err(Error::new(ErrorKind::TooLarge, "neighbor-count holds fewer than 2^32 cells"));
        }
        let mut board = Self { rule, cells: vec![Cell::default(); len], neighbours: Vec::with_capacity(len) };
        let mut pace = pace(budget);
        for (cell, alive) in unpack(grid).enumerate() {
            pace.spend(1)?;
            let neighbours = shape.neighbours(cell % shape.width, cell / shape.width);
            board.neighbours.push(neighbours.map(|neighbour| neighbour.map_or(NOWHERE, |number| number as u32)));
            if alive {
                board.flip(cell);
            }
        }
        Ok(board)
    }

    fn flip(&mut self, cell: usize) {
        self.cells[cell].alive ^= true;
        let change = if self.cells[cell].alive { 1 } else { -1 };
        for neighbour in self.neighbours[cell] {
            if let Some(neighbour) = self.cells.get_mut(neighbour as usize) {
                neighbour.live_neighbours = neighbour.live_neighbours.wrapping_add_signed(change);
            }
        }
    }
}

impl Classic for NeighborCount {
    fn generation(&mut self, pace: &mut Pace<'_>) -> Result<()> {
        const BATCH: usize = 4096;
        let mut flips = Vec::new();
        for (batch, cells) in self.cells.chunks(BATCH).enumerate() {
            pace.spend(BATCH)?;
            for (offset, cell) in cells.iter().enumerate() {
                if self.rule.next(cell.alive, cell.live_neighbours) != cell.alive {
                    flips.push((batch * BATCH + offset) as u32);
                }
            }
        }
        flips.into_iter().for_each(|cell| self.flip(cell as usize));
        Ok(())
    }

    fn cells(&self) -> impl Iterator<Item = bool> {
        self.cells.iter().map(|cell| cell.alive)
    }
}
