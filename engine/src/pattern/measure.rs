//! Figures of a pattern, in time proportional to its distinct nodes and not to its cells.

use foldhash::HashMap;

use super::Pattern;
use super::tree::{Id, LEAF_LEVEL, LEAF_SIDE, Leaf};
use crate::geometry::Rect;

impl Pattern {
    /// The number of live cells.
    pub fn population(&self) -> u128 {
        let [population] = self.sums_over_leaves(|rows| [live_cells(rows)]);
        population
    }

    /// The number of leaves with a live cell, each counted as often as it appears.
    pub(crate) fn occupied_leaves(&self) -> u128 {
        let [leaves] = self.sums_over_leaves(|_| [1]);
        leaves
    }

    /// Both of those, in one walk of the tree.
    pub(crate) fn population_and_leaves(&self) -> [u128; 2] {
        self.sums_over_leaves(|rows| [live_cells(rows), 1])
    }

    fn sums_over_leaves<const N: usize>(&self, values: impl Fn(&Leaf) -> [u32; N]) -> [u128; N] {
        self.sums_below(self.root, self.level, &values, &mut HashMap::default())
    }

    fn sums_below<const N: usize>(
        &self,
        id: Id,
        level: u32,
        values: &impl Fn(&Leaf) -> [u32; N],
        known: &mut HashMap<Id, [u128; N]>,
    ) -> [u128; N] {
        if id == Id::EMPTY {
            return [0; N];
        }
        if level == LEAF_LEVEL {
            return values(self.tree.rows(id)).map(u128::from);
        }
        if let Some(&sums) = known.get(&id) {
            return sums;
        }
        let children = self.tree.children(id).map(|child| self.sums_below(child, level - 1, values, known));
        let sums = std::array::from_fn(|index| children.iter().map(|child| child[index]).sum());
        known.insert(id, sums);
        sums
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
            square.bottom() - self.margin([2, 3], |rows| rows.iter().rev().take_while(blank).count()),
        )
    }

    /// The empty space between the live cells and the side of the root that has the quadrants `near`. It follows,
    /// level by level, the distinct nodes of the first strip along that side that is not empty.
    fn margin(&self, near: [usize; 2], leaf_margin: impl Fn(&Leaf) -> usize) -> i64 {
        let mut strip = vec![self.root];
        let mut margin = 0;
        for level in (LEAF_LEVEL..self.level).rev() {
            let occupied = |corners: [usize; 2]| {
                let children = strip.iter().flat_map(|&node| corners.map(|corner| self.tree.children(node)[corner]));
                children.filter(|&child| child != Id::EMPTY).collect::<Vec<_>>()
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
        margin + strip.iter().map(|&leaf| leaf_margin(self.tree.rows(leaf))).min().unwrap_or(LEAF_SIDE) as i64
    }
}

fn live_cells(rows: &Leaf) -> u32 {
    rows.iter().map(|row| row.count_ones()).sum()
}
