//! A pattern's cells as states. Each [layer](crate::layers) has a root of its own in the one tree,
//! and all roots cover the same square.

use foldhash::HashSet;

use super::stack::{EMPTY_STACK, STACK_ENTRY_BYTES, Stack};
use super::tree::{Id, LEAF_LEVEL, LEAF_SIDE, Tree};
use super::{Pattern, quadrants};
use crate::bits::ones;
use crate::error::Result;
use crate::geometry::Rect;
use crate::layers::{self, MOST_LAYERS, Words};
use crate::runtime::{Budget, Pace};

impl Pattern {
    pub(crate) fn new(tree: Tree, roots: Stack, level: u32, centre: (i64, i64)) -> Self {
        let [root, higher @ ..] = roots;
        Self {
            tree,
            root,
            higher,
            level,
            centre,
        }
    }

    pub(crate) fn roots(&self) -> Stack {
        let mut roots = [self.root; MOST_LAYERS];
        roots[1..].copy_from_slice(&self.higher);
        roots
    }

    pub(crate) fn set_roots(&mut self, roots: Stack) {
        [self.root, ..] = roots;
        self.higher.copy_from_slice(&roots[1..]);
    }

    /// Up to the highest that is not empty.
    pub(crate) fn layer_count(&self) -> usize {
        let highest = self.roots().iter().rposition(|&root| root != Id::EMPTY);
        highest.unwrap_or(0) + 1
    }

    /// With every state above 1 made 1.
    pub(crate) fn flattened(mut self) -> Self {
        self.higher.fill(Id::EMPTY);
        self
    }

    /// The cells of each layer from (x, y) to the right edge of its leaf.
    pub(crate) fn words_at(&self, x: i64, y: i64) -> Words {
        self.roots().map(|root| self.word_at(root, x, y))
    }

    /// A cell whose state is not among the first `states`.
    pub(crate) fn find_beyond(
        &self,
        states: u16,
        budget: &dyn Budget,
    ) -> Result<Option<(i64, i64)>> {
        let mut pace = Pace::new(budget, 1 << 10);
        let mut seen = HashSet::default();
        let mut open = vec![(self.roots(), self.square())];

        while let Some((stack, square)) = open.pop() {
            if stack[1..] == EMPTY_STACK[1..] || !seen.insert(stack) {
                continue;
            }
            pace.spend(1)?;
            budget.reserve(seen.len() as u64 * STACK_ENTRY_BYTES)?;

            if square.width > 1 << LEAF_LEVEL {
                let squares = quadrants(self.tree.children(stack[0]), square).map(|(_, part)| part);
                let parts = self.tree.children_of_stack(stack).into_iter().zip(squares);
                open.extend(parts.rev());
            } else if let Some(place) = self.find_in_leaves(stack, square, states) {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn find_in_leaves(&self, leaves: Stack, square: Rect, states: u16) -> Option<(i64, i64)> {
        let pairs = self.tree.pairs_of_rows(leaves);
        let cell = pairs.iter().enumerate().find_map(|(index, words)| {
            ones(layers::beyond(words, states))
                .next()
                .map(|bit| 64 * index + bit)
        })?;
        Some((
            square.x + (cell % LEAF_SIDE) as i64,
            square.y + (cell / LEAF_SIDE) as i64,
        ))
    }
}
