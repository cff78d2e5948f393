//! Finite worlds. Each of four algorithms, and the kernel of each other [family](families), is a
//! [`Stepper`], which keeps the cells in its own form between advances.

mod bitwise;
mod classic;
mod copy;
mod cost;
mod families;
mod in_place;
mod neighbor_count;
mod ring;
mod stepper;
mod thin;

use std::sync::OnceLock;

pub use cost::Cost;
use ring::Ringed;
use stepper::{Border, Editable, Shape, Stepper};
use thin::is_thin;

use crate::algorithm::{Algorithm, Options};
use crate::cells::Grid;
use crate::error::Result;
use crate::geometry::Edges;
use crate::period::PeriodWatch;
use crate::rule::{AnyRule, Rule};
use crate::runtime::{Budget, unlimited};
use crate::vector::Backend;

/// Larger worlds are not watched eagerly, which would slow the short runs that are most of their use.
const SMALL_WORLD_CELLS: usize = 128 * 128;

/// The cells are in `grid`, in `stepper`, or in both. Each is made from the other when it is first
/// needed.
#[derive(Clone)]
pub(crate) struct Finite {
    pub(crate) shape: Shape,
    rule: AnyRule,
    grid: OnceLock<Grid>,
    stepper: Option<Box<dyn Stepper>>,
    watch: PeriodWatch,
}

impl Finite {
    pub(crate) fn new(grid: Grid, edges: Edges, rule: AnyRule) -> Self {
        let shape = Shape {
            width: grid.width(),
            height: grid.height(),
            edges,
        };
        // A fingerprint of another family's cells costs several generations.
        let is_eager = rule.two_state().is_some() && shape.cells() <= SMALL_WORLD_CELLS;
        Self {
            shape,
            rule,
            watch: PeriodWatch::new(is_eager),
            grid: grid.into(),
            stepper: None,
        }
    }

    pub(crate) fn grid(&self) -> &Grid {
        unlimited(|budget| self.grid_within(budget))
    }

    pub(crate) fn grid_within(&self, budget: &dyn Budget) -> Result<&Grid> {
        if let Some(grid) = self.grid.get() {
            return Ok(grid);
        }
        let grid = self
            .stepper
            .as_ref()
            .expect("one of the two has the cells")
            .export(budget)?;
        Ok(self.grid.get_or_init(|| grid))
    }

    pub(crate) fn population(&self) -> u64 {
        self.stepper
            .as_ref()
            .map_or_else(|| self.grid().population(), |stepper| stepper.population())
    }

    pub(crate) fn period(&self) -> Option<u64> {
        self.watch.period()
    }

    pub(crate) fn cell_updates(&self) -> u64 {
        self.watch.age().saturating_mul(self.shape.cells() as u64)
    }

    pub(crate) fn watch_eagerly(&mut self) {
        self.watch.make_eager();
    }

    pub(crate) fn assume_period(&mut self, period: u64) {
        self.watch.assume_period(period);
    }

    /// Forgets what was built under other options.
    pub(crate) fn reset(&mut self) {
        self.grid();
        self.stepper = None;
        self.watch.restart();
    }

    fn grid_memory(&self) -> u64 {
        (self.shape.cells() as u64 / 8 + 16) * self.rule.bits_per_cell() as u64
    }

