//! Running a pattern on the plane until it is proved to have settled, is seen to grow, or has had
//! its time.
//!
//! A proof is dear, so the population is recorded, and one is tried only when that has become
//! periodic.

use super::cells::{self, CELL_BYTES};
use super::proof::{self, Ash, Attempt, Effort};
use super::stepper::CellStepper;
use super::trend::{STRIDE, Trend};
use crate::algorithm::Algorithm;
use crate::error::Result;
use crate::runtime::{Budget, SubBudget};
use crate::world::World;

/// What a record takes, with the work of finding a trend.
const RECORD_BYTES: u64 = 32;
/// Looks for a trend are an eighth of the run apart, and at least this many generations.
const LEAST_BETWEEN_LOOKS: u64 = 32;

/// A rise must last this many generations to count as growth, and so many for each cell of the
/// pattern's longer side. A gun may be feeding something at the far side, and the answer take as
/// long to come back.
const LEAST_RISE: u64 = 2000;
const RISE_PER_CELL: u64 = 16;

/// If the cells times the period are more than this, a proof waits for so many periods.
const CHEAP_PERIOD: u64 = 1 << 16;
const PERIODS_BEFORE_DEAR_PROOF: u64 = 3;

/// The most cells times generations for the proof that is tried at the end, with no trend to
/// justify it.
const LAST_ATTEMPT_WORK: u64 = 1 << 25;
/// If that work allows, its patience is a sixteenth of the run, and at least this.
const LAST_ATTEMPT_PATIENCE: u64 = 256;
/// It first waits up to so many generations, for ships to get clear of what they are leaving.
const LONGEST_DELAY: u64 = 64;

pub(super) enum Outcome {
    Settled(Ash),
    Growing(Trend),
    /// It has too many cells to be watched.
    Outgrown,
    Unknown,
}

/// What is tried when there are no generations left.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LastLook {
    /// A proof, even if no trend suggests one. For a chaotic pattern, that can take longer than all
    /// the rest.
    Thorough,
    AsAnyOther,
}

pub(super) struct Watch {
    pub(super) world: World,
    /// At every [`STRIDE`] generations since the start.
    pub(super) populations: Vec<i64>,
    /// The generation of `world` at the start.
    start: u64,
}

impl Watch {
    pub(super) fn new(world: World) -> Result<Self> {
        Ok(Self {
            start: world.generation(),
            world: world.with_algorithm(Algorithm::Bitwise)?,
            populations: Vec::new(),
        })
    }

    pub(super) fn generation(&self) -> u64 {
        self.world.generation() - self.start
    }

    pub(super) fn memory(&self) -> u64 {
        self.world.memory() + self.record_memory()
    }

    fn record_memory(&self) -> u64 {
        self.populations.len() as u64 * RECORD_BYTES
    }

    /// Stops at generation `last`, or when the population passes `most_cells`. It also stops when
    /// nothing can be proved by `last`. The ash may have settled a little after `last`.
    pub(super) fn run(
        &mut self,
        last: u64,
        most_cells: u64,
        last_look: LastLook,
        budget: &dyn Budget,
    ) -> Result<Outcome> {
        let bounds = self.world.bounds();
        let longer_side = bounds.width.max(bounds.height);
        let convincing_rise = longer_side.saturating_mul(RISE_PER_CELL).max(LEAST_RISE);

        let mut next_look = 0;
        let mut steady_looks = 0;
        while self.record_until(next_look.min(last), most_cells, budget)? {
            let now = self.generation();
            let trend = Trend::of(&self.populations);
            let steady = trend.filter(|trend| trend.growth == 0);
            steady_looks = if steady.is_some() {
                steady_looks + 1
            } else {
                0
            };
            let effort = effort_for(steady, steady_looks);

            if now == last && last_look == LastLook::Thorough {
                return self.last_look(trend, effort, budget);
            }
            if let Some(trend) = trend
                && trend.shows_growth(now, convincing_rise)
            {
                return Ok(Outcome::Growing(trend));
            }

            next_look = now + (now / 8).max(LEAST_BETWEEN_LOOKS).next_multiple_of(STRIDE);
            let attempt = if steady.is_some_and(|trend| self.is_worth_a_proof(trend)) {
                self.attempt(0, effort, budget)?
            } else {
                Attempt::Failed
            };
            match attempt {
                Attempt::Proved(ash) => return Ok(Outcome::Settled(ash)),
                _ if now == last => return Ok(Outcome::Unknown),
                Attempt::MeetingAt(generation) if generation > last => return Ok(Outcome::Unknown),
                Attempt::MeetingAt(generation) => {
                    next_look = next_look.max(generation.next_multiple_of(STRIDE))
                }
                Attempt::Failed => {}
            }
        }
        Ok(Outcome::Outgrown)
    }

