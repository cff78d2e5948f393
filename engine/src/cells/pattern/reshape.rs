//! Cutting a pattern, turning it and realigning its tree, node by node and never cell by cell.

use foldhash::HashMap;

use super::stack::map_layers;
use super::tree::{Id, LEAF_LEVEL, Leaf, Quad, Tree, block, cut_leaf};
use super::{Pattern, quadrants};
use crate::bits::{low_bits, ones};
use crate::error::Result;
use crate::geometry::Rect;
use crate::runtime::{Budget, Pace};

/// An entry of a memo, with its share of a hash map that is growing.
const MEMO_BYTES: u64 = 128;

/// Nodes being made, within a budget.
pub(super) struct Rebuilder<'a, K> {
    pub(super) tree: &'a mut Tree,
    memo: HashMap<K, Id>,
    budget: &'a dyn Budget,
    pace: Pace<'a>,
}

impl<'a, K: std::hash::Hash + Eq> Rebuilder<'a, K> {
    pub(super) fn new(tree: &'a mut Tree, budget: &'a dyn Budget) -> Self {
        Self {
            tree,
            memo: HashMap::default(),
            budget,
            pace: Pace::new(budget, 1 << 12),
        }
    }

    pub(super) fn memoised(
        &mut self,
        key: K,
        make: impl FnOnce(&mut Self) -> Result<Id>,
    ) -> Result<Id> {
        if let Some(&made) = self.memo.get(&key) {
            return Ok(made);
        }
        self.pace.spend(1)?;
        self.budget
            .reserve(self.tree.memory() + self.memo.len() as u64 * MEMO_BYTES)?;
        let made = make(self)?;
        self.memo.insert(key, made);
        Ok(made)
    }

    pub(super) fn node(
        &mut self,
        mut child: impl FnMut(&mut Self, usize) -> Result<Id>,
    ) -> Result<Id> {
        let children = [
            child(self, 0)?,
            child(self, 1)?,
            child(self, 2)?,
            child(self, 3)?,
        ];
        Ok(self.tree.node(children))
    }
}

impl Rebuilder<'_, (Id, Rect)> {
    /// Copies the cells of `id`, which covers `square`, that are inside `window`.
    pub(super) fn clip(&mut self, source: &Tree, id: Id, square: Rect, window: Rect) -> Result<Id> {
        let kept = square.intersection(window);
        if id == Id::EMPTY || kept.is_empty() {
            return Ok(Id::EMPTY);
        }
        let kept = Rect {
            x: kept.x - square.x,
            y: kept.y - square.y,
            ..kept
        };

        self.memoised((id, kept), |this| {
            if square.width == 1 << LEAF_LEVEL {
                let columns = (low_bits(kept.width as usize) << kept.x) as u32;
                let mut rows = Leaf::default();
                for y in kept.y..kept.bottom() {
                    rows[y as usize] = source.row(id, y as usize) & columns;
                }
                return Ok(this.tree.leaf(&rows));
            }
            let parts = quadrants(source.children(id), square);
            this.node(|this, corner| {
                let (child, square) = parts[corner];
                this.clip(source, child, square, window)
            })
        })
    }
}

impl Rebuilder<'_, Quad> {
    /// The square of `level` whose top-left cell is (x, y) of four squares of that level.
    fn cut(&mut self, mut quad: Quad, level: u32, x: u64, y: u64) -> Result<Id> {
        // Squares that the cut does not reach are left out of the key, so that more keys are equal.
        for (corner, id) in quad.iter_mut().enumerate() {
            if x == 0 && corner % 2 == 1 || y == 0 && corner / 2 == 1 {
                *id = Id::EMPTY;
            }
        }
        if (x, y) == (0, 0) || quad == [Id::EMPTY; 4] {
            return Ok(quad[0]);
        }
        self.memoised(quad, |this| {
            if level == LEAF_LEVEL {
                let rows = this.tree.join_leaves(quad);
                return Ok(this.tree.leaf(&cut_leaf(&rows, x as usize, y as usize)));
            }
            let half = 1 << (level - 1);
            let sixteenths = this.tree.grandchildren(quad);
            this.node(|this, corner| {
                let quad = block(
                    &sixteenths,
                    (y / half) as usize + corner / 2,
                    (x / half) as usize + corner % 2,
                );
                this.cut(quad, level - 1, x % half, y % half)
            })
        })
    }
}

