//! Visiting a pattern's cells in reading order, however sparse they are. The scan halves horizontal
//! strips of nodes until they are a leaf high, and passes over those that are empty.

use super::Pattern;
use super::tree::{Id, LEAF_LEVEL, LEAF_SIDE};
use crate::bits::low_bits;
use crate::error::{Error, Result};
use crate::geometry::Rect;
use crate::runtime::{Budget, Pace};

/// The occupied nodes of one horizontal strip, from the left, each with its x.
type Strip = [(i64, Id)];

impl Pattern {
    /// Calls `visit(x, y, word)` for the cells of a layer that are inside `window`, row by row and
    /// from the left. Up to `merged(y)` rows from y are given as one, in which a cell is alive if
    /// it is in any of them.
    pub(crate) fn for_each_merged_word<E: From<Error>>(
        &self,
        layer: usize,
        window: Rect,
        merged: impl Fn(i64) -> u64,
        budget: &dyn Budget,
        mut visit: impl FnMut(i64, i64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pace = Pace::new(budget, 1 << 14);
        self.for_each_strip(layer, window, LEAF_LEVEL, budget, &mut |top, strip| {
            let bottom = (top + LEAF_SIDE as i64).min(window.bottom());
            let mut y = top.max(window.y);
            while y < bottom {
                let count = merged(y).min(bottom.abs_diff(y));
                let first = (y - top) as usize;
                for &(left, leaf) in strip {
                    pace.spend(1)?;
                    let rows = first..first + count as usize;
                    let cells = rows.fold(0, |any, row| any | self.tree.row(leaf, row));

                    let x = left.max(window.x);
                    let in_window = low_bits(window.right().abs_diff(x).min(64) as usize);
                    let word = (u64::from(cells) >> (x - left)) & in_window;
                    if word != 0 {
                        visit(x, y, word)?;
                    }
                }
                y += count as i64;
            }
            Ok(())
        })
    }

    /// Calls `visit(y, strip)` for each strip of nodes of `level` that meets `window`, from the
    /// top.
    pub(crate) fn for_each_strip<E: From<Error>>(
        &self,
        layer: usize,
        window: Rect,
        level: u32,
        budget: &dyn Budget,
        visit: &mut dyn FnMut(i64, &Strip) -> Result<(), E>,
    ) -> Result<(), E> {
        let (root, square) = (self.roots()[layer], self.square());
        if root == Id::EMPTY || square.intersection(window).is_empty() {
            return Ok(());
        }
        let mut scan = Scan {
            pattern: self,
            window,
            level,
            budget,
            pace: Pace::new(budget, 1 << 12),
            visit,
        };
        scan.descend(square.y, &[(square.x, root)], self.level, 0)
    }
}

struct Scan<'a, E> {
    pattern: &'a Pattern,
    window: Rect,
    level: u32,
    budget: &'a dyn Budget,
    pace: Pace<'a>,
    visit: &'a mut dyn FnMut(i64, &Strip) -> Result<(), E>,
}

impl<E: From<Error>> Scan<'_, E> {
    /// `held` is the memory of the strips above this one.
    fn descend(&mut self, top: i64, strip: &Strip, level: u32, held: u64) -> Result<(), E> {
        self.pace.spend(1)?;
        if level <= self.level {
            return (self.visit)(top, strip);
        }
        // A few shared nodes can stand for a strip that is longer than any memory.
        let held = held + 2 * size_of_val(strip) as u64;
        if strip.len() > 1 << 12 {
            self.budget.reserve(held)?;
        }
        let half = 1 << (level - 1);
        let mut halves = Vec::with_capacity(2 * strip.len());
        for (top, corner) in [(top, 0), (top + half, 2)] {
            let in_window = |x| {
                !Rect::new(x, top, half as u64, half as u64)
                    .intersection(self.window)
                    .is_empty()
            };
            halves.clear();
            for &(x, node) in strip {
                self.pace.spend(1)?;
                let children = self.pattern.tree.children(node);
                let pair = [(x, children[corner]), (x + half, children[corner + 1])];
                halves.extend(
                    pair.into_iter()
                        .filter(|&(x, child)| child != Id::EMPTY && in_window(x)),
                );
            }
            if !halves.is_empty() {
                self.descend(top, &halves, level - 1, held)?;
            }
        }
        Ok(())
    }
}
