//! A search of soups, as apgsearch does it. Each thread takes soups from one queue, runs them in an
//! arena of its own, and keeps its own census. Those are added up after each round.

mod ahead;
mod arena;
mod deadline;
mod flags;
mod kernel;
mod progress;
mod remains;
mod run;
mod seed;

use std::ops::Range;

use arena::ARENA_BYTES;
pub use progress::Progress;
use run::SoupRunner;
pub use seed::{SoupSymmetry, soup};

use super::census::{Census, Count, IDENTIFIER_BYTES};
use super::fate::DEFAULT_MAX_GENERATIONS;
use super::stepper::CellStepper;
use crate::cells::Pattern;
use crate::error::{ErrorKind, Result};
use crate::rule::Rule;
use crate::runtime::team::{self, Queue, Worker};
use crate::runtime::{Budget, MemoryLimit};
use crate::vector::Backend;
use crate::world::World;

/// Making a soup counts as stepping so many cells.
const WORK_OF_A_SEED: usize = 256;
/// A soup that needs more is unsettled.
const SOUP_BYTES: u64 = 8 << 20;
/// The threads are started anew, and what they found is added up, once they have had this many
/// soups each.
const SOUPS_PER_ROUND: u64 = 1 << 15;
/// A thread's round ends early when it has found so many kinds of object, which bounds its memory.
const KINDS_PER_ROUND: usize = 1 << 11;
/// What a thread's census may come to in a round.
const CENSUS_BYTES: u64 = 4 << 20;
const THREAD_BYTES: u64 = ARENA_BYTES + IDENTIFIER_BYTES + SOUP_BYTES + CENSUS_BYTES;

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
    seed: String,
    symmetry: SoupSymmetry,
    rule: Rule,
    max_generations: u64,
    backend: Backend,
    threads: usize,
}

/// What a [`Search`] found. It does not depend on the threads or the back end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// How many soups were run. They are the first of those asked for.
    pub soups: u64,
    /// The objects that the soups left, the most frequent first.
    pub census: Vec<Count>,
    /// The numbers of the soups that grew or did not settle in time, in order. They add no objects.
    pub unsettled: Vec<u64>,
}

impl Search {
    /// A search on one thread, in which a soup has [`DEFAULT_MAX_GENERATIONS`] to settle.
    pub fn new(seed: &str, rule: Rule) -> Self {
        Self {
            seed: seed.into(),
            symmetry: SoupSymmetry::C1,
            rule,
            max_generations: DEFAULT_MAX_GENERATIONS,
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

    /// Searches soups of that symmetry.
    #[must_use]
    pub fn with_symmetry(self, symmetry: SoupSymmetry) -> Self {
        Self { symmetry, ..self }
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
        self.run_with_progress(soups, &Progress::default(), budget)
    }

    /// As [`run`](Self::run), for a caller that watches, and may want the findings so far.
    pub fn run_with_progress(
        &self,
        soups: Range<u64>,
        progress: &Progress,
        budget: &dyn Budget,
    ) -> Result<Findings> {
        // The plane is what refuses B0.
        World::plane(Pattern::default(), self.rule)?;

        let mut total = Tally::default();
        let mut remaining = soups.clone();
        while !remaining.is_empty() && !progress.is_ending() {
            let threads =
                self.admit_threads(remaining.end - remaining.start, total.memory(), budget)?;
            let round_end = remaining
                .start
                .saturating_add(threads as u64 * SOUPS_PER_ROUND);
            let round = Queue::new(remaining.start..round_end.min(remaining.end));
            for tally in team::run(threads, budget, |worker| {
                self.work(worker, &round, progress)
            })? {
                total.census.absorb(tally.census);
                total.unsettled.extend(tally.unsettled);
            }
            remaining.start = round.into_rest().start;
        }

        total.unsettled.sort_unstable();
        Ok(Findings {
            soups: remaining.start - soups.start,
            census: total.census.into_counts(),
            unsettled: total.unsettled,
        })
    }

    /// Reserves memory for as many threads as `soups` can use and the budget allows, beside what is
    /// `held`.
    fn admit_threads(&self, soups: u64, held: u64, budget: &dyn Budget) -> Result<usize> {
        let reserve_for = |threads: usize| budget.reserve(held + threads as u64 * THREAD_BYTES);
        reserve_for(1)?;

        let soups = usize::try_from(soups).unwrap_or(usize::MAX);
        let most = self.threads.min(budget.threads()).min(soups);
        let mut threads = 1;
        while threads < most && reserve_for(threads + 1).is_ok() {
            threads += 1;
        }
        Ok(threads)
    }

    /// One thread's part in a round.
    fn work(
        &self,
        worker: &Worker<'_>,
        round: &Queue<Range<u64>>,
        progress: &Progress,
    ) -> Result<Tally> {
        let budget = SoupBudget(worker);
        let mut stepper = CellStepper::new(self.rule, &budget);
        let mut runner = SoupRunner::new(self.backend, self.rule);
        let mut tally = Tally::default();

        while tally.census.kinds() < KINDS_PER_ROUND
            && !progress.is_ending()
            && let Some(soup) = worker.take(round)
        {
            stepper.spend(WORK_OF_A_SEED)?;
            let rows = self.symmetry.rows(&format!("{}{soup}", self.seed));
            match runner.run(&rows, self.max_generations, &mut stepper) {
                Ok(Some(remains)) => {
                    for apgcode in remains.iter().flat_map(|shape| &shape.apgcodes) {
                        tally.census.add(apgcode, 1, soup);
                    }
                }
                Ok(None) => tally.unsettled.push(soup),
                Err(error) if error.kind() == ErrorKind::OutOfMemory => tally.unsettled.push(soup),
                Err(error) => return Err(error),
            }
            progress.count_soup();
        }
        Ok(tally)
    }
}

/// What some of a search's soups have left.
#[derive(Default)]
struct Tally {
    census: Census,
    unsettled: Vec<u64>,
}

impl Tally {
    fn memory(&self) -> u64 {
        self.census.memory() + 2 * size_of_val(&self.unsettled[..]) as u64
    }
}

/// The search's time, and the same memory for every soup, so that the outcome does not depend on
/// the threads.
struct SoupBudget<'a>(&'a Worker<'a>);

impl Budget for SoupBudget<'_> {
    fn check(&self) -> Result<()> {
        self.0.check()
    }

    fn reserve(&self, bytes: u64) -> Result<()> {
        MemoryLimit(SOUP_BYTES).reserve(bytes)
    }
}
