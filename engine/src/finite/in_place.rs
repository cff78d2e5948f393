//! `in-place`: no second board. The first pass marks each birth and death so that the old state can
//! still be read, and the second turns the marks into plain cells.

use super::classic::Classic;
use super::stepper::Shape;
use crate::cells::Grid;
use crate::error::Result;
use crate::rule::Rule;
use crate::runtime::Budget;

pub(super) const BYTES_PER_CELL: u64 = 1;

const DEAD: i8 = 0;
const ALIVE: i8 = 1;
const DYING: i8 = -1;
const BORN: i8 = 2;

fn was_alive(cell: i8) -> bool {
    cell.abs() == 1
}

#[derive(Clone)]
pub(super) struct InPlace {
    shape: Shape,
    rule: Rule,
    board: Vec<i8>,
}

impl InPlace {
    pub(super) fn new(grid: &Grid, shape: Shape, rule: Rule, budget: &dyn Budget) -> Result<Self> {
        Ok(Self {
            shape,
            rule,
            board: shape.unpack(grid, budget, i8::from)?,
        })
    }

    fn mark(&mut self, budget: &dyn Budget) -> Result<()> {
        let shape = self.shape;
        shape.for_each_cell(budget, |x, y| {
            let block = shape.block(x, y, &self.board, was_alive);
            let cell = &mut self.board[y * shape.width + x];
            let alive = *cell == ALIVE;
            *cell = match (alive, self.rule.outcome(block)) {
                (false, false) => DEAD,
                (false, true) => BORN,
                (true, false) => DYING,
                (true, true) => ALIVE,
            };
        })
    }
}

impl Classic for InPlace {
    fn generation(&mut self, budget: &dyn Budget) -> Result<()> {
        let marked = self.mark(budget);
        match marked {
            Ok(()) => self
                .board
                .iter_mut()
                .for_each(|cell| *cell = i8::from(*cell > 0)),
            Err(_) => self
                .board
                .iter_mut()
                .for_each(|cell| *cell = i8::from(was_alive(*cell))),
        }
        marked
    }

    fn shape(&self) -> Shape {
        self.shape
    }

    fn is_alive(&self, cell: usize) -> bool {
        self.board[cell] == ALIVE
    }
}
