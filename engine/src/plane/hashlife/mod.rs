//! HashLife: Gosper's algorithm.
//!
//! Nothing travels faster than one cell a generation, so a square of side 4s decides its own
//! centre, of side 2s, for s generations. That centre is the node's *future*. It is put together
//! from the futures of smaller squares: nine overlapping half-size squares go half the way, and
//! four squares made of their results go the other half. Equal squares are one node and each future
//! is remembered, so a regular pattern costs in proportion to what is new in it, however large it
//! is and however far it goes.
//!
//! The tree can't grow while threads share it, so when it is full the recursion unwinds, noting the
//! nodes that it was working on. The tree then grows, or if memory has run out is collected with
//! those as roots, and the step starts again: the remembered futures take it straight back to where
//! it was.

mod recursion;
mod square;

use recursion::Descent;
pub(super) use square::SquareKernel;

use crate::cells::Pattern;
use crate::cells::pattern::Keep;
use crate::cells::pattern::tree::{Id, MAX_BYTES};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{Budget, Pace, team};

/// A step has one thread until it has done this much, a few milliseconds' work.
const WORK_ALONE: u64 = 1 << 15;

/// How a step ended.
pub(super) struct Outcome {
    pub(super) work: u64,
    /// If not, the cells are as they were.
    pub(super) is_done: bool,
}

/// Advances `pattern` by 2^`log_steps` generations, unless that takes well over `work_limit`.
pub(super) fn step(
    pattern: &mut Pattern,
    log_steps: u32,
    work_limit: u64,
    kernel: &SquareKernel,
    threads: usize,
    budget: &dyn Budget,
) -> Result<Outcome> {
    // The cells must start within the middle quarter, so that light speed keeps them within the
    // root's future.
    pattern.shrink();
    pattern.expand()?;
    pattern.expand()?;
    while pattern.level < log_steps + 3 {
        pattern.expand()?;
    }

    let mut work = 0;
    let mut unfinished = Vec::new();
    loop {
        make_room(pattern, std::mem::take(&mut unfinished), budget)?;

        let (threads, most_work) = match threads {
            2.. if work < WORK_ALONE => (1, WORK_ALONE - work),
            // Ever longer descents, each of which asks anew how many cores there are to spare.
            2.. => (threads.min(budget.threads()).max(1), work),
            _ => (1, u64::MAX),
        };
        let descent = Descent {
            tree: &pattern.tree,
            kernel,
            log_steps,
            is_shared: threads > 1,
            most_work: most_work.min(work_limit - work),
            is_over: false.into(),
        };
        let shares = team::run(threads, budget, |worker| {
            descent.run(pattern.root, pattern.level, worker)
        })?;

        let mut future = None;
        for share in shares {
            future = future.or(share.future);
            work += share.work;
            unfinished.extend(share.unfinished);
        }
        if let Some(future) = future {
            pattern.root = future;
            pattern.level -= 1;
        }
        if future.is_some() || work >= work_limit {
            return Ok(Outcome {
                work,
                is_done: future.is_some(),
            });
        }
        budget.check()?;
    }
}

/// Grows the tree if it is full. If the budget refuses that, garbage is collected first, sparing
/// the `unfinished` nodes.
fn make_room(pattern: &mut Pattern, unfinished: Vec<Id>, budget: &dyn Budget) -> Result<()> {
    let admit = |pattern: &Pattern| match pattern.tree.memory_with_room() {
        bytes if bytes > MAX_BYTES => Err(Error::too_little_memory()),
        bytes => budget.reserve(bytes),
    };
    if let Err(refusal) = admit(pattern) {
        if refusal.kind() != ErrorKind::OutOfMemory || !collect(pattern, unfinished, budget) {
            return Err(refusal);
        }
        admit(pattern)?;
    }
    pattern.tree.make_room();
    Ok(())
}

/// Collects garbage, and says whether that freed enough to go on. Remembered futures are dropped
/// only if they must be.
fn collect(pattern: &mut Pattern, mut roots: Vec<Id>, budget: &dyn Budget) -> bool {
    let full = pattern.tree.memory();
    roots.push(pattern.root);
    for (keep, enough) in [
        (Keep::AllFutures, full / 2),
        (Keep::FuturesOfRoots, full / 8 * 7),
    ] {
        pattern
            .tree
            .collect(&mut roots, keep, &mut Pace::new(budget, 1 << 15));
        pattern.root = roots[roots.len() - 1];
        if pattern.tree.memory() <= enough {
            return true;
        }
    }
    false
}
