//! HashLife: Gosper's algorithm.
//!
//! Nothing travels faster than one cell a generation, so a square of side 4s decides its own centre, of side 2s,
//! for s generations. That centre is the node's *future*. It is put together from the futures of smaller squares:
//! nine overlapping half-size squares go half the way, and four squares made of their results go the other half.
//! Equal squares are one node and each future is remembered, so a regular pattern costs in proportion to what is
//! new in it, however large it is and however far it goes.
//!
//! When memory runs out the recursion unwinds, noting the nodes that it was working on. The tree is collected with
//! those as roots, and the step starts again: their remembered futures take it straight back to where it was.

mod square;

pub(super) use square::SquareKernel;

use crate::budget::{Budget, Pace};
use crate::error::{Error, ErrorKind, Result};
use crate::pattern::Pattern;
use crate::pattern::tree::{Id, Keep, LEAF_LEVEL, LEAF_SIDE, MAX_BYTES, Quad, Tree, block};

/// The costs of a future, in the units of [`super::auto`].
const SQUARE_COST: usize = 8;
const NODE_COST: usize = 3;

/// Advances `pattern` by 2^`log_steps` generations, and returns the work that it took.
pub(super) fn step(pattern: &mut Pattern, log_steps: u32, kernel: &SquareKernel, budget: &dyn Budget) -> Result<u64> {
    // The cells must start within the middle quarter, so that light speed keeps them within the root's future.
    pattern.shrink();
    pattern.expand()?;
    pattern.expand()?;
    while pattern.level < log_steps + 3 {
        pattern.expand()?;
    }

    let mut work = 0;
    loop {
        let pace = Pace::new(budget, 1 << 14);
        let tree = &mut pattern.tree;
        let (unfinished, stop) = (Vec::new(), None);
        let mut recursion =
            Recursion { tree, kernel, log_steps, budget, pace, permitted: 0, work: &mut work, unfinished, stop };
        if let Some(future) = recursion.future(pattern.root, pattern.level) {
            (pattern.root, pattern.level) = (future, pattern.level - 1);
            return Ok(work);
        }
        let (unfinished, stop) = (recursion.unfinished, recursion.stop.unwrap_or_else(Error::too_little_memory));
        if stop.kind() != ErrorKind::OutOfMemory || !make_room(pattern, unfinished, budget) {
            return Err(stop);
        }
    }
}

/// Collects garbage, keeping as much of what is remembered as leaves a fair share of the memory free, if any does.
fn make_room(pattern: &mut Pattern, mut roots: Vec<Id>, budget: &dyn Budget) -> bool {
    let full = pattern.tree.memory();
    roots.push(pattern.root);
    for (keep, enough) in [(Keep::AllFutures, full / 2), (Keep::FuturesOfRoots, full / 8 * 7)] {
        pattern.tree.collect(&mut roots, keep, &mut Pace::new(budget, 1 << 15));
        pattern.root = roots[roots.len() - 1];
        if pattern.tree.memory() <= enough {
            return true;
        }
    }
    false
}

struct Recursion<'a> {
    tree: &'a mut Tree,
    kernel: &'a SquareKernel,
    log_steps: u32,
    budget: &'a dyn Budget,
    pace: Pace<'a>,
    /// The memory that the budget has granted so far.
    permitted: u64,
    work: &'a mut u64,
    /// Filled while unwinding.
    unfinished: Vec<Id>,
    /// Why it unwinds, unless for want of ids. Kept here so that the recursion returns a single register.
    stop: Option<Error>,
}

impl Recursion<'_> {
    /// The centre of `node` after the step, or after the most generations that its level allows.
    #[inline]
    fn future(&mut self, node: Id, level: u32) -> Option<Id> {
        if node == Id::EMPTY {
            return Some(Id::EMPTY);
        }
        let log_steps = self.log_steps.min(level - 2);
        self.tree.future(node, log_steps).or_else(|| self.compute(node, level, log_steps))
    }

    fn compute(&mut self, node: Id, level: u32, log_steps: u32) -> Option<Id> {
        let children = self.tree.children(node);
        let future = if level == LEAF_LEVEL + 1 {
            self.spend(SQUARE_COST)?;
            let mut rows = self.tree.join_leaves(children);
            self.kernel.step(&mut rows, 1 << log_steps);
            self.tree.cut_leaf(&rows, LEAF_SIDE / 2, LEAF_SIDE / 2)
        } else {
            self.spend(NODE_COST)?;
            self.combine(children, level, log_steps == level - 2)?
        };
        self.tree.remember(node, log_steps, future);
        Some(future)
    }

    fn combine(&mut self, children: Quad, level: u32, both_halves: bool) -> Option<Id> {
        let (sixteenths, [nw, ne, sw, se]) = (self.tree.grandchildren(children), children);
        let between = [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)].map(|(row, column)| block(&sixteenths, row, column));
        let [north, west, middle, east, south] = self.tree.nodes(between);
        let ninths = [[nw, north, ne], [west, middle, east], [sw, south, se]];
        let halfway = self.futures(ninths, level - 1)?;

        let quads = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| block(&halfway, row, column));
        let quarters = if both_halves {
            let [a, b, c, d] = self.tree.nodes(quads);
            let Some(futures) = self.futures([[a, b], [c, d]], level - 1) else {
                self.unfinished.extend(ninths.as_flattened());
                return None;
            };
            block(&futures, 0, 0)
        } else {
            quads.map(|quad| self.centre(quad, level - 2))
        };
        Some(self.tree.node(quarters))
    }

    #[inline]
    fn futures<const N: usize>(&mut self, nodes: [[Id; N]; N], level: u32) -> Option<[[Id; N]; N]> {
        let mut futures = nodes;
        for id in futures.as_flattened_mut() {
            let Some(future) = self.future(*id, level) else {
                self.unfinished.extend(nodes.as_flattened());
                return None;
            };
            *id = future;
        }
        Some(futures)
    }

    /// The middle of four squares of `level`, with no time passing.
    fn centre(&mut self, quad: Quad, level: u32) -> Id {
        if level == LEAF_LEVEL {
            let rows = self.tree.join_leaves(quad);
            return self.tree.cut_leaf(&rows, LEAF_SIDE / 2, LEAF_SIDE / 2);
        }
        let inner = block(&self.tree.grandchildren(quad), 1, 1);
        self.tree.node(inner)
    }

    #[inline]
    fn spend(&mut self, cost: usize) -> Option<()> {
        *self.work += cost as u64;
        self.pace.spend(cost).map_err(|stop| self.stop = Some(stop)).ok()?;
        let memory = self.tree.memory();
        if memory >= self.permitted {
            self.permitted = memory + memory / 16;
            self.stop = self.budget.reserve(self.permitted).err();
            if self.permitted > MAX_BYTES || self.stop.is_some() {
                return None;
            }
        }
        Some(())
    }
}
