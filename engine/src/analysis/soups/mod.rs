//! A search of soups, as apgsearch does it.

mod arena;
mod flags;
mod kernel;
mod remains;
mod run;
mod seed;

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arena::ARENA_BYTES;
use run::SoupRunner;
pub use seed::soup;
use sha2::{Digest, Sha256};

use super::cells::CellStepper;
use super::census::{Census, Count, IDENTIFIER_BYTES};
use crate::cells::Pattern;
use crate::error::{ErrorKind, Result};
use crate::rule::Rule;
use crate::runtime::team::{self, Worker};
use crate::runtime::{Budget, MemoryLimit};
use crate::vector::Backend;
use crate::world::World;

/// A soup that needs more is unsettled.
const SOUP_MEMORY: MemoryLimit = MemoryLimit(8 << 20);
/// The threads are started anew, and what they found is added up, once they have had this many
/// soups each.
const SOUPS_PER_ROUND: u64 = 1 << 15;
/// A thread's round ends early when it has found so many kinds of object, which bounds its memory.
const KINDS_PER_ROUND: usize = 1 << 11;
const THREAD_BYTES: u64 = ARENA_BYTES + IDENTIFIER_BYTES + SOUP_MEMORY.0 + (4 << 20);

/// A search of the [`soup`]s whose seeds are one text followed by a number.
///
/// ```
/// use life_engine::analysis::Search;
/// use life_engine::{Rule, Unlimited};
///
/// let findings = Search::new("k_lifeserver", Rule::LIFE).run(0..1000, &Unlimited)?;
/// assert_eq!(findings.census[0].name, Some("block"));
/// assert!(findings.unsettled.is_empty());
/// # Ok::<(), life_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    seed: Sha256,
    rule: Rule,
    max_generations: u64,
    backend: Backend,
    threads: usize,
}

/// What a [`Search`] found. It does not depend on the threads or the back end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// The objects that the soups left, the most frequent first.
    pub census: Vec<Count>,
    /// The numbers of the soups that grew or did not settle in time, in order. They add no objects.
    pub unsettled: Vec<u64>,
}

impl Search {
    /// A search on one thread, in which a soup has 100,000 generations to settle.
    pub fn new(seed: &str, rule: Rule) -> Self {
        Self {
            seed: Sha256::new_with_prefix(seed),
            rule,
            max_generations: 100_000,
            backend: Backend::detect(),
            threads: 1,
        }
    }

    /// Sets the generations that a soup has to settle.
    #[must_use]
    pub fn with_max_generations(self, max_generations: u64) -> Self {
        Self {
            max_generations: max_generations.min(super::track::FOREVER as u64),
            ..self
        }
    }

    /// Uses these vector instructions instead of the fastest.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Allows so many threads, the caller's included.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Runs the soups with those numbers on the plane, and so fails for a rule with B0.
    pub fn run(&self, soups: Range<u64>, budget: &dyn Budget) -> Result<Findings> {
        World::plane(Pattern::default(), self.rule)?;
        let (mut census, mut unsettled, next) =
            (Census::default(), Vec::new(), AtomicU64::new(soups.start));
        while let first = next.load(Relaxed)
            && first < soups.end
        {
            let held = census.memory() + 2 * size_of_val(&unsettled[..]) as u64;
            budget.reserve(held + THREAD_BYTES)?;
            let most = self
                .threads
                .min(budget.threads())
                .min(usize::try_from(soups.end - first).unwrap_or(usize::MAX));
            let fits = |threads: &usize| {
                budget
                    .reserve(held + *threads as u64 * THREAD_BYTES)
                    .is_ok()
            };
            let threads = (2..=most).take_while(fits).last().unwrap_or(1);

            let end = soups
                .end
                .min(first.saturating_add(threads as u64 * SOUPS_PER_ROUND));
            let take = || {
                next.fetch_update(Relaxed, Relaxed, |soup| (soup < end).then(|| soup + 1))
                    .ok()
            };
            for (objects, soups) in team::run(threads, budget, |worker| self.work(worker, &take))? {
                census.absorb(objects);
                unsettled.extend(soups);
            }
        }
        unsettled.sort_unstable();
        Ok(Findings {
            census: census.into_counts(),
            unsettled,
        })
    }

    fn work(
        &self,
        worker: &Worker<'_>,
        take: &dyn Fn() -> Option<u64>,
    ) -> Result<(Census, Vec<u64>)> {
        let (mut census, mut unsettled, budget) =
            (Census::default(), Vec::new(), SoupBudget(worker));
        let (mut soups, mut stepper) = (
            SoupRunner::new(self.backend, self.rule),
            CellStepper::new(self.rule, &budget),
        );
        while worker.is_wanted()
            && census.kinds() < KINDS_PER_ROUND
            && let Some(soup) = take()
        {
            stepper.spend(256)?;
            let rows = seed::rows(self.seed.clone().chain_update(soup.to_string()));
            match soups.run(&rows, self.max_generations, &mut stepper) {
                Ok(Some(remains)) => {
                    remains
                        .iter()
                        .flat_map(|shape| &shape.apgcodes)
                        .for_each(|apgcode| census.add(apgcode, 1, soup));
                }
                Err(error) if error.kind() != ErrorKind::OutOfMemory => return Err(error),
                Ok(None) | Err(_) => unsettled.push(soup),
            }
        }
        Ok((census, unsettled))
    }
}

struct SoupBudget<'a>(&'a Worker<'a>);

impl Budget for SoupBudget<'_> {
    fn check(&self) -> Result<()> {
        self.0.check()
    }

    fn reserve(&self, bytes: u64) -> Result<()> {
        SOUP_MEMORY.reserve(bytes)
    }
}
