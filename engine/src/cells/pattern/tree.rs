//! A store of quadtree nodes in which equal squares are one node.
//!
//! A node of level n is a square of 2^n cells a side. Leaves are 32×32, large enough that the
//! vector kernel, and not the hash table, does the work at the bottom of the tree.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::store::{Claim, Store};
use crate::bits::{low_bits, ones};
use crate::runtime::Pace;

pub(crate) const LEAF_LEVEL: u32 = 5;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
/// Keeps every coordinate within an `i64`, and every population within a `u128`.
pub(crate) const MAX_LEVEL: u32 = 61;

/// Rows from the top, the leftmost cell in the lowest bit.
pub(crate) type Leaf = [u32; LEAF_SIDE];
/// North-west, north-east, south-west, south-east.
pub(crate) type Quad = [Id; 4];

/// A node is its children and its future, and a leaf its rows.
type Nodes = Store<2, 3>;
type Leaves = Store<16, 16>;
const FUTURE: usize = 2;

/// Memory past which the store could run out of ids.
pub(crate) const MAX_BYTES: u64 = Nodes::ITEM_BYTES << 30;

/// A node or a leaf. Its level is known from where it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    /// The empty square of any level.
    pub(crate) const EMPTY: Self = Self(0);
    const LEAF_TAG: u32 = 1 << 31;

    fn of_leaf(index: u32) -> Self {
        Self(if index == 0 {
            0
        } else {
            index | Self::LEAF_TAG
        })
    }

    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF_TAG != 0
    }

    fn index(self) -> usize {
        (self.0 & !Self::LEAF_TAG) as usize
    }
}

/// What HashLife remembers of a node: its centre after 2^`log_steps` generations, which are in the
/// upper half, plus one.
fn future_word(log_steps: u32, centre: Id) -> u64 {
    u64::from(log_steps + 1) << 32 | u64::from(centre.0)
}

const UNKNOWN: u64 = 0;
/// A hint that some thread has begun on the future. One that is left behind does no harm.
const BEGUN: u64 = u64::MAX << 32;

/// Which remembered futures a collection keeps alive.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    AllFutures,
    FuturesOfRoots,
}

#[derive(Clone)]
pub(crate) struct Tree {
    nodes: Nodes,
    leaves: Leaves,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: Store::new(),
            leaves: Store::new(),
        }
    }
}

impl Tree {
    pub(crate) fn memory(&self) -> u64 {
        self.nodes.memory() + self.leaves.memory()
    }

    /// About how many nodes there are, garbage included.
    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(crate) fn children(&self, node: Id) -> Quad {
        bytemuck::cast::<_, [u32; 4]>(self.nodes.key(node.index())).map(Id)
    }

    #[inline]
    pub(crate) fn rows(&self, leaf: Id) -> Leaf {
        bytemuck::cast(self.leaves.key(leaf.index()))
    }

    #[inline]
    pub(crate) fn row(&self, leaf: Id, y: usize) -> u32 {
        bytemuck::cast::<_, [u32; 2]>(self.leaves.words(leaf.index())[y / 2].load(Relaxed))[y % 2]
    }

    #[inline]
    pub(crate) fn future(&self, node: Id, log_steps: u32) -> Option<Id> {
        let word = self.nodes.words(node.index())[FUTURE].load(Acquire);
        (word == future_word(log_steps, Id(word as u32))).then_some(Id(word as u32))
    }

    /// Says whether this thread is the first to know it.
    #[inline]
    pub(crate) fn remember(&self, node: Id, log_steps: u32, centre: Id) -> bool {
        let word = future_word(log_steps, centre);
        self.nodes.words(node.index())[FUTURE].swap(word, AcqRel) != word
    }

    /// Says whether this thread is the first to begin on that future.
    #[inline]
    pub(crate) fn begin(&self, node: Id, log_steps: u32) -> bool {
        let is_open = |word: u64| word != BEGUN && word != future_word(log_steps, Id(word as u32));
        self.nodes.words(node.index())[FUTURE]
            .fetch_update(Relaxed, Relaxed, |word| is_open(word).then_some(BEGUN))
            .is_ok()
    }

