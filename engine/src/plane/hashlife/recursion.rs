//! One thread's part in a step.
//!
//! Every thread runs the same recursion from the root, and they share what is remembered. One that
//! comes to a square that another has begun does the squares beside it first. If it is still not
//! done then, it goes in and helps.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::square::SquareKernel;
use crate::bits::ones;
use crate::cells::pattern::Adder;
use crate::cells::pattern::tree::{Id, LEAF_LEVEL, LEAF_SIDE, Quad, Tree, block, cut_leaf};
use crate::error::{Error, Result};
use crate::runtime::team::Worker;
use crate::runtime::{Budget, Pace};

/// The costs of a future, in the units of [`crate::plane::auto`].
const SQUARE_COST: u64 = 8;
const NODE_COST: u64 = 3;
const WORK_PER_SLICE: usize = 1 << 14;
/// Smaller squares are over too soon to be worth telling the other threads about.
const LEAST_SHARED_LEVEL: u32 = LEAF_LEVEL + 3;

/// What the threads have in common, from the root until they are done or all have unwound.
pub(super) struct Descent<'a> {
    pub(super) tree: &'a Tree,
    pub(super) kernel: &'a SquareKernel,
    pub(super) log_steps: u32,
    pub(super) is_shared: bool,
    /// A thread unwinds when it has done this much.
    pub(super) most_work: u64,
    pub(super) is_over: AtomicBool,
}

/// What one thread got done.
pub(super) struct Share {
    pub(super) future: Option<Id>,
    /// The futures that it was the first to find, so that the sum is the same on any number of
    /// threads.
    pub(super) work: u64,
    /// The nodes that it was working on when it unwound.
    pub(super) unfinished: Vec<Id>,
}

impl Descent<'_> {
    pub(super) fn run(&self, root: Id, level: u32, worker: &Worker<'_>) -> Result<Share> {
        let mut recursion = Recursion {
            descent: self,
            tree: self.tree,
            adder: self.tree.adder(),
            worker,
            work: 0,
            pace: Pace::new(worker, WORK_PER_SLICE),
            unfinished: Vec::new(),
            stop: None,
        };
        let future = recursion.future(root, level);

        // A thread that only gave up its core leaves the others to go on.
        if worker.is_wanted() {
            self.is_over.store(true, Relaxed);
        }
        match recursion.stop {
            Some(error) => Err(error),
            None => Ok(Share {
                future,
                work: recursion.work,
                unfinished: recursion.unfinished,
            }),
        }
    }
}

/// Its methods return None to unwind: when the tree is full, the budget says stop, or another
/// thread has finished.
struct Recursion<'a> {
    descent: &'a Descent<'a>,
    tree: &'a Tree,
    adder: Adder<'a>,
    worker: &'a Worker<'a>,
    work: u64,
    pace: Pace<'a>,
    /// Filled while unwinding.
    unfinished: Vec<Id>,
    /// Why it unwinds, if the budget said to. Kept here so that the recursion returns a single
    /// register.
    stop: Option<Error>,
}

