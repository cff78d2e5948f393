//! Building a quadtree from cells given in any order.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::tree::{Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Tree};
use super::{Pattern, check_reach};
use crate::bits::low_bits;
use crate::budget::{Budget, Pace, push, tally};
use crate::error::Result;

/// A loose leaf, with its share of a hash map that is growing.
const LOOSE_LEAF_BYTES: u64 = size_of::<Leaf>() as u64 * 9 / 8 + 96;

impl Pattern {
    /// The pattern with these live cells, as (x, y).
    pub fn from_points(points: impl IntoIterator<Item = (i64, i64)>, budget: &dyn Budget) -> Result<Self> {
        let mut builder = PatternBuilder::new(budget);
        points.into_iter().try_for_each(|(x, y)| builder.add_word(x, y, 1))?;
        builder.finish()
    }
}

pub(crate) struct PatternBuilder<'a> {
    /// The index in `leaves` of each occupied leaf, by its column and row among leaves.
    places: HashMap<(i64, i64), usize>,
    leaves: Vec<Leaf>,
    /// Cells mostly come in reading order, so the next is likely to be in the same leaf.
    latest: Option<((i64, i64), usize)>,
    budget: &'a dyn Budget,
    pace: Pace<'a>,
}

impl<'a> PatternBuilder<'a> {
    pub(crate) fn new(budget: &'a dyn Budget) -> Self {
        let pace = Pace::new(budget, 1 << 12);
        Self { places: HashMap::default(), leaves: Vec::new(), latest: None, budget, pace }
    }

    /// Adds the cells from (x, y) rightward whose bits are set in `word`.
    pub(crate) fn add_word(&mut self, x: i64, y: i64, word: u64) -> Result<()> {
        check_reach(x, y)?;
        self.pace.spend(1)?;
        tally(1);
        let mut cells = u128::from(word) << x.rem_euclid(LEAF_SIDE as i64);
        let mut column = x >> LEAF_LEVEL;
        while cells != 0 {
            if cells as u32 != 0 {
                self.leaf((column, y >> LEAF_LEVEL))?[y.rem_euclid(LEAF_SIDE as i64) as usize] |= cells as u32;
            }
            cells >>= LEAF_SIDE;
            column += 1;
        }
        Ok(())
    }

    /// Adds `len` live cells from (x, y) rightward.
    pub(crate) fn add_run(&mut self, x: i64, y: i64, len: u64) -> Result<()> {
        if len > 1 << 16 {
            self.budget.reserve((len >> LEAF_LEVEL).saturating_mul(LOOSE_LEAF_BYTES))?;
        }
        (0..len).step_by(64).try_for_each(|done| {
            self.add_word(x.saturating_add_unsigned(done), y, low_bits((len - done).min(64) as usize))
        })
    }

    fn memory(&self) -> u64 {
        self.leaves.len() as u64 * LOOSE_LEAF_BYTES
    }

    fn leaf(&mut self, place: (i64, i64)) -> Result<&mut Leaf> {
        let index = match self.latest {
            Some((latest, index)) if latest == place => index,
            _ => *self.places.entry(place).or_insert(self.leaves.len()),
        };
        self.latest = Some((place, index));
        if index == self.leaves.len() {
            push(&mut self.leaves, [0; LEAF_SIDE]);
            self.budget.reserve(self.memory())?;
        }
        Ok(&mut self.leaves[index])
    }

    pub(crate) fn finish(self) -> Result<Pattern> {
        let mut pattern = Pattern::default();
        (pattern.root, pattern.level) = self.finish_in(&mut pattern.tree)?;
        Ok(pattern)
    }

    /// Adds the cells to `tree`, as a root centred on the origin, and returns it with its level.
    pub(crate) fn finish_in(mut self, tree: &mut Tree) -> Result<(Id, u32)> {
        let held = self.memory();
        let mut spend = |tree: &Tree| self.pace.spend(4).and_then(|()| self.budget.reserve(held + tree.memory()));
        let leaves =
            self.places.into_iter().map(|(place, index)| spend(tree).map(|()| (place, tree.leaf(&self.leaves[index]))));
        let mut squares: Vec<((i64, i64), Id)> = leaves.collect::<Result<_>>()?;
        let mut level = LEAF_LEVEL;
        // Their room goes to the parents.
        drop(self.leaves);

        // In this order the children of a node lie together at every level, and so do the nodes of one region.
        squares.sort_unstable_by(|&(a, _), &(b, _)| in_quadtree_order(a, b));
        let parent = |&((x, y), _): &((i64, i64), Id)| (x >> 1, y >> 1);
        while squares.iter().any(|((x, y), _)| !(-1..=0).contains(x) || !(-1..=0).contains(y)) {
            let parents = squares.chunk_by(|a, b| parent(a) == parent(b)).map(|siblings| {
                let mut children = [Id::EMPTY; 4];
                siblings.iter().for_each(|&((x, y), id)| children[((y & 1) * 2 + (x & 1)) as usize] = id);
                spend(tree).map(|()| (parent(&siblings[0]), tree.node(children)))
            });
            squares = parents.collect::<Result<_>>()?;
            level += 1;
        }
        let mut children = [Id::EMPTY; 4];
        squares.into_iter().for_each(|((x, y), id)| children[((y + 1) * 2 + x + 1) as usize] = id);
        Ok((tree.node(children), level + 1))
    }
}

/// By the coordinate that differs in the higher bit.
fn in_quadtree_order((ax, ay): (i64, i64), (bx, by): (i64, i64)) -> Ordering {
    if (ax ^ bx).leading_zeros() < (ay ^ by).leading_zeros() { ax.cmp(&bx) } else { ay.cmp(&by) }
}
