//! The infinite plane, on HashLife or on active tiles.

mod auto;
mod hashlife;
mod tiles;

use std::sync::{Arc, OnceLock};

use auto::Chooser;
use hashlife::SquareKernel;
use tiles::{MARGIN, TileKernel, Tiles};

use crate::algorithm::{Algorithm, Options};
use crate::cells::Pattern;
use crate::cells::pattern::tree::Id;
use crate::error::{ErrorKind, Result};
use crate::geometry::Rect;
use crate::rule::Rule;
use crate::runtime::{Budget, SubBudget};

/// HashLife's first step: as far as one run of the kernel goes.
const FIRST_LOG_STEPS: u32 = 4;

/// So small a tree is stepped in no time either way.
const FEW_NODES: usize = 1000;
/// Over a longer advance it is cheaper to count all tiles at the end than those that are awake at
/// each step.
const COUNTED_GENERATIONS: u64 = 32;

#[derive(Clone)]
pub(crate) struct Plane {
    pattern: Pattern,
    /// The cells, while tiles are the algorithm in use.
    tiles: Option<Box<Tiles>>,
    /// The generations by which `tiles` are ahead of `pattern`.
    lead: u64,
    /// The tiles' cells as a pattern, once they have been looked at.
    shown: OnceLock<Pattern>,
    chooser: Chooser,
    /// Built at the first advance, since that takes longer than a generation of a small pattern.
    kernels: Option<Arc<Kernels>>,
}

struct Kernels {
    squares: SquareKernel,
    tiles: TileKernel,
}

/// What one advance works with.
struct Advance<'a> {
    kernels: Arc<Kernels>,
    threads: usize,
    budget: &'a dyn Budget,
    /// The present generation, and the one to reach.
    generation: &'a mut u64,
    end: u64,
}

impl Plane {
    pub(crate) fn new(pattern: Pattern) -> Self {
        Self {
            pattern,
            tiles: None,
            lead: 0,
            shown: OnceLock::new(),
            chooser: Chooser::default(),
            kernels: None,
        }
    }

    /// Forgets what was built under other options.
    pub(crate) fn reset(&mut self) {
        self.kernels = None;
    }

    fn leading_tiles(&self) -> Option<&Tiles> {
        self.tiles.as_deref().filter(|_| self.lead > 0)
    }

    pub(crate) fn pattern_within(&self, budget: &dyn Budget) -> Result<&Pattern> {
        let Some(tiles) = self.leading_tiles() else {
            return Ok(&self.pattern);
        };
        if let Some(shown) = self.shown.get() {
            return Ok(shown);
        }
        let mut shown = Pattern {
            centre: self.pattern.centre,
            ..Pattern::default()
        };
        tiles.store(
            &mut shown,
            &SubBudget::new(budget, self.pattern.tree.memory()),
        )?;
        Ok(self.shown.get_or_init(|| shown))
    }

    pub(crate) fn population(&self, budget: &dyn Budget) -> Result<u128> {
        match self.leading_tiles() {
            Some(tiles) => Ok(tiles.population().into()),
            None => self.pattern.population_within(budget),
        }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.leading_tiles().map_or_else(
            || self.pattern.bounds(),
            |tiles| tiles.bounds(self.pattern.centre),
        )
    }

    pub(crate) fn algorithm(&self) -> Algorithm {
        if self.tiles.is_some() {
            Algorithm::Bitwise
        } else {
            Algorithm::HashLife
        }
    }

    pub(crate) fn memory(&self) -> u64 {
        self.pattern.tree.memory()
            + self.tiles.as_ref().map_or(0, |tiles| tiles.memory())
            + self.shown.get().map_or(0, |shown| shown.tree.memory())
    }

    /// Adds to `generation` as far as it gets.
    pub(crate) fn advance(
        &mut self,
        generations: u64,
        generation: &mut u64,
        rule: Rule,
        options: Options,
        budget: &dyn Budget,
    ) -> Result<()> {
        let end = *generation + generations;
        let build = || Kernels {
            squares: SquareKernel::new(options.backend, rule),
            tiles: TileKernel::new(options.backend, rule),
        };
        let mut advance = Advance {
            kernels: self
                .kernels
                .get_or_insert_with(|| Arc::new(build()))
                .clone(),
            threads: options.threads,
            budget,
            generation,
            end,
        };
        self.shown.take();
        self.chooser.begin_advance(generations);
        self.run(options.algorithm, &mut advance)
    }

