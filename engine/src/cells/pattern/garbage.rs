//! Collecting a tree's garbage: mark what is needed, close the gaps, and give each node its
//! children's new ids.

use std::sync::atomic::Ordering::Relaxed;

use super::tree::{FUTURE, Id, Tree, UNKNOWN, key};
use crate::runtime::Pace;

/// Which remembered futures a collection keeps alive.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    AllFutures,
    FuturesOfRoots,
}

impl Tree {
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
            self.follow_moves(node, &mut moves);
        }
        for root in roots {
            *root = *moves.of(*root);
        }

        drop(moves);
        self.nodes.reindex(pace);
        self.leaves.reindex(pace);
    }

    /// Gives `node` the new ids of its children and of its future. A future that was freed is
    /// forgotten.
    fn follow_moves(&self, node: Id, moves: &mut Moves) {
        let words = self.nodes.words(node.index());
        let [low, high] = key(self.children(node).map(|child| *moves.of(child)));

        let centre = self.any_future(node);
        let future = match *moves.of(centre) {
            Id::EMPTY if centre != Id::EMPTY => UNKNOWN,
            moved => {
                let steps = words[FUTURE].load(Relaxed) & !u64::from(u32::MAX);
                steps | u64::from(moved.0)
            }
        };
        for (word, value) in words.iter().zip([low, high, future]) {
            word.store(value, Relaxed);
        }
    }

    /// After however many generations; empty if there is none.
    fn any_future(&self, node: Id) -> Id {
        Id(self.nodes.words(node.index())[FUTURE].load(Relaxed) as u32)
    }

    fn mark(&self, id: Id, keep: Keep, moves: &mut Moves, pace: &mut Pace<'_>) {
        let was_marked = std::mem::replace(moves.of(id), id) == id;
        if was_marked || id.is_leaf() {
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