    /// The one node with these children.
    #[inline]
    pub(crate) fn node(&mut self, children: Quad) -> Id {
        Id(self.nodes.insert(&key(children)))
    }

    /// The one leaf with these rows.
    #[inline]
    pub(crate) fn leaf(&mut self, rows: &Leaf) -> Id {
        Id::of_leaf(self.leaves.insert(&bytemuck::cast(*rows)))
    }

    /// A way for one of several threads to add to the tree.
    pub(crate) fn adder(&self) -> Adder<'_> {
        Adder {
            tree: self,
            nodes: 0..0,
            leaves: 0..0,
        }
    }

    /// The memory that the tree takes once it has [room](Self::make_room).
    pub(crate) fn memory_with_room(&self) -> u64 {
        let nodes = if self.nodes.is_full() {
            self.nodes.growth() as u64
        } else {
            0
        };
        let leaves = if self.leaves.is_full() {
            self.leaves.growth() as u64
        } else {
            0
        };
        self.memory() + nodes * Nodes::ITEM_BYTES + leaves * Leaves::ITEM_BYTES
    }

    /// For [`Adder`]s, which can't.
    pub(crate) fn make_room(&mut self) {
        if self.nodes.is_full() {
            self.nodes.grow();
        }
        if self.leaves.is_full() {
            self.leaves.grow();
        }
    }

    /// The 64 rows of a square of four leaves.
    #[inline]
    pub(crate) fn join_leaves(&self, quad: Quad) -> [u64; 64] {
        let mut rows = [0; 64];
        for (half, pair) in rows.chunks_exact_mut(LEAF_SIDE).zip(quad.chunks_exact(2)) {
            for ((row, west), east) in half
                .iter_mut()
                .zip(self.rows(pair[0]))
                .zip(self.rows(pair[1]))
            {
                *row = u64::from(west) | u64::from(east) << LEAF_SIDE;
            }
        }
        rows
    }

    /// The 4×4 grandchildren of the square made of `quad`, by row and column.
    #[inline]
    pub(crate) fn grandchildren(&self, quad: Quad) -> [[Id; 4]; 4] {
        let [a, b, c, d] = quad.map(|child| self.children(child));
        [
            [a[0], a[1], b[0], b[1]],
            [a[2], a[3], b[2], b[3]],
            [c[0], c[1], d[0], d[1]],
            [c[2], c[3], d[2], d[3]],
        ]
    }

    /// Frees all that `roots` do not need, and renumbers the rest. Every id but those in `roots`
    /// becomes invalid. Half a collection would leave no tree, so `pace` can pause it but not stop
    /// it.
    pub(crate) fn collect(&mut self, roots: &mut [Id], keep: Keep, pace: &mut Pace<'_>) {
        // Freed first, to make room for the marks.
        self.nodes.drop_table();
        self.leaves.drop_table();
        let mut moves = Moves {
            nodes: vec![Id::EMPTY; self.nodes.len()],
            leaves: vec![Id::EMPTY; self.leaves.len()],
        };
        for &root in roots.iter() {
            self.mark(root, keep, &mut moves, pace);
            if keep == Keep::FuturesOfRoots && !root.is_leaf() {
                self.mark(self.any_future(root), keep, &mut moves, pace);
            }
        }
        self.nodes.compact(renumber(&mut moves.nodes, 0));
        self.leaves
            .compact(renumber(&mut moves.leaves, Id::LEAF_TAG));

        for node in (1..self.nodes.len() as u32).map(Id) {
            pace.pause();
            let (words, centre) = (self.nodes.words(node.index()), self.any_future(node));
            let [low, high] = key(self.children(node).map(|child| *moves.of(child)));
            let future = match *moves.of(centre) {
                Id::EMPTY if centre != Id::EMPTY => UNKNOWN,
                moved => words[FUTURE].load(Relaxed) ^ u64::from(centre.0 ^ moved.0),
            };
            words
                .iter()
                .zip([low, high, future])
                .for_each(|(word, value)| word.store(value, Relaxed));
        }
        roots.iter_mut().for_each(|root| *root = *moves.of(*root));
        drop(moves);
        self.nodes.reindex(pace);
        self.leaves.reindex(pace);
    }

    /// After however many generations; empty if there is none.
    fn any_future(&self, node: Id) -> Id {
        Id(self.nodes.words(node.index())[FUTURE].load(Relaxed) as u32)
    }

    fn mark(&self, id: Id, keep: Keep, moves: &mut Moves, pace: &mut Pace<'_>) {
        if std::mem::replace(moves.of(id), id) == id || id.is_leaf() {
            return;
        }
        pace.pause();
        self.children(id)
            .into_iter()
            .for_each(|child| self.mark(child, keep, moves, pace));
        if keep == Keep::AllFutures {
            self.mark(self.any_future(id), keep, moves, pace);
        }
    }
}

