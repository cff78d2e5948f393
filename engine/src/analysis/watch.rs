//! Running a pattern on the plane until it is proved to have settled, is seen to grow, or has had its time.

use super::cells::{self, CELL_BYTES, Runner};
use super::proof::{self, Ash, Attempt};
use super::trend::Trend;
use crate::algorithm::Algorithm;
use crate::budget::{Beside, Budget};
use crate::error::Result;
use crate::world::World;

/// The generations between two records of the population: a full step of the plane's tiles.
pub(super) const STRIDE: u64 = 4;
/// What a record takes, with the work of finding a trend.
const RECORD_BYTES: u64 = 32;
/// The most cells times generations for the proof that is tried at the end, with no trend to justify it.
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

    /// Stops at generation `last`, or when the population passes `most_cells`. It also stops when nothing can be
    /// proved by `last`. The ash may have settled a little after `last`.
    pub(super) fn run(&mut self, last: u64, most_cells: u64, budget: &dyn Budget) -> Result<Outcome> {
        let size = self.world.bounds();
        // A gun may be feeding something at the far side of the pattern, and the answer take as long to come back.
        let convincing = size.width.max(size.height).saturating_mul(16).max(2000);
        let (mut look, mut failures) = (0, 0);
        loop {
            if !self.record_until(look.min(last), most_cells, budget)? {
                return Ok(Outcome::Unknown);
            }
            let (now, trend) = (self.generation(), Trend::of(&self.populations));
            look = now + (now / 8).max(32).next_multiple_of(STRIDE);
            let (period, patience) = match trend
                .map(|trend| (trend, trend.len as u64 * STRIDE, trend.period as u64 * STRIDE))
            {
                Some((trend @ Trend { growth: 1.., .. }, seen, period))
                    if 2 * seen >= now && (seen >= convincing.max(8 * period) || now == last && seen >= 3 * period) =>
                {
                    return Ok(Outcome::Growing(trend));
                }
                Some((Trend { growth: 0, .. }, seen, period)) => {
                    failures = (failures + 1).min(20);
                    (period, ((8 * period + 64) << failures).min(16 * seen))
                }
                _ if now == last => (STRIDE, 0),
                _ => {
                    failures = 0;
                    continue;
                }
            };
            let population = self.world.population_within(budget)? as u64;
            let at_the_end = (LAST_ATTEMPT_WORK / (population + 1)).min((last / 16).max(256));
            // What has only just settled may have ships that are still close to what they are leaving.
            let (delay, patience) =
                if now == last { (LONGEST_DELAY.min(at_the_end / 4), patience.max(at_the_end)) } else { (0, patience) };
            match self.attempt(delay, period, patience, budget)? {
                Attempt::Proved(ash) => return Ok(Outcome::Settled(ash)),
                Attempt::MeetingAt(generation) if generation <= last && now < last => {
                    look = look.max(generation.next_multiple_of(STRIDE));
                }
                Attempt::Failed if now < last => {}
                Attempt::MeetingAt(_) | Attempt::Failed => return Ok(Outcome::Unknown),
            }
        }
    }

    /// Whether the population has stayed within `most_cells`.
    fn record_until(&mut self, end: u64, most_cells: u64, budget: &dyn Budget) -> Result<bool> {
        loop {
            let (now, budget) = (self.generation(), Beside(self.populations.len() as u64 * RECORD_BYTES, budget));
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

    fn attempt(&self, delay: u64, period: u64, patience: u64, budget: &dyn Budget) -> Result<Attempt> {
        if patience < period {
            return Ok(Attempt::Failed);
        }
        self.world.prepare_view(&Beside(self.populations.len() as u64 * RECORD_BYTES, budget))?;
        let budget = Beside(self.memory(), budget);
        budget.reserve(self.world.population_within(&budget)? as u64 * CELL_BYTES)?;
        let (mut cells, mut runner) =
            (cells::from_view(self.world.view(), &budget)?, Runner::new(self.world.rule(), &budget));
        for _ in 0..delay {
            cells = runner.step(&cells)?;
        }
        proof::attempt(cells, self.generation() + delay, period, patience, &mut runner)
    }
}