    fn run(&mut self, mut wanted: Algorithm, advance: &mut Advance<'_>) -> Result<()> {
        while *advance.generation < advance.end {
            advance.budget.check()?;
            let chosen = match wanted {
                Algorithm::Auto => self.choose(advance)?,
                wanted => wanted,
            };
            if chosen == Algorithm::HashLife {
                self.step_hashlife(wanted == Algorithm::Auto, advance)?;
                continue;
            }
            match self.step_tiles(advance) {
                Err(error)
                    if error.kind() == ErrorKind::OutOfMemory && wanted == Algorithm::Auto =>
                {
                    wanted = Algorithm::HashLife;
                    // If even storing the tiles takes too much, HashLife starts from where they
                    // did.
                    match self.leave_tiles(advance.budget) {
                        Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                            self.tiles = None;
                            *advance.generation -= std::mem::take(&mut self.lead);
                        }
                        outcome => outcome?,
                    }
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn choose(&mut self, advance: &Advance<'_>) -> Result<Algorithm> {
        let (present, remaining) = (self.algorithm(), advance.end - *advance.generation);
        let nodes = self.pattern.tree.node_count();
        if present == Algorithm::HashLife && self.chooser.has_tried_nothing() && nodes > FEW_NODES {
            self.estimate(false, advance.budget)?;
            if self.chooser.is_hashlife_hopeless(nodes, remaining) {
                return Ok(Algorithm::Bitwise);
            }
        }
        if present == Algorithm::HashLife && self.chooser.wants_sample() {
            let sample = match self.sample_tiles(advance) {
                Err(error) if error.kind() == ErrorKind::OutOfMemory => None,
                outcome => Some(outcome?),
            };
            self.chooser.record_sample(sample);
        }
        Ok(self.chooser.choose(present, remaining))
    }

    /// The work of a generation of tiles, on a copy of the cells, once those that can have fallen
    /// asleep.
    fn sample_tiles(&self, advance: &Advance<'_>) -> Result<f64> {
        let budget = SubBudget::new(advance.budget, self.pattern.tree.memory());
        let mut tiles = Tiles::new(&self.pattern, &budget)?;
        let mut step = || tiles.step(MARGIN, &advance.kernels.tiles, advance.threads, &budget);
        step()?;
        Ok(step()? as f64 / MARGIN as f64)
    }

    fn estimate(&mut self, after_tiles: bool, budget: &dyn Budget) -> Result<()> {
        match self
            .pattern
            .population_and_leaves(&SubBudget::new(budget, self.pattern.tree.memory()))
        {
            Ok(figures) => self.chooser.estimate(figures, after_tiles),
            // The last estimate will do, and HashLife is about to collect its garbage.
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn step_hashlife(&mut self, observed: bool, advance: &mut Advance<'_>) -> Result<()> {
        let after_tiles = self.tiles.is_some();
        self.leave_tiles(advance.budget)?;
        if self.pattern.root == Id::EMPTY {
            *advance.generation = advance.end;
            return Ok(());
        }
        // Steps double, which costs little more than one leap and shows early how HashLife fares.
        let remaining = advance.end - *advance.generation;
        let so_far = if observed {
            self.chooser.trial_generations()
        } else {
            *advance.generation
        };
        let log_steps = remaining
            .ilog2()
            .min(so_far.checked_ilog2().unwrap_or(0).max(FIRST_LOG_STEPS));
        if observed && (after_tiles || self.chooser.has_tried_nothing()) {
            self.estimate(after_tiles, advance.budget)?;
        }
        let work = hashlife::step(
            &mut self.pattern,
            log_steps,
            &advance.kernels.squares,
            advance.threads,
            advance.budget,
        )?;
        self.chooser
            .record(Algorithm::HashLife, 1 << log_steps, work);
        *advance.generation += 1 << log_steps;
        if observed {
            self.estimate(false, advance.budget)
        } else {
            Ok(())
        }
    }

    fn step_tiles(&mut self, advance: &mut Advance<'_>) -> Result<()> {
        let tiles = match &mut self.tiles {
            Some(tiles) => tiles,
            none => none.insert(Box::new(Tiles::new(
                &self.pattern,
                &SubBudget::new(advance.budget, self.pattern.tree.memory()),
            )?)),
        };
        let remaining = advance.end - *advance.generation;
        if remaining > COUNTED_GENERATIONS {
            tiles.forget_population();
        }
        let generations = if tiles.is_settled() && remaining >= MARGIN as u64 {
            remaining - remaining % MARGIN as u64
        } else {
            let (generations, budget) = (
                remaining.min(MARGIN as u64),
                SubBudget::new(advance.budget, self.pattern.tree.memory()),
            );
            self.chooser.record(
                Algorithm::Bitwise,
                generations,
                tiles.step(
                    generations as usize,
                    &advance.kernels.tiles,
                    advance.threads,
                    &budget,
                )?,
            );
            generations
        };
        self.lead += generations;
        *advance.generation += generations;
        Ok(())
    }

    /// Brings the pattern level with the tiles, and drops those.
    fn leave_tiles(&mut self, budget: &dyn Budget) -> Result<()> {
        if let Some(tiles) = self.tiles.as_ref().filter(|_| self.lead > 0) {
            tiles.store(&mut self.pattern, budget)?;
        }
        (self.tiles, self.lead) = (None, 0);
        Ok(())
    }
}
