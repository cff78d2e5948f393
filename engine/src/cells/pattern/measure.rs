//! Figures of a pattern, in time proportional to its distinct nodes and not to its cells.

use foldhash::HashMap;

use super::Pattern;
use super::tree::{Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Tree};
use crate::error::Result;
use crate::geometry::Rect;
use crate::runtime::{Budget, unlimited};

/// The quadrants on each side of a node.
const NORTH: [usize; 2] = [0, 1];
const WEST: [usize; 2] = [0, 2];
const EAST: [usize; 2] = [1, 3];
const SOUTH: [usize; 2] = [2, 3];

/// An entry of the memo, with its share of a hash map that is growing.
const MEMO_BYTES: u64 = 4 * size_of::<(Id, Occupancy)>() as u64;
/// The budget is asked once for so many new entries.
const ENTRIES_PER_SLICE: usize = 1 << 10;

/// How much of a square is in use.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occupancy {
    pub(crate) population: u128,
    /// The leaves with a live cell, each counted as often as it appears.
    pub(crate) leaves: u128,
    /// The runs of live cells along rows, but for those that begin at a leaf's left edge.
    pub(crate) runs: u128,
}

/// Adds up live cells and occupied leaves.
struct Counter<'a> {
    tree: &'a Tree,
    known: HashMap<Id, Occupancy>,
    budget: &'a dyn Budget,
}

impl Counter<'_> {
    fn count(&mut self, id: Id, level: u32) -> Result<Occupancy> {
        if id == Id::EMPTY {
            return Ok(Occupancy::default());
        }
        if level == LEAF_LEVEL {
            let rows = self.tree.rows(id);
            let population: u32 = rows.iter().map(|row| row.count_ones()).sum();
            let runs: u32 = rows.iter().map(|row| (row >> 1 & !row).count_ones()).sum();
            return Ok(Occupancy {
                population: population.into(),
                leaves: 1,
                runs: runs.into(),
            });
        }

        // Far-apart cells hang from long chains, which are quicker to follow than to remember.
        let children = self.tree.children(id);
        let mut occupied = children.into_iter().filter(|&child| child != Id::EMPTY);
        if let (Some(only), None) = (occupied.next(), occupied.next()) {
            return self.count(only, level - 1);
        }
        if let Some(&known) = self.known.get(&id) {
            return Ok(known);
        }

        let mut total = Occupancy::default();
        for child in children {
            let part = self.count(child, level - 1)?;
            total.population += part.population;
            total.leaves += part.leaves;
            total.runs += part.runs;
        }
        self.known.insert(id, total);
        if self.known.len().is_multiple_of(ENTRIES_PER_SLICE) {
            self.budget.check()?;
            self.budget.reserve(self.known.len() as u64 * MEMO_BYTES)?;
        }
        Ok(total)
    }
}

impl Pattern {
    /// The number of live cells.
    pub fn population(&self) -> u128 {
        unlimited(|budget| self.population_within(budget))
    }

    pub(crate) fn population_within(&self, budget: &dyn Budget) -> Result<u128> {
        Ok(self.occupancy(budget)?.population)
    }

    pub(crate) fn occupancy(&self, budget: &dyn Budget) -> Result<Occupancy> {
        let mut counter = Counter {
            tree: &self.tree,
            known: HashMap::default(),
            budget,
        };
        counter.count(self.root, self.level)
    }

    /// The smallest rectangle that holds every live cell; all zero if there is none.
    pub fn bounds(&self) -> Rect {
        if self.root == Id::EMPTY {
            return Rect::default();
        }
        let columns = |rows: &Leaf| rows.iter().fold(0, |any, row| any | row);
        let blank = |row: &&u32| **row == 0;
        let left = self.margin(WEST, |rows| columns(rows).trailing_zeros() as usize);
        let right = self.margin(EAST, |rows| columns(rows).leading_zeros() as usize);
        let top = self.margin(NORTH, |rows| rows.iter().take_while(blank).count());
        let bottom = self.margin(SOUTH, |rows| rows.iter().rev().take_while(blank).count());

        let square = self.square();
        Rect::between(
            square.x + left,
            square.y + top,
            square.right() - right,
            square.bottom() - bottom,
        )
    }

    /// The empty space between the live cells and the side of the root that has the quadrants
    /// `near`. It follows, level by level, the distinct nodes of the first strip along that side
    /// that is not empty.
    fn margin(&self, near: [usize; 2], leaf_margin: impl Fn(&Leaf) -> usize) -> i64 {
        let mut strip = vec![self.root];
        let mut margin = 0;
        for level in (LEAF_LEVEL..self.level).rev() {
            let occupied = |corners: [usize; 2]| {
                let children = strip
                    .iter()
                    .flat_map(|&node| corners.map(|corner| self.tree.children(node)[corner]));
                children
                    .filter(|&child| child != Id::EMPTY)
                    .collect::<Vec<_>>()
            };
            let mut next = occupied(near);
            if next.is_empty() {
                next = occupied(near.map(|corner| 3 - corner));
                margin += 1 << level;
            }
            next.sort_unstable();
            next.dedup();
            strip = next;
        }
        margin
            + strip
                .iter()
                .map(|&leaf| leaf_margin(&self.tree.rows(leaf)))
                .min()
                .unwrap_or(LEAF_SIDE) as i64
    }
}
