//! A store of quadtree nodes in which equal squares are one node.
//!
//! A node of level n is a square of 2^n cells a side. Leaves are 32×32, large enough that the vector kernel, and
//! not the hash table, does the work at the bottom of the tree.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::RandomState;

use super::table::IdTable;
use crate::bits::{low_bits, ones};
use crate::budget::{Pace, push, tally};

pub(crate) const LEAF_LEVEL: u32 = 5;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
/// Keeps every coordinate within an `i64`, and every population within a `u128`.
pub(crate) const MAX_LEVEL: u32 = 61;

/// Rows from the top, the leftmost cell in the lowest bit.
pub(crate) type Leaf = [u32; LEAF_SIDE];
/// North-west, north-east, south-west, south-east.
pub(crate) type Quad = [Id; 4];

const NODE_BYTES: u64 = size_of::<Node>() as u64 * 9 / 8 + IdTable::ENTRY_BYTES;
const LEAF_BYTES: u64 = size_of::<Leaf>() as u64 * 9 / 8 + IdTable::ENTRY_BYTES;
/// Memory past which the store could run out of ids.
pub(crate) const MAX_BYTES: u64 = NODE_BYTES << 30;

/// A node or a leaf. Its level is known from where it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    /// The empty square of any level.
    pub(crate) const EMPTY: Self = Self(0);
    const LEAF_TAG: u32 = 1 << 31;

    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF_TAG != 0
    }

    fn index(self) -> usize {
        (self.0 & !Self::LEAF_TAG) as usize
    }
}

/// What HashLife remembers of a node: its centre after 2^`log_steps` generations.
#[derive(Clone, Copy)]
struct Future {
    centre: Id,
    log_steps: u32,
}

impl Future {
    const UNKNOWN: Self = Self { centre: Id::EMPTY, log_steps: u32::MAX };
}

#[derive(Clone, Copy)]
struct Node {
    children: Quad,
    future: Future,
}

/// Which remembered futures a collection keeps alive.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    AllFutures,
    FuturesOfRoots,
}

#[derive(Clone)]
pub(crate) struct Tree {
    // Index 0 of both is the empty square. A node's children come before it.
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    node_table: IdTable,
    leaf_table: IdTable,
    hasher: RandomState,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: vec![Node { children: [Id::EMPTY; 4], future: Future::UNKNOWN }],
            leaves: vec![[0; LEAF_SIDE]],
            node_table: IdTable::with_room_for(0),
            leaf_table: IdTable::with_room_for(0),
            hasher: RandomState::default(),
        }
    }
}

impl Tree {
    pub(crate) fn memory(&self) -> u64 {
        self.nodes.len() as u64 * NODE_BYTES + self.leaves.len() as u64 * LEAF_BYTES
    }

    #[inline]
    pub(crate) fn children(&self, node: Id) -> Quad {
        tally(1);
        self.nodes[node.index()].children
    }

    #[inline]
    pub(crate) fn rows(&self, leaf: Id) -> &Leaf {
        tally(1);
        &self.leaves[leaf.index()]
    }

    #[inline]
    pub(crate) fn future(&self, node: Id, log_steps: u32) -> Option<Id> {
        let future = self.nodes[node.index()].future;
        (future.log_steps == log_steps).then_some(future.centre)
    }

    #[inline]
    pub(crate) fn remember(&mut self, node: Id, log_steps: u32, centre: Id) {
        self.nodes[node.index()].future = Future { centre, log_steps };
    }

    /// The one node with these children.
    #[inline]
    pub(crate) fn node(&mut self, children: Quad) -> Id {
        if children == [Id::EMPTY; 4] {
            return Id::EMPTY;
        }
        let (hash, new_id) = (self.hash(key(children)), self.nodes.len() as u32);
        let id = self.node_table.find_or_add(hash, |id| self.nodes[id as usize].children == children, new_id);
        if id == new_id {
            push(&mut self.nodes, Node { children, future: Future::UNKNOWN });
        }
        Id(id)
    }

    /// As [`Self::node`] for each, in stages, so that the cache misses of each stage overlap.
    #[inline]
    pub(crate) fn nodes<const N: usize>(&mut self, quads: [Quad; N]) -> [Id; N] {
        let mut ids = quads.map(|children| Id(self.node_table.guess(self.hash(key(children)))));
        let right = ids
            .iter()
            .zip(&quads)
            .fold(0u32, |right, (id, children)| right << 1 | u32::from(key(self.children(*id)) == key(*children)));
        for index in ones(u64::from(!right) & low_bits(N)).map(|bit| N - 1 - bit) {
            ids[index] = self.node(quads[index]);
        }
        ids
    }

    #[inline]
    fn hash(&self, content: impl Hash) -> u32 {
        tally(1);
        (self.hasher.hash_one(content) >> 32) as u32
    }

    /// The one leaf with these rows.
    #[inline]
    pub(crate) fn leaf(&mut self, rows: &Leaf) -> Id {
        if rows.iter().fold(0, |any, row| any | row) == 0 {
            return Id::EMPTY;
        }
        let (hash, new_index) = (self.hash(rows), self.leaves.len() as u32);
        let index = self.leaf_table.find_or_add(hash, |index| self.leaves[index as usize] == *rows, new_index);
        if index == new_index {
            push(&mut self.leaves, *rows);
        }
        Id(index | Id::LEAF_TAG)
    }

