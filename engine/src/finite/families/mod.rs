//! The kernels of the families that have more states or a wider range. Each goes one generation at
//! a time, on one thread.

mod board;
mod generations;
mod larger;
mod padded;
mod table;
mod wireworld;

use board::Board;
use generations::Layered;
use larger::Summed;
use table::Bytes;
use wireworld::Wireworld;

use super::cost::Cost;
use super::stepper::{Shape, Stepper};
use crate::algorithm::Algorithm;
use crate::cells::Grid;
use crate::error::{Error, Result};
use crate::rule::{AnyRule, Family};
use crate::runtime::Budget;
use crate::vector::Backend;

/// For a rule that is not [two-state](AnyRule::two_state).
pub(super) fn new_stepper(
    grid: &Grid,
    shape: Shape,
    rule: &AnyRule,
    backend: Backend,
    budget: &dyn Budget,
) -> Result<Box<dyn Stepper>> {
    let (width, height) = (shape.width as u64, shape.height as u64);
    let cost = Cost::with_any_rule(width, height, shape.edges, rule, Algorithm::Auto);
    Ok(match &rule.0 {
        Family::Generations(rule) => {
            Layered::new(grid, shape, *rule, backend, budget)?.into_stepper(cost)
        }
        Family::Larger(rule) => {
            Summed::new(grid, shape, rule.clone(), backend, budget)?.into_stepper(cost)
        }
        Family::Table(table) if table.is_wireworld() => {
            Wireworld::new(grid, shape, backend, budget)?.into_stepper(cost)
        }
        Family::Table(table) => {
            Bytes::new(grid, shape, table.diagram()?, backend, budget)?.into_stepper(cost)
        }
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
        Family::Table(table) if table.is_wireworld() => wireworld::memory(shape),
        Family::Table(_) | Family::TwoState(_) => table::memory(shape),
    }
}
