//! The plane for the families that have more states or a wider range: in a [box](boxed), or for a
//! range of 1 on [HashLife](enlarged).
//!
//! `auto` gives HashLife a trial once the box has cost, or is about to cost, a few times as much as
//! one. HashLife then goes on for as long as it keeps ahead of the box. Each trial that fails makes
//! the next one later and longer. All of that is counted, and never timed.

mod boxed;
mod enlarged;

use std::sync::Arc;

use enlarged::CELL_LEVEL;

use super::auto::COST_PER_UNIT;
use super::hashlife::{self, SquareKernel};
use crate::algorithm::{Algorithm, Options};
use crate::cells::Pattern;
use crate::cells::pattern::tree::Id;
use crate::error::{Error, Result};
use crate::geometry::Rect;
use crate::period::Progress;
use crate::rule::{AnyRule, Family};
use crate::runtime::{Budget, SubBudget, if_it_fits};

/// For each node of a pattern, what it takes to enlarge it and to begin on its future.
const TRIAL_COST_PER_NODE: u64 = 1 << 23;
/// The box costs this many times a trial before there is one, and each trial this many times the last.
const PATIENCE: u64 = 4;
/// For each node, what it takes to restore a pattern.
const RESTORING_COST_PER_NODE: u64 = 1 << 19;

/// What is kept between advances. The cells themselves are always in a [`Pattern`] too.
#[derive(Clone, Default)]
pub(super) struct Runner {
    /// While HashLife is the algorithm in use.
    trial: Option<Trial>,
    failed_trials: u32,
    /// What the box has cost since the last trial.
    boxed_cost: u64,
    kernel: Option<Arc<SquareKernel>>,
}

#[derive(Clone)]
struct Trial {
    enlarged: Pattern,
    generations: u64,
    /// How much more than the box it may yet cost.
    credit: u64,
}

/// What one advance works with.
pub(super) struct Advance<'a> {
    pub(super) rule: &'a AnyRule,
    pub(super) options: Options,
    pub(super) budget: &'a dyn Budget,
    /// What it has yet to go, and what that may cost.
    pub(super) left: Progress,
}

impl Advance<'_> {
    fn record(&mut self, done: Progress) {
        self.left.generations -= done.generations;
        self.left.cost = self.left.cost.saturating_sub(done.cost);
    }
}

impl Runner {
    pub(super) fn algorithm(&self) -> Algorithm {
        if self.trial.is_some() {
            Algorithm::HashLife
        } else {
            Algorithm::Bitwise
        }
    }

    pub(super) fn memory(&self) -> u64 {
        self.trial
            .as_ref()
            .map_or(0, |trial| trial.enlarged.tree.memory())
    }

    /// Goes as far as `advance` says, and at least one generation. After an error, `pattern` is as
    /// far on as `advance` has recorded.
    pub(super) fn advance(
        &mut self,
        pattern: &mut Pattern,
        advance: &mut Advance<'_>,
    ) -> Result<()> {
        let generations = advance.left.generations;
        while advance.left.generations > 0
            && (advance.left.cost > 0 || advance.left.generations == generations)
        {
            advance.budget.check()?;
            if pattern.root == Id::EMPTY {
                advance.left.generations = 0;
            } else if !self.run_box_if_best(pattern, advance)? {
                self.run_hashlife(pattern, advance)?;
            }
        }
        Ok(())
    }

    fn run_box_if_best(
        &mut self,
        pattern: &mut Pattern,
        advance: &mut Advance<'_>,
    ) -> Result<bool> {
        if advance.options.algorithm == Algorithm::Bitwise || advance.rule.range() > 1 {
            return self.run_box(pattern, u64::MAX, advance).map(|()| true);
        }
        if advance.options.algorithm == Algorithm::HashLife || self.trial.is_some() {
            return Ok(false);
        }
        let until_trial = self
            .trial_cost(pattern)
            .saturating_mul(PATIENCE)
            .saturating_sub(self.boxed_cost);
        let foreseen = match self.failed_trials {
            0 => advance.left.generations,
            _ => 1,
        };
        if boxed::cost(pattern.bounds(), advance.rule, foreseen) > until_trial {
            return Ok(false);
        }
        Ok(if_it_fits(self.run_box(pattern, until_trial, advance))?.is_some())
    }

    fn trial_cost(&self, pattern: &Pattern) -> u64 {
        let first = pattern.tree.node_count() as u64 * TRIAL_COST_PER_NODE;
        first.saturating_mul(PATIENCE.saturating_pow(self.failed_trials))
    }

