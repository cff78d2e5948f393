//! Adding to a tree that threads share. Each claims a few free places at a time, and none can make
//! the tree grow.

use super::store::Claim;
use super::tree::{Id, Leaf, Quad, Tree, key};
use crate::bits::{low_bits, ones};

impl Tree {
    /// A way for one of several threads to add to the tree.
    pub(crate) fn adder(&self) -> Adder<'_> {
        Adder {
            tree: self,
            nodes: 0..0,
            leaves: 0..0,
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

        // A bit for each guess that is right, the first in the highest place. No branch waits for
        // memory.
        let mut right = 0u32;
        for (id, &children) in ids.iter().zip(&quads) {
            let found = nodes.key(id.index());
            let sought = key(children);
            let differences = (found[0] ^ sought[0]) | (found[1] ^ sought[1]);
            right = right << 1 | u32::from(differences == 0);
        }

        for wrong in ones(u64::from(!right) & low_bits(N)) {
            let index = N - 1 - wrong;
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
