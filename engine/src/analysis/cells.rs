//! Live cells as a sorted list: slower to step than tiles, but easy to move, compare and take
//! apart.

use std::cell::OnceCell;
use std::ops::{Add, Sub};
use std::rc::Rc;

use crate::cells::{Pattern, View};
use crate::error::{Error, Result};
use crate::geometry::{Rect, Symmetry};
use crate::rule::Rule;
use crate::runtime::{Budget, count_steps};

/// The most that any work of this folder holds for a live cell: several lists of it, and its
/// labels.
pub(super) const CELL_BYTES: u64 = 192;
const CELLS_PER_SLICE: u64 = 1 << 15;

/// A place, or the way from one to another. As one number, places sort in reading order and move by
/// an addition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Point(i128);

impl Point {
    pub(super) const fn new(x: i64, y: i64) -> Self {
        Self(((y as i128) << 64) + x as i128)
    }

    pub(super) const fn x(self) -> i64 {
        self.0 as i64
    }

    pub(super) const fn y(self) -> i64 {
        ((self.0 - self.x() as i128) >> 64) as i64
    }

    pub(super) fn times(self, factor: i64) -> Self {
        Self(self.0 * i128::from(factor))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// Distinct points in reading order.
pub(super) type Cells = Vec<Point>;

pub(super) fn from_view(view: View<'_>, budget: &dyn Budget) -> Result<Cells> {
    let mut cells = Cells::new();
    view.for_each_cell(budget, |x, y| {
        cells.push(Point::new(x, y));
        Ok::<_, Error>(())
    })?;
    Ok(cells)
}

pub(super) fn to_pattern(cells: &[Point], budget: &dyn Budget) -> Result<Pattern> {
    Pattern::from_points(cells.iter().map(|cell| (cell.x(), cell.y())), budget)
}

pub(super) fn moved(cells: &[Point], by: Point) -> Cells {
    cells.iter().map(|&cell| cell + by).collect()
}

/// The cells of parts that do not overlap.
pub(super) fn joined<'a>(parts: impl IntoIterator<Item = &'a Cells>) -> Cells {
    let mut cells: Cells = parts.into_iter().flatten().copied().collect();
    cells.sort_unstable();
    cells
}

/// How far `from` must move to be `to`, if they have one shape and it is not empty.
pub(super) fn displacement(from: &[Point], to: &[Point]) -> Option<Point> {
    let shift = *to.first()? - *from.first()?;
    (from.len() == to.len() && from.iter().zip(to).all(|(&from, &to)| from + shift == to))
        .then_some(shift)
}

pub(super) fn bounds(cells: &[Point]) -> Rect {
    let (Some(first), Some(last)) = (cells.first(), cells.last()) else {
        return Rect::default();
    };
    let widen = |(left, right): (i64, i64), cell: &Point| (left.min(cell.x()), right.max(cell.x()));
    let (left, right) = cells.iter().fold((i64::MAX, i64::MIN), widen);
    Rect::between(left, first.y(), right + 1, last.y() + 1)
}

/// Whether any cell has neighbours in both, which is the only way for one to affect the other.
pub(super) fn are_close(a: &[Point], b: &[Point]) -> bool {
    let (few, many) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let has_one_from = |left: Point| {
        many.get(many.partition_point(|&cell| cell < left))
            .is_some_and(|&cell| cell <= left + Point::new(4, 0))
    };
    few.iter()
        .any(|&cell| (-2..=2).any(|dy| has_one_from(cell + Point::new(-2, dy))))
}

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
            (
                self.cells >> (6 - 3 * row) & 1 == 1,
                self.ends[row].saturating_sub(1),
            )
        })
    }

    /// Calls `visit(bit, index)` for each live cell, with its bit in `cells` and its index in the
    /// list.
    #[inline]
    pub(super) fn for_each_live(self, mut visit: impl FnMut(usize, usize)) {
        let (mut ends, mut rest) = (self.ends, self.cells);
        while rest != 0 {
            let bit = rest.trailing_zeros() as usize;
            ends[2 - bit / 3] -= 1;
            visit(bit, ends[2 - bit / 3]);
            rest &= rest - 1;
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
    checked: u64,
    symmetries: OnceCell<Rc<[Symmetry]>>,
}

impl<'a> CellStepper<'a> {
    pub(super) fn new(rule: Rule, budget: &'a dyn Budget) -> Self {
        Self {
            rule,
            budget,
            work: 0,
            checked: 0,
            symmetries: OnceCell::new(),
        }
    }

    pub(super) fn symmetries(&self) -> Rc<[Symmetry]> {
        self.symmetries
            .get_or_init(|| self.rule.symmetries().into())
            .clone()
    }

    #[inline]
    pub(super) fn spend(&mut self, cells: usize) -> Result<()> {
        self.work += cells as u64;
        if self.work - self.checked < CELLS_PER_SLICE {
            return Ok(());
        }
        self.checked = self.work;
        self.budget.check()
    }

    pub(super) fn step(&mut self, cells: &[Point]) -> Result<Cells> {
        let (mut next, rule) = (
            Cells::with_capacity(cells.len() + cells.len() / 4 + 4),
            self.rule,
        );
        self.for_each_block(cells, |block| {
            if rule.outcome(block.cells) {
                next.push(block.centre);
            }
        })?;
        Ok(next)
    }

    /// Visits the blocks in reading order. Three cursors go through the list, a row apart.
    #[inline]
    pub(super) fn for_each_block(
        &mut self,
        cells: &[Point],
        mut visit: impl FnMut(Block),
    ) -> Result<()> {
        const END: Point = Point(i128::MAX);
        const RIGHT: Point = Point::new(1, 0);
        if cells.len() > 1 << 10 {
            self.budget.reserve(cells.len() as u64 * CELL_BYTES)?;
        }
        // Where a cursor's cell enters a block, which is in the middle of its right column.
        let entry = |row: usize, index| {
            cells
                .get(index)
                .map_or(END, |&cell: &Point| cell + Point::new(0, 1 - row as i64))
        };
        let (mut ends, mut entries) = ([0; 3], [0, 1, 2].map(|row| entry(row, 0)));
        loop {
            let (mut place, mut block, start) =
                (entries[0].min(entries[1]).min(entries[2]), 0, ends[1]);
            if place == END {
                return Ok(());
            }
            loop {
                block = block << 1 & 0o666;
                for row in 0..3 {
                    let enters = entries[row] == place;
                    block |= u16::from(enters) << (6 - 3 * row);
                    ends[row] += usize::from(enters);
                    entries[row] = entry(row, ends[row]);
                }
                if block == 0 {
                    break;
                }
                visit(Block {
                    centre: place - RIGHT,
                    cells: block,
                    ends,
                });
                place = place + RIGHT;
            }
            count_steps(1);
            self.spend(ends[1] - start)?;
        }
    }
}
