//! `copy`: count each cell's neighbours in a copy of the board, and write its fate to the original.

use super::classic::{Classic, Shape, unpack};
use crate::budget::Pace;
use crate::error::Result;
use crate::grid::Grid;
use crate::rule::Rule;

pub(super) const BYTES_PER_CELL: u64 = 2;

#[derive(Clone)]
pub(super) struct Copying {
    shape: Shape,
    rule: Rule,
    board: Vec<bool>,
}

impl Copying {
    pub(super) fn new(grid: &Grid, shape: Shape, rule: Rule) -> Self {
        Self { shape, rule, board: unpack(grid).collect() }
    }
}

impl Classic for Copying {
    fn generation(&mut self, pace: &mut Pace<'_>) -> Result<()> {
        let copy = self.board.clone();
        for y in 0..self.shape.height {
            if let Err(stopped) = pace.spend(self.shape.width) {
                self.board = copy;
                return Err(stopped);
            }
            for x in 0..self.shape.width {
                let cell = y * self.shape.width + x;
                let neighbours = self.shape.count_neighbours(x, y, |neighbour| copy[neighbour]);
                self.board[cell] = self.rule.next(copy[cell], neighbours);
            }
        }
        Ok(())
    }

    fn cells(&self) -> impl Iterator<Item = bool> {
        self.board.iter().copied()
    }
}
