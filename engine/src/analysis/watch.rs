//! Running a pattern on the plane until it is proved to have settled, is seen to grow, or has had
//! its time.

use super::cells::{self, CELL_BYTES, CellStepper};
use super::proof::{self, Ash, Attempt};
use super::trend::{STRIDE, Trend};
use crate::algorithm::Algorithm;
use crate::error::Result;
use crate::runtime::{Budget, SubBudget};
use crate::world::World;

/// What a record takes, with the work of finding a trend.
const RECORD_BYTES: u64 = 32;
/// The most cells times generations for the proof that is tried at the end, with no trend to
/// justify it.
const LAST_ATTEMPT_WORK: u64 = 1 << 25;
const LONGEST_DELAY: u64 = 64;

pub(super) enum Outcome {
    Settled(Ash),
    Growing(Trend),
    Unknown,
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
        self.world.memory() + self.populations.len() as u64 * RECORD_BYTES
    }

    /// Stops at generation `last`, or when the population passes `most_cells`. It also stops when
    /// nothing can be proved by `last`. The ash may have settled a little after `last`.
    pub(super) fn run(
        &mut self,
        last: u64,
        most_cells: u64,
        budget: &dyn Budget,
    ) -> Result<Outcome> {
        let size = self.world.bounds();
        // A gun may be feeding something at the far side of the pattern, and the answer take as
        // long to come back.
        let convincing = size.width.max(size.height).saturating_mul(16).max(2000);
        let (mut next_look, mut attempts) = (0, 0);
        while self.record_until(next_look.min(last), most_cells, budget)? {
            let (now, trend) = (self.generation(), Trend::of(&self.populations));
            next_look = now + (now / 8).max(32).next_multiple_of(STRIDE);
            if let Some(trend) =
                trend.filter(|trend| trend.shows_growth(now, convincing, now == last))
            {
                return Ok(Outcome::Growing(trend));
            }
            let steady = trend.filter(|trend| trend.growth == 0);
            attempts = if steady.is_some() { attempts + 1 } else { 0 };
            // The true period may be longer than the population's, so each attempt on one trend is
            // twice as patient.
            let effort = |trend: Trend| {
                (
                    trend.period,
                    ((8 * trend.period + 64) << attempts.min(20)).min(16 * trend.len),
                )
            };
            let (period, patience) = steady.map_or((STRIDE, 0), effort);
            let attempt = if now < last {
                self.attempt(0, period, patience, budget)?
            } else {
                self.last_attempt(period, patience, budget)?
            };
            match attempt {
                Attempt::Proved(ash) => return Ok(Outcome::Settled(ash)),
                Attempt::MeetingAt(generation) if generation <= last && now < last => {
                    next_look = next_look.max(generation.next_multiple_of(STRIDE));
                }
                Attempt::Failed if now < last => {}
                Attempt::MeetingAt(_) | Attempt::Failed => break,
            }
        }
        Ok(Outcome::Unknown)
    }

    /// Whether the population has stayed within `most_cells`.
    fn record_until(&mut self, end: u64, most_cells: u64, budget: &dyn Budget) -> Result<bool> {
        loop {
            let (now, budget) = (
                self.generation(),
                SubBudget::new(budget, self.populations.len() as u64 * RECORD_BYTES),
            );
            let population = self.world.population_within(&budget)?;
            if population > most_cells.into() {
                return Ok(false);
            }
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

    /// It needs no trend. What has only just settled may have ships still close to what they are
    /// leaving, so it waits.
    fn last_attempt(&self, period: u64, patience: u64, budget: &dyn Budget) -> Result<Attempt> {
        let affordable = LAST_ATTEMPT_WORK / (self.world.population_within(budget)? as u64 + 1);
        let extra = affordable.min((self.generation() / 16).max(256));
        self.attempt(
            LONGEST_DELAY.min(extra / 4),
            period,
            patience.max(extra),
            budget,
        )
    }

    fn attempt(
        &self,
        delay: u64,
        period: u64,
        patience: u64,
        budget: &dyn Budget,
    ) -> Result<Attempt> {
        if patience < period {
            return Ok(Attempt::Failed);
        }
        self.world.prepare_view(&SubBudget::new(
            budget,
            self.populations.len() as u64 * RECORD_BYTES,
        ))?;
        let budget = SubBudget::new(budget, self.memory());
        budget.reserve(self.world.population_within(&budget)? as u64 * CELL_BYTES)?;
        let (mut cells, mut stepper) = (
            cells::from_view(self.world.view(), &budget)?,
            CellStepper::new(self.world.rule(), &budget),
        );
        for _ in 0..delay {
            cells = stepper.step(&cells)?;
        }
        proof::attempt(
            cells,
            self.generation() + delay,
            period,
            patience,
            &mut stepper,
        )
    }
}