impl Recursion<'_> {
    #[inline]
    fn log_steps(&self, level: u32) -> u32 {
        self.descent.log_steps.min(level - 2)
    }

    /// The centre of `node` after the step, or after the most generations that its level allows.
    #[inline]
    fn future(&mut self, node: Id, level: u32) -> Option<Id> {
        if node == Id::EMPTY {
            return Some(Id::EMPTY);
        }
        self.tree
            .future(node, self.log_steps(level))
            .or_else(|| self.compute(node, level))
    }

    fn compute(&mut self, node: Id, level: u32) -> Option<Id> {
        let children = self.tree.children(node);
        let log_steps = self.log_steps(level);
        let is_smallest = level == LEAF_LEVEL + 1;
        let cost = if is_smallest { SQUARE_COST } else { NODE_COST };
        self.spend(cost)?;

        let future = if is_smallest {
            let mut rows = self.tree.join_leaves(children);
            self.descent.kernel.step(&mut rows, 1 << log_steps);
            self.adder
                .leaf(&cut_leaf(&rows, LEAF_SIDE / 2, LEAF_SIDE / 2))?
        } else {
            self.combine(children, level)?
        };

        let is_first_to_know = self.tree.remember(node, log_steps, future);
        self.work += cost * u64::from(is_first_to_know);
        Some(future)
    }

    /// The future of the node with those `children`, from the futures of smaller squares.
    fn combine(&mut self, children: Quad, level: u32) -> Option<Id> {
        // Nine overlapping squares go the first half of the way.
        let [nw, ne, sw, se] = children;
        let sixteenths = self.tree.grandchildren(children);
        let between = [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)]
            .map(|(row, column)| block(&sixteenths, row, column));
        let [north, west, middle, east, south] = self.adder.nodes(between)?;
        let ninths = [[nw, north, ne], [west, middle, east], [sw, south, se]];
        let halfway = self.futures(ninths, level - 1)?;

        // Four squares of their results go the second half. In a shorter step the nine have gone
        // all the way.
        let quads =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| block(&halfway, row, column));
        let has_second_half = self.log_steps(level) == level - 2;
        let quarters = if has_second_half {
            let second_half = self
                .adder
                .nodes(quads)
                .and_then(|[a, b, c, d]| self.futures([[a, b], [c, d]], level - 1));
            let Some(futures) = second_half else {
                self.unfinished.extend(ninths.as_flattened());
                return None;
            };
            block(&futures, 0, 0)
        } else {
            let mut centre = |corner: usize| self.centre(quads[corner], level - 2);
            [centre(0)?, centre(1)?, centre(2)?, centre(3)?]
        };
        self.adder.node(quarters)
    }

    #[inline]
    fn futures<const N: usize>(&mut self, nodes: [[Id; N]; N], level: u32) -> Option<[[Id; N]; N]> {
        let mut futures = nodes;
        let ids = futures.as_flattened_mut();
        let found = if self.descent.is_shared && level >= LEAST_SHARED_LEVEL {
            self.replace_around_others(ids, level)
        } else {
            self.replace_in_order(ids, level)
        };
        if found.is_none() {
            self.unfinished.extend(nodes.as_flattened());
        }
        found.map(|()| futures)
    }

    /// Replaces each of `ids` by its future.
    #[inline]
    fn replace_in_order(&mut self, ids: &mut [Id], level: u32) -> Option<()> {
        for id in ids {
            *id = self.future(*id, level)?;
        }
        Some(())
    }

    /// The same, leaving those that another thread has begun for last.
    fn replace_around_others(&mut self, ids: &mut [Id], level: u32) -> Option<()> {
        let log_steps = self.log_steps(level);
        let mut begun = 0;
        for (index, id) in ids
            .iter_mut()
            .enumerate()
            .filter(|(_, id)| **id != Id::EMPTY)
        {
            match self.tree.future(*id, log_steps) {
                Some(future) => *id = future,
                None if self.tree.begin(*id, log_steps) => *id = self.compute(*id, level)?,
                None => begun |= 1 << index,
            }
        }
        for index in ones(begun) {
            ids[index] = self.future(ids[index], level)?;
        }
        Some(())
    }

    /// The middle of four squares of `level`, with no time passing.
    fn centre(&mut self, quad: Quad, level: u32) -> Option<Id> {
        if level == LEAF_LEVEL {
            return self.adder.leaf(&cut_leaf(
                &self.tree.join_leaves(quad),
                LEAF_SIDE / 2,
                LEAF_SIDE / 2,
            ));
        }
        self.adder.node(block(&self.tree.grandchildren(quad), 1, 1))
    }

    #[inline]
    fn spend(&mut self, cost: u64) -> Option<()> {
        if self.pace.ends_slice(cost as usize) {
            self.stop = self.worker.check().err();
            let has_done_enough = self.work >= self.descent.most_work;
            if self.stop.is_some() || !self.worker.is_wanted() || has_done_enough {
                return None;
            }
        }
        (!self.descent.is_over.load(Relaxed)).then_some(())
    }
}
