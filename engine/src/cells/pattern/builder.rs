//! Building a quadtree from cells given in any order. They are first put into loose leaves, which
//! are then sorted so that the leaves of each node lie together.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::stack::{EMPTY_STACK, Stack};
use super::tree::{Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Tree};
use super::{Pattern, check_coordinates};
use crate::bits::{low_bits, ones};
use crate::error::Result;
use crate::layers::{MOST_LAYERS, layers_with};
use crate::runtime::{Budget, Pace, count_steps, push_tightly};

/// A loose leaf, with its share of a hash map that is growing.
const LOOSE_LEAF_BYTES: u64 = size_of::<Leaf>() as u64 * 9 / 8 + 96;

/// A loose leaf, and where it lies.
struct Placed {
    /// Its column and row among leaves, counted from the root's top-left corner.
    place: [u64; 2],
    leaf: usize,
}

impl Pattern {
    /// The pattern with these live cells, as (x, y).
    pub fn from_points(
        points: impl IntoIterator<Item = (i64, i64)>,
        budget: &dyn Budget,
    ) -> Result<Self> {
        let mut builder = PatternBuilder::new(budget);
        points
            .into_iter()
            .try_for_each(|(x, y)| builder.add_word(x, y, 1))?;
        builder.finish()
    }

    /// The pattern with these cells, as (x, y, state). A cell that comes twice has its last state.
    pub fn from_states(
        cells: impl IntoIterator<Item = (i64, i64, u8)>,
        budget: &dyn Budget,
    ) -> Result<Self> {
        let mut builder = PatternBuilder::new(budget);
        cells
            .into_iter()
            .try_for_each(|(x, y, state)| builder.set(x, y, state))?;
        builder.finish()
    }
}

/// The loose leaves of one layer.
#[derive(Default)]
struct Layer {
    /// The index in the builder's `leaves` of each occupied one, by its column and row among leaves.
    places: HashMap<(i64, i64), usize>,
    /// Cells mostly come in reading order, so the next is likely to be in the same leaf.
    latest: Option<((i64, i64), usize)>,
}

pub(crate) struct PatternBuilder<'a> {
    layers: [Layer; MOST_LAYERS],
    leaves: Vec<Leaf>,
    budget: &'a dyn Budget,
    pace: Pace<'a>,
}

impl<'a> PatternBuilder<'a> {
    pub(crate) fn new(budget: &'a dyn Budget) -> Self {
        let pace = Pace::new(budget, 1 << 12);
        Self {
            layers: Default::default(),
            leaves: Vec::new(),
            budget,
            pace,
        }
    }

    /// Adds the cells from (x, y) rightward whose bits are set in `word`.
    pub(crate) fn add_word(&mut self, x: i64, y: i64, word: u64) -> Result<()> {
        self.add_to_layer(0, x, y, word)
    }

    pub(crate) fn add_to_layer(&mut self, layer: usize, x: i64, y: i64, word: u64) -> Result<()> {
        check_coordinates(x, y)?;
        self.pace.spend(1)?;
        count_steps(1);
        let mut cells = u128::from(word) << x.rem_euclid(LEAF_SIDE as i64);
        let mut column = x >> LEAF_LEVEL;
        while cells != 0 {
            if cells as u32 != 0 {
                self.leaf(layer, (column, y >> LEAF_LEVEL))?
                    [y.rem_euclid(LEAF_SIDE as i64) as usize] |= cells as u32;
            }
            cells >>= LEAF_SIDE;
            column += 1;
        }
        Ok(())
    }