    /// A replicator's population can seem to repeat for a period or two.
    fn is_worth_a_proof(&self, trend: Trend) -> bool {
        let population = self.populations.last().map_or(0, |&cells| cells as u64);
        population * trend.period <= CHEAP_PERIOD
            || trend.len >= PERIODS_BEFORE_DEAR_PROOF * trend.period
    }

    /// Whether the population has stayed within `most_cells`.
    fn record_until(&mut self, end: u64, most_cells: u64, budget: &dyn Budget) -> Result<bool> {
        loop {
            let budget = SubBudget::new(budget, self.record_memory());
            let population = self.world.population_within(&budget)?;
            if population > most_cells.into() {
                return Ok(false);
            }

            let now = self.generation();
            if now == self.populations.len() as u64 * STRIDE {
                self.populations.push(population as i64);
            }
            if now >= end {
                return Ok(true);
            }

            budget.reserve(self.world.memory())?;
            self.world.advance_within(STRIDE.min(end - now), &budget)?;
        }
    }

    fn last_look(
        &self,
        trend: Option<Trend>,
        mut effort: Effort,
        budget: &dyn Budget,
    ) -> Result<Outcome> {
        let now = self.generation();
        if let Some(trend) = trend
            && trend.shows_growth_at_the_end(now)
        {
            return Ok(Outcome::Growing(trend));
        }

        let population = self.world.population_within(budget)? as u64;
        let affordable = LAST_ATTEMPT_WORK / (population + 1);
        let patience = affordable.min((now / 16).max(LAST_ATTEMPT_PATIENCE));
        effort.patience = effort.patience.max(patience);

        Ok(
            match self.attempt(LONGEST_DELAY.min(patience / 4), effort, budget)? {
                Attempt::Proved(ash) => Outcome::Settled(ash),
                Attempt::MeetingAt(_) | Attempt::Failed => Outcome::Unknown,
            },
        )
    }

    /// Tries for a proof of the cells as they will be in `delay` generations.
    fn attempt(&self, delay: u64, effort: Effort, budget: &dyn Budget) -> Result<Attempt> {
        if effort.patience < effort.period {
            return Ok(Attempt::Failed);
        }
        self.world
            .prepare_view(&SubBudget::new(budget, self.record_memory()))?;
        let budget = SubBudget::new(budget, self.memory());
        budget.reserve(self.world.population_within(&budget)? as u64 * CELL_BYTES)?;

        let mut stepper = CellStepper::new(self.world.rule(), &budget);
        let mut cells = cells::from_view(self.world.view(), &budget)?;
        for _ in 0..delay {
            cells = stepper.step(&cells)?;
        }
        proof::attempt(cells, self.generation() + delay, effort, &mut stepper)
    }
}

/// The effort that a `steady` population justifies, when it has been so at that many `looks` in a
/// row.
fn effort_for(steady: Option<Trend>, looks: u32) -> Effort {
    let Some(trend) = steady else {
        return Effort {
            period: STRIDE,
            patience: 0,
        };
    };
    // The true period may be longer than the population's, so each attempt is twice as patient as
    // the one before. The trend's length bounds that, which keeps the attempts in proportion to the
    // run.
    let first_patience = 8 * trend.period + 64;
    let patience = (first_patience << looks.min(20)).min(16 * trend.len);
    Effort {
        period: trend.period,
        patience,
    }
}
