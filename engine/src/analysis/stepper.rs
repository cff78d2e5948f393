//! Stepping a sorted list of cells. Three cursors go through it a row apart, and a 3×3 block slides
//! along with them.

use std::cell::OnceCell;
use std::rc::Rc;

use super::cells::{CELL_BYTES, Cells};
use super::point::Point;
use crate::bits::ones;
use crate::error::Result;
use crate::geometry::Symmetry;
use crate::rule::Rule;
use crate::runtime::{Budget, Pace, count_steps};

const CELLS_PER_SLICE: usize = 1 << 15;
/// The memory of a shorter list is not worth asking for.
const LONG_LIST: usize = 1 << 10;

/// A 3×3 block with a live cell in it.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) centre: Point,
    /// As [`Rule::outcome`] takes them.
    pub(super) cells: u16,
    /// For each row, the index just past its live cells.
    ends: [usize; 3],
}

impl Block {
    /// For each row, whether its right cell is alive, and if so its index in the list.
    #[inline]
    pub(super) fn entering(self) -> [(bool, usize); 3] {
        [0, 1, 2].map(|row| {
            let is_alive = self.cells >> right_bit(row) & 1 == 1;
            (is_alive, self.ends[row].saturating_sub(1))
        })
    }

    /// Calls `visit(bit, index)` for each live cell, with its bit in `cells` and its index in the
    /// list.
    #[inline]
    pub(super) fn for_each_live(self, mut visit: impl FnMut(usize, usize)) {
        // The lowest bit is the last cell, so each row is gone through from its end.
        let mut ends = self.ends;
        for bit in ones(self.cells.into()) {
            let row = 2 - bit / 3;
            ends[row] -= 1;
            visit(bit, ends[row]);
        }
    }
}

/// Steps lists of cells under a rule without B0, and counts the work.
pub(super) struct CellStepper<'a> {
    pub(super) rule: Rule,
    pub(super) budget: &'a dyn Budget,
    /// The live cells looked at so far. It is the same on any CPU, so a limit on it changes no
    /// result between them.
    pub(super) work: u64,
    pace: Pace<'a>,
    symmetries: OnceCell<Rc<[Symmetry]>>,
}

impl<'a> CellStepper<'a> {
    pub(super) fn new(rule: Rule, budget: &'a dyn Budget) -> Self {
        Self {
            rule,
            budget,
            work: 0,
            pace: Pace::new(budget, CELLS_PER_SLICE),
            symmetries: OnceCell::new(),
        }
    }

    pub(super) fn symmetries(&self) -> Rc<[Symmetry]> {
        self.symmetries
            .get_or_init(|| self.rule.symmetries().into())
            .clone()
    }

    /// Counts work that was done on so many cells, and asks the budget now and then.
    #[inline]
    pub(super) fn spend(&mut self, cells: usize) -> Result<()> {
        self.work += cells as u64;
        self.pace.spend(cells)
    }

    pub(super) fn step(&mut self, cells: &[Point]) -> Result<Cells> {
        let mut next = Cells::with_capacity(cells.len() + cells.len() / 4 + 4);
        let rule = self.rule;
        self.for_each_block(cells, |block| {
            if rule.outcome(block.cells) {
                next.push(block.centre);
            }
        })?;
        Ok(next)
    }

    /// Visits, in reading order, each block that has a live cell.
    #[inline]
    pub(super) fn for_each_block(
        &mut self,
        cells: &[Point],
        mut visit: impl FnMut(Block),
    ) -> Result<()> {
        const RIGHT: Point = Point::new(1, 0);
        /// The left and middle columns of a block.
        const STAYING: u16 = 0o666;

        if cells.len() > LONG_LIST {
            self.budget.reserve(cells.len() as u64 * CELL_BYTES)?;
        }
        // A block's place is the middle of its right column. This is the place at which a cell
        // enters one of its rows.
        let entry = |row: usize, index: usize| match cells.get(index) {
            Some(&cell) => cell + Point::new(0, 1 - row as i64),
            None => Point::END,
        };
        let mut cursors = [0; 3];
        let mut entries = [0, 1, 2].map(|row| entry(row, 0));

        loop {
            // Jump over empty space to the next cell.
            let mut place = entries[0].min(entries[1]).min(entries[2]);
            if place == Point::END {
                return Ok(());
            }
            let first_cell = cursors[1];

            // Slide to the right until the block is empty again.
            let mut block = 0;
            loop {
                block = (block << 1) & STAYING;
                for row in 0..3 {
                    let enters = entries[row] == place;
                    block |= u16::from(enters) << right_bit(row);
                    cursors[row] += usize::from(enters);
                    entries[row] = entry(row, cursors[row]);
                }
                if block == 0 {
                    break;
                }
                visit(Block {
                    centre: place - RIGHT,
                    cells: block,
                    ends: cursors,
                });
                place = place + RIGHT;
            }
            count_steps(1);
            self.spend(cursors[1] - first_cell)?;
        }
    }
}

/// The bit of a block that holds the right cell of `row`.
#[inline]
const fn right_bit(row: usize) -> usize {
    6 - 3 * row
}