    fn run_box(
        &mut self,
        pattern: &mut Pattern,
        most_cost: u64,
        advance: &mut Advance<'_>,
    ) -> Result<()> {
        self.trial = None;
        let Advance {
            rule,
            options,
            left,
            ..
        } = *advance;
        let budget = SubBudget::new(advance.budget, pattern.tree.memory());
        let (next, done) = boxed::run(
            pattern,
            rule,
            left.generations,
            most_cost.min(left.cost),
            options.backend,
            &budget,
        )?;

        *pattern = next;
        self.boxed_cost = self.boxed_cost.saturating_add(done.cost);
        advance.record(done);
        Ok(())
    }

    fn run_hashlife(&mut self, pattern: &mut Pattern, advance: &mut Advance<'_>) -> Result<()> {
        let kernel = self.kernel(advance)?;
        let budget = &SubBudget::new(advance.budget, pattern.tree.memory());
        // It is taken out, since after an error it may be ahead of the pattern.
        let mut trial = match self.trial.take() {
            Some(trial) => trial,
            None => Trial {
                enlarged: enlarged::enlarge(pattern, budget)?,
                generations: 0,
                credit: self.trial_cost(pattern),
            },
        };

        let mut done = trial.run(&kernel, advance, budget)?;
        if done.generations > 0 {
            let beside_trial = SubBudget::new(budget, trial.enlarged.tree.memory());
            *pattern = enlarged::restore(&mut trial.enlarged, pattern.centre, &beside_trial)?;
            done.cost += pattern.tree.node_count() as u64 * RESTORING_COST_PER_NODE;
        }
        advance.record(done);

        if trial.credit > 0 {
            self.trial = Some(trial);
        } else {
            self.failed_trials += 1;
            self.boxed_cost = 0;
        }
        Ok(())
    }

    fn kernel(&mut self, advance: &Advance<'_>) -> Result<Arc<SquareKernel>> {
        if let Some(kernel) = &self.kernel {
            return Ok(kernel.clone());
        }
        let diagram = match &advance.rule.0 {
            Family::Generations(rule) => Arc::new(rule.diagram(advance.budget)?),
            Family::Table(table) => table.diagram()?,
            Family::TwoState(_) | Family::Larger(_) => {
                return Err(Error::unsupported(format!(
                    "{} has no diagram",
                    advance.rule
                )));
            }
        };
        Ok(self
            .kernel
            .insert(Arc::new(enlarged::kernel(diagram, advance.options.backend)))
            .clone())
    }
}

impl Trial {
    /// Takes steps that double, until the advance or the credit is at its end.
    fn run(
        &mut self,
        kernel: &SquareKernel,
        advance: &Advance<'_>,
        budget: &dyn Budget,
    ) -> Result<Progress> {
        let Advance {
            rule,
            options,
            left,
            ..
        } = *advance;
        let mut done = Progress {
            generations: 0,
            cost: 0,
        };

        while done.generations < left.generations
            && self.credit > 0
            && (done.cost < left.cost || done.generations == 0)
        {
            budget.check()?;
            let log_steps = self
                .generations
                .max(1)
                .min(left.generations - done.generations)
                .ilog2();
            self.credit = match options.algorithm {
                Algorithm::HashLife => u64::MAX,
                _ => self
                    .credit
                    .saturating_add(self.cost_in_box(rule, 1 << log_steps)),
            };
            // If the cost has run out before any generation, one is taken whatever it costs.
            let (log_steps, most_cost) = match left.cost.saturating_sub(done.cost) {
                0 => (0, self.credit),
                cost => (log_steps, cost.min(self.credit)),
            };

            let most_work = most_cost.div_ceil(COST_PER_UNIT);
            let outcome = hashlife::step(
                &mut self.enlarged,
                log_steps + CELL_LEVEL,
                most_work,
                kernel,
                options.threads,
                budget,
            )?;
            let generations = u64::from(outcome.is_done) << log_steps;
            let cost = outcome.work.max(1) * COST_PER_UNIT;

            self.generations += generations;
            self.credit = self.credit.saturating_sub(cost);
            done.generations += generations;
            done.cost += cost;
        }
        Ok(done)
    }

    fn cost_in_box(&self, rule: &AnyRule, generations: u64) -> u64 {
        let Rect { width, height, .. } = self.enlarged.bounds();
        let cells = Rect::new(0, 0, width >> CELL_LEVEL, height >> CELL_LEVEL);
        boxed::cost(cells, rule, generations)
    }
}