/// Adds to a shared tree. Each method gives None when the tree has no room.
pub(crate) struct Adder<'a> {
    tree: &'a Tree,
    nodes: Claim,
    leaves: Claim,
}

impl Adder<'_> {
    #[inline]
    pub(crate) fn node(&mut self, children: Quad) -> Option<Id> {
        self.tree
            .nodes
            .find_or_add(&key(children), &mut self.nodes)
            .map(Id)
    }

    /// As [`Self::node`] for each, in stages, so that the cache misses of each stage overlap.
    #[inline]
    pub(crate) fn nodes<const N: usize>(&mut self, quads: [Quad; N]) -> Option<[Id; N]> {
        let nodes = &self.tree.nodes;
        let mut ids = quads.map(|children| Id(nodes.guess(&key(children))));
        let is_right = |id: &Id, children: &Quad| {
            let ([a, b], [c, d]) = (nodes.key(id.index()), key(*children));
            (a ^ c) | (b ^ d) == 0
        };
        let right = ids.iter().zip(&quads).fold(0u32, |right, (id, children)| {
            right << 1 | u32::from(is_right(id, children))
        });
        for index in ones(u64::from(!right) & low_bits(N)).map(|bit| N - 1 - bit) {
            ids[index] = self.node(quads[index])?;
        }
        Some(ids)
    }

    #[inline]
    pub(crate) fn leaf(&mut self, rows: &Leaf) -> Option<Id> {
        self.tree
            .leaves
            .find_or_add(&bytemuck::cast(*rows), &mut self.leaves)
            .map(Id::of_leaf)
    }
}

impl Drop for Adder<'_> {
    fn drop(&mut self) {
        self.tree.nodes.release(self.nodes.clone());
        self.tree.leaves.release(self.leaves.clone());
    }
}

/// Where a collection moves each node and leaf; [`Id::EMPTY`] for those that it frees.
struct Moves {
    nodes: Vec<Id>,
    leaves: Vec<Id>,
}

impl Moves {
    fn of(&mut self, id: Id) -> &mut Id {
        if id.is_leaf() {
            &mut self.leaves[id.index()]
        } else {
            &mut self.nodes[id.index()]
        }
    }
}

/// Gives the index of each mark, and turns the mark into its item's new id.
fn renumber(marks: &mut [Id], tag: u32) -> impl Iterator<Item = usize> {
    let marked = marks
        .iter_mut()
        .enumerate()
        .filter(|(_, mark)| **mark != Id::EMPTY);
    marked.zip(1..).map(move |((old, mark), new)| {
        *mark = Id(new | tag);
        old
    })
}

/// The leaf whose top-left cell is (x, y) of a 64×64 square.
#[inline]
pub(crate) fn cut_leaf(rows: &[u64; 64], x: usize, y: usize) -> Leaf {
    std::array::from_fn(|row| (rows[y + row] >> x) as u32)
}

/// The 2×2 block of `ids` whose top-left is at that row and column.
#[inline]
pub(crate) fn block<const N: usize>(ids: &[[Id; N]; N], row: usize, column: usize) -> Quad {
    [
        ids[row][column],
        ids[row][column + 1],
        ids[row + 1][column],
        ids[row + 1][column + 1],
    ]
}

#[inline]
fn key(children: Quad) -> [u64; 2] {
    bytemuck::cast(children.map(|child| child.0))
}