    /// The 64 rows of a square of four leaves.
    #[inline]
    pub(crate) fn join_leaves(&self, quad: Quad) -> [u64; 64] {
        let mut rows = [0; 64];
        for (half, pair) in rows.chunks_exact_mut(LEAF_SIDE).zip(quad.chunks_exact(2)) {
            for ((row, west), east) in half.iter_mut().zip(self.rows(pair[0])).zip(self.rows(pair[1])) {
                *row = u64::from(*west) | u64::from(*east) << LEAF_SIDE;
            }
        }
        rows
    }

    /// The leaf whose top-left cell is (x, y) of a 64×64 square.
    #[inline]
    pub(crate) fn cut_leaf(&mut self, rows: &[u64; 64], x: usize, y: usize) -> Id {
        self.leaf(&std::array::from_fn(|row| (rows[y + row] >> x) as u32))
    }

    /// The 4×4 grandchildren of the square made of `quad`, by row and column.
    #[inline]
    pub(crate) fn grandchildren(&self, quad: Quad) -> [[Id; 4]; 4] {
        let [a, b, c, d] = quad.map(|child| self.children(child));
        [[a[0], a[1], b[0], b[1]], [a[2], a[3], b[2], b[3]], [c[0], c[1], d[0], d[1]], [c[2], c[3], d[2], d[3]]]
    }

    /// Frees all that `roots` do not need, and renumbers the rest. Every id but those in `roots` becomes invalid.
    /// Half a collection would leave no tree, so `pace` can pause it but not stop it.
    pub(crate) fn collect(&mut self, roots: &mut [Id], keep: Keep, pace: &mut Pace<'_>) {
        // Freed first, to make room for the marks.
        (self.node_table, self.leaf_table) = (IdTable::with_room_for(0), IdTable::with_room_for(0));
        let mut moves = Moves { nodes: vec![Id::EMPTY; self.nodes.len()], leaves: vec![Id::EMPTY; self.leaves.len()] };
        for &root in roots.iter() {
            self.mark(root, keep, &mut moves, pace);
            if keep == Keep::FuturesOfRoots && !root.is_leaf() {
                self.mark(self.nodes[root.index()].future.centre, keep, &mut moves, pace);
            }
        }
        compact(&mut self.nodes, &mut moves.nodes, 0);
        compact(&mut self.leaves, &mut moves.leaves, Id::LEAF_TAG);

        for node in &mut self.nodes {
            pace.pause();
            node.children = node.children.map(|child| *moves.of(child));
            let centre = *moves.of(node.future.centre);
            let freed = centre == Id::EMPTY && node.future.centre != Id::EMPTY;
            node.future = if freed { Future::UNKNOWN } else { Future { centre, ..node.future } };
        }
        roots.iter_mut().for_each(|root| *root = *moves.of(*root));
        drop(moves);

        self.node_table = index(self.nodes.iter().map(|node| self.hash(key(node.children))), pace);
        self.leaf_table = index(self.leaves.iter().map(|rows| self.hash(rows)), pace);
    }

    fn mark(&self, id: Id, keep: Keep, moves: &mut Moves, pace: &mut Pace<'_>) {
        if std::mem::replace(moves.of(id), id) == id || id.is_leaf() {
            return;
        }
        pace.pause();
        let node = &self.nodes[id.index()];
        node.children.into_iter().for_each(|child| self.mark(child, keep, moves, pace));
        if keep == Keep::AllFutures {
            self.mark(node.future.centre, keep, moves, pace);
        }
    }
}

/// Where a collection moves each node and leaf; [`Id::EMPTY`] for those that it frees.
struct Moves {
    nodes: Vec<Id>,
    leaves: Vec<Id>,
}

impl Moves {
    fn of(&mut self, id: Id) -> &mut Id {
        if id.is_leaf() { &mut self.leaves[id.index()] } else { &mut self.nodes[id.index()] }
    }
}

/// Closes the gaps between marked items, and turns each mark into the item's new id.
fn compact<T: Copy>(items: &mut Vec<T>, marks: &mut [Id], tag: u32) {
    let mut kept = 1;
    for (old, mark) in marks.iter_mut().enumerate().filter(|(_, mark)| **mark != Id::EMPTY) {
        items[kept] = items[old];
        *mark = Id(kept as u32 | tag);
        kept += 1;
    }
    items.truncate(kept);
    items.shrink_to_fit();
}

/// A table of distinct items, the first of which is the empty square.
fn index(hashes: impl ExactSizeIterator<Item = u32>, pace: &mut Pace<'_>) -> IdTable {
    let mut table = IdTable::with_room_for(hashes.len());
    for (index, hash) in (0..).zip(hashes).skip(1) {
        pace.pause();
        table.find_or_add(hash, |_| false, index);
    }
    table
}

/// The 2×2 block of `ids` whose top-left is at that row and column.
#[inline]
pub(crate) fn block<const N: usize>(ids: &[[Id; N]; N], row: usize, column: usize) -> Quad {
    [ids[row][column], ids[row][column + 1], ids[row + 1][column], ids[row + 1][column + 1]]
}

/// A node's children as one number, which hashes in a single multiplication.
#[inline]
fn key(children: Quad) -> u128 {
    bytemuck::cast(children.map(|child| child.0))
}