/// Where (x, y) goes in a square of so many places a side.
type Place<'a> = &'a dyn Fn(u64, usize, usize) -> (usize, usize);

impl Rebuilder<'_, Id> {
    fn turn(&mut self, source: &Tree, id: Id, level: u32, place: Place<'_>) -> Result<Id> {
        if id == Id::EMPTY {
            return Ok(id);
        }
        self.memoised(id, |this| {
            if level == LEAF_LEVEL {
                let mut rows = Leaf::default();
                for (y, row) in source.rows(id).into_iter().enumerate() {
                    for x in ones(row.into()) {
                        let (new_x, new_y) = place(1 << LEAF_LEVEL, x, y);
                        rows[new_y] |= 1 << new_x;
                    }
                }
                return Ok(this.tree.leaf(&rows));
            }
            let mut children = [Id::EMPTY; 4];
            for (corner, child) in source.children(id).into_iter().enumerate() {
                let (x, y) = place(2, corner % 2, corner / 2);
                children[2 * y + x] = this.turn(source, child, level - 1, place)?;
            }
            Ok(this.tree.node(children))
        })
    }
}

impl Pattern {
    /// The root's square with its cells put where `place` says, centred on the origin.
    pub(crate) fn turned(&self, place: Place<'_>, budget: &dyn Budget) -> Result<Self> {
        let mut tree = Tree::default();
        let mut rebuilder = Rebuilder::new(&mut tree, budget);
        let roots = map_layers(self.roots(), |root| {
            rebuilder.turn(&self.tree, root, self.level, place)
        })?;
        Ok(Self::new(tree, roots, self.level, (0, 0)))
    }

    /// The cells inside `window`, in a tree of their own.
    pub(crate) fn clipped(&self, window: Rect, budget: &dyn Budget) -> Result<Self> {
        let mut tree = Tree::default();
        let mut rebuilder = Rebuilder::new(&mut tree, budget);
        let roots = map_layers(self.roots(), |root| {
            rebuilder.clip(&self.tree, root, self.square(), window)
        })?;
        Ok(Self::new(tree, roots, self.level, self.centre))
    }

    /// A copy with no garbage, and nothing that HashLife remembers.
    pub(crate) fn compacted(&self, budget: &dyn Budget) -> Result<Self> {
        self.clipped(self.square(), budget)
    }

    /// Rebuilds the tree around another centre. The cells stay where they are.
    pub(crate) fn recentre(&mut self, x: i64, y: i64, budget: &dyn Budget) -> Result<()> {
        self.shrink();
        if self.centre == (x, y) {
            return Ok(());
        }
        let (old_x, old_y) = self.centre;
        let (dx, dy) = (x - old_x, y - old_y);

        // The new root must hold the old one, and is cut out of a square that is larger still.
        let farthest = (1 << (self.level - 1)) + dx.unsigned_abs().max(dy.unsigned_abs());
        let level = farthest.next_power_of_two().ilog2() + 1;
        while self.level <= level {
            self.expand()?;
        }

        let roots = self.roots();
        let half = 1 << (level - 1);
        let mut rebuilder = Rebuilder::new(&mut self.tree, budget);
        let roots = map_layers(roots, |root| {
            let quad = rebuilder.tree.children(root);
            rebuilder.cut(quad, level, (half + dx) as u64, (half + dy) as u64)
        })?;
        self.set_roots(roots);
        self.level = level;
        self.centre = (x, y);
        self.shrink();
        Ok(())
    }
}
