//! Finite worlds: four algorithms behind one interface, and the search for a period that they share.

mod bitwise;
mod classic;
mod copy;
mod cycle;
mod in_place;
mod neighbor_count;

use cycle::CycleWatch;

use crate::algorithm::{Algorithm, Settings};
use crate::budget::Budget;
use crate::error::Result;
use crate::grid::Grid;
use crate::rule::Rule;

/// What decides a finite world's future, besides its cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Laws {
    pub(crate) rule: Rule,
    pub(crate) wraps: bool,
}

/// An algorithm, holding the cells in whatever form suits it.
trait Stepper: Send + Sync {
    /// Computes one slice of at most `limit` generations, and at least one, and says how many.
    /// After an error the cells are as they were.
    fn step(&mut self, limit: u64, budget: &dyn Budget) -> Result<u64>;

    /// A hash that is equal for equal cells.
    fn fingerprint(&self) -> u64;

    /// Overwrites `grid`, which has the world's size, with the cells.
    fn export(&self, grid: &mut Grid);

    fn duplicate(&self) -> Box<dyn Stepper>;
}

impl Clone for Box<dyn Stepper> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

#[derive(Clone)]
pub(crate) struct Finite {
    /// Current whenever `advance` is not running.
    grid: Grid,
    laws: Laws,
    /// Made when first needed, since a world that is only looked at needs none.
    stepper: Option<Box<dyn Stepper>>,
    watch: CycleWatch,
}

impl Finite {
    pub(crate) fn new(grid: Grid, laws: Laws) -> Self {
        Self { watch: CycleWatch::new(grid.bounds().area()), grid, laws, stepper: None }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn wraps(&self) -> bool {
        self.laws.wraps
    }

    pub(crate) fn period(&self) -> Option<u64> {
        self.watch.period()
    }

    pub(crate) fn cell_updates(&self) -> u64 {
        self.watch.age().saturating_mul(self.grid.bounds().area())
    }

    pub(crate) fn assume_period(&mut self, period: u64) {
        self.watch.assume_period(period);
    }

    /// Forgets what was built under other settings.
    pub(crate) fn reset(&mut self) {
        self.stepper = None;
        self.watch.restart();
    }

    /// The memory that the world takes once it has been advanced.
    pub(crate) fn memory(&self, settings: Settings) -> u64 {
        let cells = self.grid.bounds().area();
        let stepper = match settings.algorithm {
            Algorithm::Copy => cells * copy::BYTES_PER_CELL,
            Algorithm::InPlace => cells * in_place::BYTES_PER_CELL,
            Algorithm::NeighborCount => cells * neighbor_count::BYTES_PER_CELL,
            _ => bitwise::memory(&self.grid, settings),
        };
        self.grid.memory() + stepper + self.watch.memory()
    }

    /// Adds to `generation` as far as it gets.
    pub(crate) fn advance(
        &mut self,
        generations: u64,
        generation: &mut u64,
        settings: Settings,
        budget: &dyn Budget,
    ) -> Result<()> {
        let end = *generation + generations;
        if self.grid.bounds().is_empty() {
            self.watch.assume_period(1);
        }
        if self.watch.shorten(generations) == 0 {
            *generation = end;
            return Ok(());
        }
        // The second grid is the one that confirms a period.
        budget.claim(self.memory(settings) + self.grid.memory())?;
        let stepper = match &mut self.stepper {
            Some(stepper) => stepper,
            none => none.insert(new_stepper(&self.grid, self.laws, settings, budget)?),
        };

        let mut run = || loop {
            self.watch.observe(stepper.as_ref(), &mut self.grid);
            let remaining = self.watch.shorten(end - *generation);
            *generation = end - remaining;
            if remaining == 0 {
                return Ok(());
            }
            budget.check()?;
            let done = stepper.step(remaining.min(self.watch.until_next_look()), budget)?;
            self.watch.pass(done);
            *generation += done;
        };
        let outcome = run();
        stepper.export(&mut self.grid);
        outcome
    }
}

fn new_stepper(grid: &Grid, laws: Laws, settings: Settings, budget: &dyn Budget) -> Result<Box<dyn Stepper>> {
    Ok(match settings.algorithm {
        Algorithm::Copy => Box::new(copy::Copying::new(grid, laws)),
        Algorithm::InPlace => Box::new(in_place::InPlace::new(grid, laws)),
        Algorithm::NeighborCount => Box::new(neighbor_count::NeighborCount::new(grid, laws, budget)?),
        _ => bitwise::new_stepper(grid, laws, settings),
    })
}
