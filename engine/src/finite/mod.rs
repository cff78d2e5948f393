//! Finite worlds: four algorithms behind one interface, and the search for a period that they share.

mod bitwise;
mod classic;
mod copy;
mod cycle;
mod in_place;
mod neighbor_count;
mod stepper;

use classic::Shape;
use cycle::CycleWatch;
use stepper::Stepper;

use crate::algorithm::{Algorithm, Options};
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::Edges;
use crate::grid::Grid;
use crate::rule::Rule;

#[derive(Clone)]
pub(crate) struct Finite {
    /// Current whenever `advance` is not running.
    grid: Grid,
    edges: Edges,
    rule: Rule,
    /// Made when first needed, since a world that is only looked at needs none.
    stepper: Option<Box<dyn Stepper>>,
    watch: CycleWatch,
}

impl Finite {
    pub(crate) fn new(grid: Grid, edges: Edges, rule: Rule) -> Self {
        Self { watch: CycleWatch::new(grid.bounds().area()), grid, edges, rule, stepper: None }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn edges(&self) -> Edges {
        self.edges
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

    /// Forgets what was built under other options.
    pub(crate) fn reset(&mut self) {
        self.stepper = None;
        self.watch.restart();
    }

    /// The memory that the world takes once it has been advanced.
    pub(crate) fn memory(&self, options: Options) -> u64 {
        let cells = self.grid.bounds().area();
        let stepper = match options.algorithm {
            Algorithm::Copy => cells * copy::BYTES_PER_CELL,
            Algorithm::InPlace => cells * in_place::BYTES_PER_CELL,
            Algorithm::NeighborCount => cells * neighbor_count::BYTES_PER_CELL,
            _ => bitwise::memory(&self.grid, options),
        };
        self.grid.memory() + stepper + self.watch.memory()
    }

    /// Adds to `generation` as far as it gets.
    pub(crate) fn advance(
        &mut self,
        generations: u64,
        generation: &mut u64,
        options: Options,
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
        budget.reserve(self.memory(options) + self.grid.memory())?;
        let stepper = match &mut self.stepper {
            Some(stepper) => stepper,
            none => none.insert(new_stepper(&self.grid, self.edges, self.rule, options, budget)?),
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

fn new_stepper(
    grid: &Grid,
    edges: Edges,
    rule: Rule,
    options: Options,
    budget: &dyn Budget,
) -> Result<Box<dyn Stepper>> {
    let shape = Shape { width: grid.width(), height: grid.height(), edges };
    Ok(match options.algorithm {
        Algorithm::Copy => Box::new(copy::Copying::new(grid, shape, rule)),
        Algorithm::InPlace => Box::new(in_place::InPlace::new(grid, shape, rule)),
        Algorithm::NeighborCount => Box::new(neighbor_count::NeighborCount::new(grid, shape, rule, budget)?),
        _ => bitwise::new_stepper(grid, edges, rule, options),
    })
}
