//! `copy`: look at each cell's neighbours in a copy of the board, and write its fate to the
//! original.

use super::classic::Classic;
use super::stepper::Shape;
use crate::cells::Grid;
use crate::error::Result;
use crate::rule::Rule;
use crate::runtime::Budget;

pub(super) const BYTES_PER_CELL: u64 = 2;

#[derive(Clone)]
pub(super) struct Copying {
    shape: Shape,
    rule: Rule,
    board: Vec<bool>,
}

impl Copying {
    pub(super) fn new(grid: &Grid, shape: Shape, rule: Rule, budget: &dyn Budget) -> Result<Self> {
        Ok(Self {
            shape,
            rule,
            board: shape.unpack(grid, budget, |alive| alive)?,
        })
    }
}

impl Classic for Copying {
    fn generation(&mut self, budget: &dyn Budget) -> Result<()> {
        let shape = self.shape;
        let copy = self.board.clone();
        let written = shape.for_each_cell(budget, |x, y| {
            self.board[y * shape.width + x] =
                self.rule.outcome(shape.block(x, y, &copy, |alive| alive));
        });
        written.inspect_err(|_| self.board = copy)
    }

    fn shape(&self) -> Shape {
        self.shape
    }

    fn is_alive(&self, cell: usize) -> bool {
        self.board[cell]
    }
}
