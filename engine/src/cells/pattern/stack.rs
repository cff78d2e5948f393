//! The same square of every [layer](crate::layers), taken together.

use std::array::from_fn;

use super::tree::{Id, LEAF_SIDE, Leaf, Tree};
use crate::error::Result;
use crate::layers::{self, MOST_LAYERS, Words};

/// The same square of each layer.
pub(crate) type Stack = [Id; MOST_LAYERS];

pub(crate) const EMPTY_STACK: Stack = [Id::EMPTY; MOST_LAYERS];

/// An entry of a hash map that is growing, with a stack in it.
pub(crate) const STACK_ENTRY_BYTES: u64 = 4 * size_of::<Stack>() as u64;

/// The states of a leaf's cells, row by row.
pub(crate) type LeafStates = [[u8; LEAF_SIDE]; LEAF_SIDE];

impl Tree {
    pub(crate) fn children_of_stack(&self, stack: Stack) -> [Stack; 4] {
        let children = stack.map(|id| self.children(id));
        from_fn(|corner| children.map(|quad| quad[corner]))
    }

    pub(crate) fn stack_of_children(&mut self, children: [Stack; 4]) -> Stack {
        from_fn(|layer| match children.map(|child| child[layer]) {
            [Id::EMPTY, Id::EMPTY, Id::EMPTY, Id::EMPTY] => Id::EMPTY,
            quad => self.node(quad),
        })
    }

    pub(crate) fn states_of_leaves(&self, leaves: Stack) -> LeafStates {
        let pairs = self.pairs_of_rows(leaves);
        bytemuck::cast(pairs.map(|words| layers::to_states(&words)))
    }

    pub(crate) fn leaves_of_states(&mut self, states: &LeafStates) -> Stack {
        let pairs: [[u8; 64]; LEAF_SIDE / 2] = bytemuck::cast(*states);
        let pairs = pairs.map(|pair| layers::from_states(&pair));
        from_fn(|layer| {
            let rows: Leaf = from_fn(|y| (pairs[y / 2][layer] >> (y % 2 * LEAF_SIDE)) as u32);
            self.leaf(&rows)
        })
    }

    /// Two rows of a leaf fill a word.
    pub(super) fn pairs_of_rows(&self, leaves: Stack) -> [Words; LEAF_SIDE / 2] {
        let pair =
            |leaf, y| u64::from(self.row(leaf, y)) | u64::from(self.row(leaf, y + 1)) << LEAF_SIDE;
        from_fn(|index| leaves.map(|leaf| pair(leaf, 2 * index)))
    }
}

/// `stack` with each square that is not empty replaced by what `change` makes of it.
pub(super) fn map_layers(
    mut stack: Stack,
    mut change: impl FnMut(Id) -> Result<Id>,
) -> Result<Stack> {
    for id in stack.iter_mut().filter(|id| **id != Id::EMPTY) {
        *id = change(*id)?;
    }
    Ok(stack)
}