    /// The memory that the world takes once it has been advanced.
    pub(crate) fn memory(&self, options: Options) -> u64 {
        let cells = self.shape.cells() as u64;
        let stepper = match options.algorithm {
            _ if self.rule.two_state().is_none() => families::memory(self.shape, &self.rule),
            Algorithm::Copy => cells * copy::BYTES_PER_CELL,
            Algorithm::InPlace => cells * in_place::BYTES_PER_CELL,
            Algorithm::NeighborCount => cells * neighbor_count::BYTES_PER_CELL,
            _ if self.shape.border().is_some() => kernel_memory(self.shape, options),
            _ => kernel_memory(self.shape.padded(), options) + self.shape.ring_memory(),
        };
        self.grid_memory() + stepper + self.watch.memory()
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
        // A world with no cells has nothing to step.
        if self.shape.cells() == 0 {
            self.watch.assume_period(1);
        }
        if self.watch.shorten(generations) == 0 {
            *generation = end;
            return Ok(());
        }

        // The second grid is the one that confirms a period.
        budget.reserve(self.memory(options) + self.grid_memory())?;
        let stepper = match self.stepper.take() {
            Some(stepper) => stepper,
            None => self.new_stepper(options, budget)?,
        };
        let stepper = self.stepper.insert(stepper);
        self.grid.take();

        loop {
            self.watch.observe(stepper, budget)?;
            let remaining = self.watch.shorten(end - *generation);
            *generation = end - remaining;
            if remaining == 0 {
                return Ok(());
            }

            budget.check()?;
            let done = stepper.step(remaining.min(self.watch.until_next_look()), budget)?;
            self.watch.pass(done);
            *generation += done;
        }
    }

    /// A hash that is equal for equal cells under the same options.
    pub(crate) fn fingerprint(&mut self, options: Options, budget: &dyn Budget) -> Result<u64> {
        match &self.stepper {
            Some(stepper) => stepper.fingerprint(budget),
            None => self
                .stepper
                .insert(self.new_stepper(options, budget)?)
                .fingerprint(budget),
        }
    }

    fn new_stepper(&self, options: Options, budget: &dyn Budget) -> Result<Box<dyn Stepper>> {
        let grid = self.grid();
        let shape = self.shape;
        let Some(rule) = self.rule.two_state() else {
            return families::new_stepper(grid, shape, &self.rule, options.backend, budget);
        };
        Ok(match options.algorithm {
            Algorithm::Copy => Box::new(copy::Copying::new(grid, shape, rule, budget)?),
            Algorithm::InPlace => Box::new(in_place::InPlace::new(grid, shape, rule, budget)?),
            Algorithm::NeighborCount => Box::new(neighbor_count::NeighborCount::new(
                grid, shape, rule, budget,
            )?),
            _ if let Some(border) = shape.border() => {
                kernel(grid, shape, border, rule, options, budget)?
            }
            _ => {
                let padded =
                    |grid: &Grid| kernel(grid, shape.padded(), Border::Dead, rule, options, budget);
                let cost = Cost::new(
                    shape.width as u64,
                    shape.height as u64,
                    shape.edges,
                    rule,
                    options.algorithm,
                );
                Box::new(Ringed::new(grid, shape, cost, budget, padded)?)
            }
        })
    }
}

/// What a bounded world becomes in a few `generations`, too few to look for its period. The rule is
/// not [two-state](AnyRule::two_state).
pub(crate) fn run_briefly(
    grid: &Grid,
    rule: &AnyRule,
    generations: u64,
    backend: Backend,
    budget: &dyn Budget,
) -> Result<Grid> {
    let shape = Shape {
        width: grid.width(),
        height: grid.height(),
        edges: Edges::Bounded,
    };
    let next_grid = (shape.cells() / 8 * rule.bits_per_cell()) as u64;
    budget.reserve(grid.memory() + families::memory(shape, rule) + next_grid)?;

    let mut stepper = families::new_stepper(grid, shape, rule, backend, budget)?;
    let mut done = 0;
    while done < generations {
        budget.check()?;
        done += stepper.step(generations - done, budget)?;
    }
    stepper.export(budget)
}

fn kernel(
    grid: &Grid,
    shape: Shape,
    border: Border,
    rule: Rule,
    options: Options,
    budget: &dyn Budget,
) -> Result<Box<dyn Editable>> {
    if is_thin(shape.width as u64, shape.height as u64) {
        return Ok(thin::new_stepper(
            grid,
            shape,
            border,
            rule,
            options.backend,
        ));
    }
    bitwise::new_stepper(grid, shape, border, rule, options, budget)
}

fn kernel_memory(shape: Shape, options: Options) -> u64 {
    if is_thin(shape.width as u64, shape.height as u64) {
        thin::memory(shape)
    } else {
        bitwise::memory(shape, options)
    }
}
