//! The infinite plane, on HashLife or on active tiles. Rules that are not two-state have their own
//! ways, in [`families`].
//!
//! The cells are always held as a quadtree, which HashLife steps. While tiles are in use they run
//! ahead of it, and it is brought level only when HashLife takes over again.

mod auto;
mod families;
mod hashlife;
mod tiles;

use std::num::NonZeroU64;
use std::sync::{Arc, OnceLock};

use auto::{COST_PER_UNIT, Chooser, Moment};
use hashlife::{Outcome, SquareKernel};
use tiles::{MARGIN, TileKernel, Tiles};

use crate::algorithm::{Algorithm, Options};
use crate::cells::Pattern;
use crate::cells::pattern::tree::Id;
use crate::error::Result;
use crate::geometry::Rect;
use crate::period::Progress;
use crate::rule::{AnyRule, Rule};
use crate::runtime::{Budget, SubBudget, if_it_fits};

/// HashLife's first step: as far as one run of the kernel goes.
const FIRST_LOG_STEPS: u32 = 4;

/// Putting a leaf's cells into tiles, and taking a few generations of them.
const COST_PER_LEAF: u64 = 1 << 17;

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
    /// Those of `pattern`, once they have been asked for. Finding them takes all of its nodes.
    population: OnceLock<u128>,
    bounds: OnceLock<Rect>,
    /// Known only if the caller has told it.
    pub(crate) period: Option<NonZeroU64>,
    chooser: Chooser,
    /// Built at the first advance, since that takes longer than a generation of a small pattern.
    kernels: Option<Arc<Kernels>>,
    /// For a rule of another family, once it has advanced.
    runner: Option<families::Runner>,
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
    /// It ends early once the work so far is the most.
    work: u64,
    most_work: u64,
}

impl Advance<'_> {
    fn record(&mut self, generations: u64, work: u64) {
        *self.generation += generations;
        self.work += work.max(1);
    }

    fn remaining(&self) -> u64 {
        self.end - *self.generation
    }
}

impl Plane {
    pub(crate) fn new(pattern: Pattern) -> Self {
        Self {
            pattern,
            tiles: None,
            lead: 0,
            shown: OnceLock::new(),
            population: OnceLock::new(),
            bounds: OnceLock::new(),
            period: None,
            chooser: Chooser::default(),
            kernels: None,
            runner: None,
        }
    }

    /// Forgets what was built under other options.
    pub(crate) fn reset(&mut self) {
        self.kernels = None;
        self.runner = None;
    }

