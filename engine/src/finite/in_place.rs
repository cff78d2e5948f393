//! `in-place`: no second board. The first pass marks each birth and death so that the old state can still be read,
//! and the second turns the marks into plain cells.

use super::classic::{Classic, Shape, unpack};
use crate::budget::Pace;
use crate::error::Result;
use crate::grid::Grid;
use crate::rule::Rule;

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
    pub(super) fn new(grid: &Grid, shape: Shape, rule: Rule) -> Self {
        Self { shape, rule, board: unpack(grid).map(i8::from).collect() }
    }

    fn mark(&mut self, pace: &mut Pace<'_>) -> Result<()> {
        for y in 0..self.shape.height {
            pace.spend(self.shape.width)?;
            for x in 0..self.shape.width {
                let neighbours = self.shape.count_neighbours(x, y, |neighbour| was_alive(self.board[neighbour]));
                let cell = &mut self.board[y * self.shape.width + x];
                let alive = *cell == ALIVE;
                *cell = match (alive, self.rule.next(alive, neighbours)) {
                    (false, false) => DEAD,
                    (false, true) => BORN,
                    (true, false) => DYING,
                    (true, true) => ALIVE,
                };
            }
        }
        Ok(())
    }
}

impl Classic for InPlace {
    fn generation(&mut self, pace: &mut Pace<'_>) -> Result<()> {
        let marked = self.mark(pace);
        match marked {
            Ok(()) => self.board.iter_mut().for_each(|cell| *cell = i8::from(*cell > 0)),
            Err(_) => self.board.iter_mut().for_each(|cell| *cell = i8::from(was_alive(*cell))),
        }
        marked
    }

    fn cells(&self) -> impl Iterator<Item = bool> {
        self.board.iter().map(|&cell| cell == ALIVE)
    }
}
