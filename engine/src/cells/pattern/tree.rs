//! A store of quadtree nodes in which equal squares are one node.
//!
//! A node of level n is a square of 2^n cells a side. Leaves are 32×32, large enough that the
//! vector kernel, and not the hash table, does the work at the bottom of the tree.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::store::Store;

pub(crate) const LEAF_LEVEL: u32 = 5;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
/// Keeps every coordinate within an `i64`, and every population within a `u128`.
pub(crate) const MAX_LEVEL: u32 = 61;

/// Rows from the top, the leftmost cell in the lowest bit.
pub(crate) type Leaf = [u32; LEAF_SIDE];
/// North-west, north-east, south-west, south-east.
pub(crate) type Quad = [Id; 4];

/// A node is its children and its future, and a leaf its rows.
pub(super) type Nodes = Store<2, 3>;
pub(super) type Leaves = Store<16, 16>;
pub(super) const FUTURE: usize = 2;

/// Memory past which the store could run out of ids.
pub(crate) const MAX_BYTES: u64 = Nodes::ITEM_BYTES << 30;

/// A node or a leaf. Its level is known from where it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub(super) u32);

impl Id {
    /// The empty square of any level.
    pub(crate) const EMPTY: Self = Self(0);
    pub(super) const LEAF_TAG: u32 = 1 << 31;

    pub(super) fn of_leaf(index: u32) -> Self {
        Self(if index == 0 {
            0
        } else {
            index | Self::LEAF_TAG
        })
    }

    pub(super) fn is_leaf(self) -> bool {
        self.0 & Self::LEAF_TAG != 0
    }

    pub(super) fn index(self) -> usize {
        (self.0 & !Self::LEAF_TAG) as usize
    }
}

/// What HashLife remembers of a node: its centre after 2^`log_steps` generations. The upper half of
/// the word has `log_steps` + 1, so that a word of 0 means nothing known.
fn future_word(log_steps: u32, centre: Id) -> u64 {
    u64::from(log_steps + 1) << 32 | u64::from(centre.0)
}

pub(super) const UNKNOWN: u64 = 0;
/// A hint that some thread has begun on the future. One that is left behind does no harm.
const BEGUN: u64 = u64::MAX << 32;

#[derive(Clone)]
pub(crate) struct Tree {
    pub(super) nodes: Nodes,
    pub(super) leaves: Leaves,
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

    /// The square of twice the side that has `node` in its middle.
    pub(crate) fn padded(&mut self, node: Id) -> Id {
        let children = self.children(node);
        let quadrants = std::array::from_fn(|corner| {
            let mut quad = [Id::EMPTY; 4];
            quad[3 - corner] = children[corner];
            self.node(quad)
        });
        self.node(quadrants)
    }

    /// The one leaf with these rows.
    #[inline]
    pub(crate) fn leaf(&mut self, rows: &Leaf) -> Id {
        Id::of_leaf(self.leaves.insert(&bytemuck::cast(*rows)))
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

    /// For [`Adder`](super::Adder)s, which can't.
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
        let [nw, ne, sw, se] = quad.map(|child| self.children(child));
        [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ]
    }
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
pub(super) fn key(children: Quad) -> [u64; 2] {
    bytemuck::cast(children.map(|child| child.0))
}