    /// Adds `len` cells in `state` from (x, y) rightward, where none has been added.
    pub(crate) fn add_run(&mut self, x: i64, y: i64, len: u64, state: u8) -> Result<()> {
        // A few digits can ask for a run that no memory holds, so a long one is admitted before it
        // is begun.
        if len > 1 << 16 {
            self.budget
                .reserve((len >> LEAF_LEVEL).saturating_mul(LOOSE_LEAF_BYTES))?;
        }
        for done in (0..len).step_by(64) {
            let word = low_bits((len - done).min(64) as usize);
            for layer in ones(layers_with(state)) {
                self.add_to_layer(layer, x.saturating_add_unsigned(done), y, word)?;
            }
        }
        Ok(())
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        let wanted = layers_with(state);
        let place = (x >> LEAF_LEVEL, y >> LEAF_LEVEL);
        let [column, row] = [x, y].map(|at| at.rem_euclid(LEAF_SIDE as i64) as usize);

        for layer in 0..MOST_LAYERS {
            if wanted >> layer & 1 == 1 {
                self.add_to_layer(layer, x, y, 1)?;
            } else if let Some(&leaf) = self.layers[layer].places.get(&place) {
                self.leaves[leaf][row] &= !(1 << column);
            }
        }
        Ok(())
    }

    fn memory(&self) -> u64 {
        self.leaves.len() as u64 * LOOSE_LEAF_BYTES
    }

    fn leaf(&mut self, layer: usize, place: (i64, i64)) -> Result<&mut Leaf> {
        let layer = &mut self.layers[layer];
        let index = match layer.latest {
            Some((latest, index)) if latest == place => index,
            _ => *layer.places.entry(place).or_insert(self.leaves.len()),
        };
        layer.latest = Some((place, index));
        if index == self.leaves.len() {
            push_tightly(&mut self.leaves, [0; LEAF_SIDE]);
            self.budget.reserve(self.memory())?;
        }
        Ok(&mut self.leaves[index])
    }

    pub(crate) fn finish(self) -> Result<Pattern> {
        let mut pattern = Pattern::default();
        self.finish_in(&mut pattern)?;
        Ok(pattern)
    }

    /// Makes the cells those of `pattern`, counted from its centre. Its tree is kept.
    pub(crate) fn finish_in(mut self, pattern: &mut Pattern) -> Result<()> {
        // `!x` is how far left of the origin a negative column is. Only the highest bit of the
        // farthest matters.
        let farthest = self.layers[0]
            .places
            .keys()
            .fold(0, |bits, &(x, y)| bits | x.max(!x) | y.max(!y));
        let half_side = (farthest as u64 + 1).next_power_of_two();
        let level = LEAF_LEVEL + 1 + half_side.ilog2();

        let mut roots: Stack = EMPTY_STACK;
        for (root, layer) in roots.iter_mut().zip(std::mem::take(&mut self.layers)) {
            let to_placed = |((x, y), leaf)| Placed {
                place: [x, y].map(|at| half_side.wrapping_add_signed(at)),
                leaf,
            };
            let mut leaves: Vec<_> = layer.places.into_iter().map(to_placed).collect();
            if !leaves.is_empty() {
                leaves.sort_unstable_by(|a, b| in_quadtree_order(a.place, b.place));
                *root = self.node(&leaves, level, &mut pattern.tree)?;
            }
        }
        pattern.set_roots(roots);
        pattern.level = level;
        Ok(())
    }

    /// The square of `level` that holds `leaves`.
    fn node(&mut self, leaves: &[Placed], level: u32, tree: &mut Tree) -> Result<Id> {
        self.pace.spend(4)?;
        if level == LEAF_LEVEL {
            self.budget.reserve(self.memory() + tree.memory())?;
            return Ok(tree.leaf(&self.leaves[leaves[0].leaf]));
        }

        let corner = |placed: &Placed| {
            let [right, down] = placed.place.map(|at| at >> (level - 1 - LEAF_LEVEL) & 1);
            (2 * down + right) as usize
        };
        let mut children = [Id::EMPTY; 4];
        for part in leaves.chunk_by(|a, b| corner(a) == corner(b)) {
            children[corner(&part[0])] = self.node(part, level - 1, tree)?;
        }
        Ok(tree.node(children))
    }
}

/// By the coordinate that differs in the higher bit, so that the leaves of any node lie together.
fn in_quadtree_order([ax, ay]: [u64; 2], [bx, by]: [u64; 2]) -> Ordering {
    if (ax ^ bx).leading_zeros() < (ay ^ by).leading_zeros() {
        ax.cmp(&bx)
    } else {
        ay.cmp(&by)
    }
}