    /// The budget of work that is done while the quadtree is kept.
    fn beside_tree<'a>(&self, budget: &'a dyn Budget) -> SubBudget<'a> {
        SubBudget::new(budget, self.pattern.tree.memory())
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
        let shown = self.pattern_of(tiles, &self.beside_tree(budget))?;
        Ok(self.shown.get_or_init(|| shown))
    }

    fn pattern_of(&self, tiles: &Tiles, budget: &dyn Budget) -> Result<Pattern> {
        let mut pattern = Pattern {
            centre: self.pattern.centre,
            ..Pattern::default()
        };
        tiles.store(&mut pattern, budget)?;
        Ok(pattern)
    }

    pub(crate) fn population(&self, budget: &dyn Budget) -> Result<u128> {
        if let Some(tiles) = self.leading_tiles() {
            return Ok(tiles.population().into());
        }
        if let Some(&population) = self.population.get() {
            return Ok(population);
        }
        let population = self.pattern.population_within(budget)?;
        Ok(*self.population.get_or_init(|| population))
    }

    /// The same cells round the origin, with nothing that was only kept to step them.
    pub(crate) fn compacted(&self, budget: &dyn Budget) -> Result<Self> {
        let mut pattern = match self.leading_tiles() {
            Some(tiles) => self.pattern_of(tiles, budget)?,
            None => self.pattern.compacted(budget)?,
        };
        if pattern.centre != (0, 0) {
            pattern.recentre(0, 0, budget)?;
            pattern = pattern.compacted(&SubBudget::new(budget, pattern.tree.memory()))?;
        }
        pattern.shrink();
        Ok(Self {
            period: self.period,
            kernels: self.kernels.clone(),
            ..Self::new(pattern)
        })
    }

    /// Whether `cost` would pay for running it on tiles.
    pub(crate) fn can_be_tiled_for(&self, cost: u64, budget: &dyn Budget) -> Result<bool> {
        let leaves = self.pattern_within(budget)?.occupancy(budget)?.leaves;
        Ok(leaves <= (cost / COST_PER_LEAF).into())
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.leading_tiles().map_or_else(
            || *self.bounds.get_or_init(|| self.pattern.bounds()),
            |tiles| tiles.bounds(self.pattern.centre),
        )
    }

    pub(crate) fn algorithm(&self) -> Algorithm {
        match (&self.runner, &self.tiles) {
            (Some(runner), _) => runner.algorithm(),
            (None, Some(_)) => Algorithm::Bitwise,
            (None, None) => Algorithm::HashLife,
        }
    }

    pub(crate) fn memory(&self) -> u64 {
        self.pattern.tree.memory()
            + self.tiles.as_ref().map_or(0, |tiles| tiles.memory())
            + self.shown.get().map_or(0, |shown| shown.tree.memory())
            + self.runner.as_ref().map_or(0, families::Runner::memory)
    }

    /// Adds to `generation` as far as it gets, and returns the cost.
    pub(crate) fn advance(
        &mut self,
        generations: u64,
        most_cost: u64,
        generation: &mut u64,
        rule: &AnyRule,
        options: Options,
        budget: &dyn Budget,
    ) -> Result<u64> {
        let end = *generation + generations;
        let generations = self
            .period
            .map_or(generations, |period| generations % period);
        *generation = end - generations;
        self.shown.take();
        self.population.take();
        self.bounds.take();

        if let Some(rule) = rule.two_state() {
            return self.advance_two_states(
                generations,
                most_cost,
                generation,
                rule,
                options,
                budget,
            );
        }
        let mut advance = families::Advance {
            rule,
            options,
            budget,
            left: Progress {
                generations,
                cost: most_cost,
            },
        };
        let outcome = self
            .runner
            .get_or_insert_default()
            .advance(&mut self.pattern, &mut advance);
        *generation = end - advance.left.generations;
        outcome.map(|()| most_cost - advance.left.cost)
    }

    fn advance_two_states(
        &mut self,
        generations: u64,
        most_cost: u64,
        generation: &mut u64,
        rule: Rule,
        options: Options,
        budget: &dyn Budget,
    ) -> Result<u64> {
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
            work: 0,
            most_work: most_cost.div_ceil(COST_PER_UNIT).max(1),
        };
        self.chooser.begin_advance(generations);
        self.run(options.algorithm, &mut advance)?;
        Ok(advance.work.saturating_mul(COST_PER_UNIT))
    }

    fn run(&mut self, mut wanted: Algorithm, advance: &mut Advance<'_>) -> Result<()> {
        while advance.remaining() > 0 && advance.work < advance.most_work {
            advance.budget.check()?;
            match wanted {
                Algorithm::Auto => wanted = self.step_either(advance)?,
                Algorithm::HashLife => self.step_hashlife(advance)?,
                _ => self.step_tiles(advance)?,
            }
        }
        Ok(())
    }

    /// One step of the algorithm that the chooser wants. Returns what to go on with: the chooser
    /// again, or HashLife alone once the tiles have run out of memory.
    fn step_either(&mut self, advance: &mut Advance<'_>) -> Result<Algorithm> {
        if self.choose(advance)? == Algorithm::HashLife {
            self.try_hashlife(advance)?;
            return Ok(Algorithm::Auto);
        }
        if if_it_fits(self.step_tiles(advance))?.is_some() {
            return Ok(Algorithm::Auto);
        }

        // If even storing the tiles takes too much, HashLife starts from where they did.
        if if_it_fits(self.leave_tiles(advance.budget))?.is_none() {
            self.tiles = None;
            *advance.generation -= std::mem::take(&mut self.lead);
        }
        Ok(Algorithm::HashLife)
    }

    fn choose(&mut self, advance: &Advance<'_>) -> Result<Algorithm> {
        let present = self.algorithm();
        if present == Algorithm::HashLife {
            let nodes = self.pattern.tree.node_count();
            if self.chooser.has_tried_nothing() && nodes > FEW_NODES {
                self.estimate(Moment::DuringHashLife, advance.budget)?;
                if self
                    .chooser
                    .is_hashlife_hopeless(nodes, advance.remaining())
                {
                    return Ok(Algorithm::Bitwise);
                }
            }
            if self.chooser.wants_sample() {
                let sample = if_it_fits(self.sample_tiles(advance))?;
                self.chooser.record_sample(sample);
            }
        }
        Ok(self.chooser.choose(present, advance.remaining()))
    }

    /// The work of a generation of tiles, on a copy of the cells, once those that can have fallen
    /// asleep.
    fn sample_tiles(&self, advance: &Advance<'_>) -> Result<f64> {
        let budget = self.beside_tree(advance.budget);
        let mut tiles = Tiles::new(&self.pattern, &budget)?;
        let mut step = || tiles.step(MARGIN, &advance.kernels.tiles, advance.threads, &budget);
        step()?;
        Ok(step()? as f64 / MARGIN as f64)
    }

    fn estimate(&mut self, moment: Moment, budget: &dyn Budget) -> Result<()> {
        // Without the memory to count, the last estimate will do, and HashLife is about to collect
        // its garbage.
        if let Some(occupancy) = if_it_fits(self.pattern.occupancy(&self.beside_tree(budget)))? {
            self.chooser.estimate(occupancy, moment);
        }
        Ok(())
    }

    /// A step of HashLife when it was asked for.
    fn step_hashlife(&mut self, advance: &mut Advance<'_>) -> Result<()> {
        self.leave_tiles(advance.budget)?;
        self.leap(*advance.generation, advance)
    }

    /// A step of HashLife on trial, with the estimates that the chooser judges it by.
    fn try_hashlife(&mut self, advance: &mut Advance<'_>) -> Result<()> {
        let tiles_ran_last = self.tiles.is_some();
        self.leave_tiles(advance.budget)?;
        if self.pattern.root == Id::EMPTY {
            return self.leap(0, advance);
        }

        if tiles_ran_last {
            self.estimate(Moment::AfterTiles, advance.budget)?;
        } else if self.chooser.has_tried_nothing() {
            self.estimate(Moment::DuringHashLife, advance.budget)?;
        }
        self.leap(self.chooser.trial_generations(), advance)?;
        self.estimate(Moment::DuringHashLife, advance.budget)
    }

    /// Goes about as far as HashLife has come `so_far`. Steps that double cost little more than a
    /// single one, and show early how HashLife fares.
    fn leap(&mut self, so_far: u64, advance: &mut Advance<'_>) -> Result<()> {
        if self.pattern.root == Id::EMPTY {
            *advance.generation = advance.end;
            return Ok(());
        }
        let doubling = so_far.checked_ilog2().unwrap_or(0).max(FIRST_LOG_STEPS);
        let log_steps = doubling.min(advance.remaining().ilog2());

        // One of the first size is never given up, so that every advance gets somewhere.
        let work_limit = match advance.work {
            0 if log_steps <= FIRST_LOG_STEPS => u64::MAX,
            work => advance.most_work - work,
        };
        let Outcome { work, is_done } = hashlife::step(
            &mut self.pattern,
            log_steps,
            work_limit,
            &advance.kernels.squares,
            advance.threads,
            advance.budget,
        )?;
        let generations = u64::from(is_done) << log_steps;
        self.chooser.record(Algorithm::HashLife, generations, work);
        advance.record(generations, work);
        Ok(())
    }

    fn step_tiles(&mut self, advance: &mut Advance<'_>) -> Result<()> {
        const FULL_STEP: u64 = MARGIN as u64;

        let budget = self.beside_tree(advance.budget);
        let tiles = match &mut self.tiles {
            Some(tiles) => tiles,
            none => none.insert(Box::new(Tiles::new(&self.pattern, &budget)?)),
        };
        let remaining = advance.remaining();
        if remaining > COUNTED_GENERATIONS {
            tiles.forget_population();
        }

        let (generations, work) = if tiles.is_settled() && remaining >= FULL_STEP {
            (remaining - remaining % FULL_STEP, 0)
        } else {
            let generations = remaining.min(FULL_STEP);
            let work = tiles.step(
                generations as usize,
                &advance.kernels.tiles,
                advance.threads,
                &budget,
            )?;
            self.chooser.record(Algorithm::Bitwise, generations, work);
            (generations, work)
        };
        self.lead += generations;
        advance.record(generations, work);
        Ok(())
    }

    /// Brings the pattern level with the tiles, and drops those.
    fn leave_tiles(&mut self, budget: &dyn Budget) -> Result<()> {
        if let Some(tiles) = self.tiles.as_ref().filter(|_| self.lead > 0) {
            tiles.store(&mut self.pattern, budget)?;
        }
        self.tiles = None;
        self.lead = 0;
        Ok(())
    }
}
