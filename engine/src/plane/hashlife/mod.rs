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

use recursion::{Descent, Share};
pub(super) use square::SquareKernel;

use crate::cells::Pattern;
use crate::cells::pattern::tree::{Id, Keep, MAX_BYTES};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{Budget, Pace, team};

/// A step has one thread until it has done this much, a few milliseconds' work.
const WORK_ALONE: u64 = 1 << 15;

/// Advances `pattern` by 2^`log_steps` generations, and returns the work that it took.
pub(super) fn step(
    pattern: &mut Pattern,
    log_steps: u32,
    kernel: &SquareKernel,
    threads: usize,
    budget: &dyn Budget,
) -> Result<u64> {
    // The cells must start within the middle quarter, so that light speed keeps them within the
    // root's future.
    pattern.shrink();
    pattern.expand()?;
    pattern.expand()?;
    while pattern.level < log_steps + 3 {
        pattern.expand()?;
    }

    let (mut work, mut unfinished) = (0, Vec::new());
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
            most_work,
            is_over: false.into(),
        };
        let (root, level, mut found) = (pattern.root, pattern.level, None);
        for Share {
            future,
            work: done,
            unfinished: nodes,
        } in team::run(threads, budget, |worker| descent.run(root, level, worker))?
        {
            (found, work) = (found.or(future), work + done);
            unfinished.extend(nodes);
        }
        if let Some(future) = found {
            (pattern.root, pattern.level) = (future, level - 1);
            return Ok(work);
        }
        budget.check()?;
    }
}

fn make_room(pattern: &mut Pattern, unfinished: Vec<Id>, budget: &dyn Budget) -> Result<()> {
    let admit = |bytes| {
        if bytes > MAX_BYTES {
            Err(Error::too_little_memory())
        } else {
            budget.reserve(bytes)
        }
    };
    match admit(pattern.tree.memory_with_room()) {
        Err(refusal)
            if refusal.kind() == ErrorKind::OutOfMemory && collect(pattern, unfinished, budget) =>
        {
            admit(pattern.tree.memory_with_room())?;
        }
        outcome => outcome?,
    }
    pattern.tree.make_room();
    Ok(())
}

/// Collects garbage, keeping as much of what is remembered as leaves a fair share of the memory
/// free, if any does.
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
