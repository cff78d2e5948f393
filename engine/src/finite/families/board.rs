//! A kernel that goes a generation at a time, as a [`Stepper`].

use crate::cells::Grid;
use crate::error::Result;
use crate::finite::cost::Cost;
use crate::finite::stepper::Stepper;
use crate::runtime::{Budget, unlimited};

/// A slice has about this much [`Cost`], and at least one generation.
const COST_PER_SLICE: u64 = 1 << 26;

/// A world's cells in a kernel's own form.
pub(super) trait Board: Clone + Send + Sync + 'static {
    /// After an error the cells are as they were.
    fn generation(&mut self, budget: &dyn Budget) -> Result<()>;

    fn export(&self, budget: &dyn Budget) -> Result<Grid>;

    fn into_stepper(self, cost: Cost) -> Box<dyn Stepper> {
        Box::new(Sliced {
            board: self,
            generations_per_slice: cost.affordable(u64::MAX, COST_PER_SLICE),
        })
    }
}

#[derive(Clone)]
struct Sliced<B> {
    board: B,
    generations_per_slice: u64,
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
