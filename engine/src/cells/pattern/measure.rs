//! Figures of a pattern, in time proportional to its distinct nodes and not to its cells.

use foldhash::HashMap;

use super::Pattern;
use super::tree::{Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Tree};
use crate::error::Result;
use crate::geometry::Rect;
use crate::runtime::{Budget, unlimited};

/// An entry of the memo, with its share of a hash map that is growing.
const MEMO_BYTES: u64 = 4 * size_of::<(Id, [u128; 2])>() as u64;

/// Adds up live cells and occupied leaves.
struct Counter<'a> {
    tree: &'a Tree,
    known: HashMap<Id, [u128; 2]>,
    budget: &'a dyn Budget,
}

impl Counter<'_> {
    fn count(&mut self, id: Id, level: u32) -> Result<[u128; 2]> {
        if id == Id::EMPTY {
            return Ok([0; 2]);
        }
        if level == LEAF_LEVEL {
            return Ok([
                self.tree
                    .rows(id)
                    .iter()
                    .map(|row| row.count_ones())
                    .sum::<u32>()
                    .into(),
                1,
            ]);
        }
        let children = self.tree.children(id);
        // Far-apart cells hang from long chains, which are quicker to follow than to remember.
        let mut occupied = children.into_iter().filter(|&child| child != Id::EMPTY);
        if let (Some(only), None) = (occupied.next(), occupied.next()) {
            return self.count(only, level - 1);
        }
        if let Some(&sums) = self.known.get(&id) {
            return Ok(sums);
        }
        let mut sums = [0; 2];
        for child in children {
            let [cells, leaves] = self.count(child, level - 1)?;
            sums = [sums[0] + cells, sums[1] + leaves];
        }
        self.known.insert(id, sums);
        if self.known.len().is_multiple_of(1 << 10) {
            self.budget.check()?;
            self.budget.reserve(self.known.len() as u64 * MEMO_BYTES)?;
        }
        Ok(sums)
    }
}

impl Pattern {
    /// The number of live cells.
    pub fn population(&self) -> u128 {
        unlimited(|budget| self.population_within(budget))
    }

    pub(crate) fn population_within(&self, budget: &dyn Budget) -> Result<u128> {
        self.population_and_leaves(budget)
            .map(|[population, _]| population)
    }

    /// Also the number of leaves with a live cell, each counted as often as it appears.
    pub(crate) fn population_and_leaves(&self, budget: &dyn Budget) -> Result<[u128; 2]> {
        Counter {
            tree: &self.tree,
            known: HashMap::default(),
            budget,
        }
        .count(self.root, self.level)
    }

    /// The smallest rectangle that holds every live cell; all zero if there is none.
    pub fn bounds(&self) -> Rect {
        if self.root == Id::EMPTY {
            return Rect::default();
        }
        let columns = |rows: &Leaf| rows.iter().fold(0, |any, row| any | row);
        let blank = |row: &&u32| **row == 0;
        let square = self.square();
        Rect::between(
            square.x + self.margin([0, 2], |rows| columns(rows).trailing_zeros() as usize),
            square.y + self.margin([0, 1], |rows| rows.iter().take_while(blank).count()),
            square.right() - self.margin([1, 3], |rows| columns(rows).leading_zeros() as usize),
            square.bottom()
                - self.margin([2, 3], |rows| rows.iter().rev().take_while(blank).count()),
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
