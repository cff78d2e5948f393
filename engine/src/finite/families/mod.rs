//! The kernels of the families that have more states or a wider range. Each goes one generation at
//! a time, on one thread.

mod generations;
mod larger;
mod padded;
mod table;

use super::cost::Cost;
use super::stepper::{Shape, Stepper};
use crate::algorithm::Algorithm;
use crate::cells::Grid;
use crate::error::{Error, Result};
use crate::rule::{AnyRule, Family};
use crate::runtime::{Budget, unlimited};
use crate::vector::Backend;

/// A slice has about this much [`Cost`], and at least one generation.
const COST_PER_SLICE: u64 = 1 << 26;

/// A world's cells in a kernel's own form.
trait Board: Clone + Send + Sync + 'static {
    /// After an error the cells are as they were.
    fn generation(&mut self, budget: &dyn Budget) -> Result<()>;

    fn export(&self, budget: &dyn Budget) -> Result<Grid>;
}

#[derive(Clone)]
struct Sliced<B> {
    board: B,
    generations_per_slice: u64,
}

/// For a rule that is not [two-state](AnyRule::two_state).
pub(super) fn new_stepper(
    grid: &Grid,
    shape: Shape,
    rule: &AnyRule,
    backend: Backend,
    budget: &dyn Budget,
) -> Result<Box<dyn Stepper>> {
    let cost = Cost::with_any_rule(
        shape.width as u64,
        shape.height as u64,
        shape.edges,
        rule,
        Algorithm::Auto,
    );
    Ok(match &rule.0 {
        Family::Generations(rule) => sliced(
            generations::Layered::new(grid, shape, *rule, backend, budget)?,
            cost,
        ),
        Family::Larger(rule) => sliced(
            larger::Summed::new(grid, shape, rule.clone(), backend, budget)?,
            cost,
        ),
        Family::Table(table) => sliced(
            table::Bytes::new(grid, shape, table.diagram()?, backend, budget)?,
            cost,
        ),
        Family::TwoState(rule) => {
            return Err(Error::unsupported(format!("{rule} has kernels of its own")));
        }
    })
}

/// That of the stepper.
pub(super) fn memory(shape: Shape, rule: &AnyRule) -> u64 {
    match &rule.0 {
        Family::Generations(rule) => generations::memory(shape, *rule),
        Family::Larger(rule) => larger::memory(shape, rule),
        Family::Table(_) | Family::TwoState(_) => table::memory(shape),
    }
}

fn sliced(board: impl Board, cost: Cost) -> Box<dyn Stepper> {
    let generations_per_slice = cost.affordable(u64::MAX, COST_PER_SLICE);
    Box::new(Sliced {
        board,
        generations_per_slice,
    })
}

impl<B: Board> Stepper for Sliced<B> {
    fn step(&mut self, limit: u64, budget: &dyn Budget) -> Result<u64> {
        self.board.generation(budget)?;
        let more = (1..limit.min(self.generations_per_slice))
            .take_while(|_| self.board.generation(budget).is_ok());
        Ok(1 + more.count() as u64)
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid> {
        self.board.export(budget)
    }

    fn population(&self) -> u64 {
        unlimited(|budget| self.export(budget)).population()
    }

    fn duplicate(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}
