//! Exactly when a world begins to repeat, found in constant memory and in instalments.
//!
//! First comes the period, by Brent's method. A *scout* runs ahead, and at each generation is
//! compared with a *mark* that it left behind. It leaves a new mark each time that its age has
//! doubled. Comparing costs more than stepping, so it passes over the generations in which it can't
//! have met the mark.
//!
//! Then comes the start. The scout begins again, while the mark goes round the cycle in step with
//! it, until the two are equal.

use std::num::NonZeroU64;

use super::Evolving;
use crate::error::Result;
use crate::runtime::Budget;

/// The generation at which the scout leaves its first mark after the origin.
const FIRST_MARK: u64 = 16;
/// The scout meets its mark by this many times the generation of the first repeat. The mark that is
/// met may be left at twice that generation, and the scout then needs one more period.
const SCOUT_FACTOR: u64 = 3;
/// [`PeriodSearch::search_to`] vouches only for the generations that the scout is this many times
/// past. That is one more than it needs, which leaves time to find the start of a long cycle before
/// the caller's clock gets there.
const VOUCHING_FACTOR: u64 = SCOUT_FACTOR + 1;
/// The scout takes leaps of this many generations. If it met the mark during one, it lands on one
/// of the mark's own next boards.
const LEAP: u64 = 32;
/// While the start is sought, the two are compared this often, and the last stretch is then halved
/// down.
const STRIDE: u64 = 256;

/// The end of a finite world's story.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// The first generation that comes back, counted from the world that the search began with.
    pub start: u64,
    /// After how many generations it does.
    pub period: NonZeroU64,
}

/// What a search knows so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    /// No board comes back up to this generation.
    NoRepeatUpTo(u64),
    /// The search is done.
    Cycle(Cycle),
}

/// A search for the [`Cycle`] of a world. Its fields are all of its state, so it can be stored
/// between runs.
///
/// ```
/// use life_engine::{Grid, Known, PeriodSearch, Rule, Unlimited, World};
///
/// // A row of four becomes a beehive in two generations.
/// let origin = World::torus(Grid::from_fn(9, 9, |x, y| x < 4 && y == 0), Rule::LIFE);
/// let known = PeriodSearch::new(&origin).search_to(&origin, 100, u64::MAX, &Unlimited)?;
/// assert!(matches!(known, Known::Cycle(cycle) if cycle.start == 2 && cycle.period.get() == 1));
/// # Ok::<(), life_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PeriodSearch<W> {
    /// The mark, and its generation.
    pub mark: (W, u64),
    /// The scout, and its generation.
    pub scout: (W, u64),
    /// Once it is known, the mark is on the cycle.
    pub period: Option<NonZeroU64>,
    /// The generations computed so far. It need not be stored.
    pub work: u64,
}

impl<W: Evolving> PeriodSearch<W> {
    /// A search of the future of `origin`.
    pub fn new(origin: &W) -> Self {
        Self {
            mark: (origin.clone(), 0),
            scout: (origin.clone(), 0),
            period: None,
            work: 0,
        }
    }

    /// Spares the search for the period: `cyclic`, which `origin` becomes in `generations`, has it.
    pub fn skip_to(&mut self, origin: &W, cyclic: W, generations: u64, period: NonZeroU64) {
        self.mark = (cyclic, generations);
        self.scout = (origin.clone(), 0);
        self.period = Some(period);
    }

    /// Searches to `generation`, or for about `most_work` more generations if that comes first, and
    /// says what is known. After an error, begin again.
    pub fn search_to(
        &mut self,
        origin: &W,
        generation: u64,
        most_work: u64,
        budget: &dyn Budget,
    ) -> Result<Known> {
        let until = generation.saturating_mul(VOUCHING_FACTOR) / SCOUT_FACTOR;
        Ok(match self.run(origin, until, most_work, budget)? {
            Some(cycle) => Known::Cycle(cycle),
            None => Known::NoRepeatUpTo(self.ruled_out() * SCOUT_FACTOR / VOUCHING_FACTOR),
        })
    }

    /// Searches until it is done, has ruled out a repeat up to generation `until`, or has computed
    /// about `most_work` more generations. The scout goes three times as far as what it has ruled
    /// out. After an error, begin again.
    pub fn run(
        &mut self,
        origin: &W,
        until: u64,
        most_work: u64,
        budget: &dyn Budget,
    ) -> Result<Option<Cycle>> {
        // The scout and the mark, a copy of each, and room to compare them.
        budget.reserve(6 * origin.memory())?;
        let work_limit = self.work.saturating_add(most_work);

        if self.period.is_none() {
            let last = until.saturating_mul(SCOUT_FACTOR).max(2 * FIRST_MARK);
            self.seek_period(origin, last, work_limit, budget)?;
        }
        let Some(period) = self.period else {
            return Ok(None);
        };
        let start = self.seek_start(period, work_limit, budget)?;
        Ok(start.map(|start| Cycle { start, period }))
    }

    /// No board comes back by this generation.
    pub fn ruled_out(&self) -> u64 {
        let (_, scouted) = self.scout;
        if self.period.is_some() || scouted < 2 * FIRST_MARK {
            return 0;
        }
        scouted / SCOUT_FACTOR
    }

    /// Takes the scout up to generation `last`, unless it meets the mark first.
    fn seek_period(
        &mut self,
        origin: &W,
        last: u64,
        work_limit: u64,
        budget: &dyn Budget,
    ) -> Result<()> {
        while self.period.is_none() && self.scout.1 < last && self.work < work_limit {
            let scouted = self.scout.1;
            let next_mark = (scouted + 1).next_power_of_two().max(FIRST_MARK);
            let affordable = scouted.saturating_add(work_limit - self.work);

            self.period = self.seek_mark(next_mark.min(last).min(affordable), budget)?;
            self.work += self.scout.1 - scouted;
            if self.period.is_some() {
                self.mark = std::mem::replace(&mut self.scout, (origin.clone(), 0));
            } else if self.scout.1 == next_mark {
                self.mark = self.scout.clone();
            }
        }
        Ok(())
    }

    /// Takes the scout up to generation `end`, or stops it on the cycle and gives the period.
    fn seek_mark(&mut self, end: u64, budget: &dyn Budget) -> Result<Option<NonZeroU64>> {
        let (mark, marked_at) = &mut self.mark;
        let (scout, scouted) = &mut self.scout;
        let sought = mark.fingerprint(budget)?;
        let landings = if end - *scouted > 2 * LEAP {
            Some(next_fingerprints(mark, budget)?)
        } else {
            None
        };

        while *scouted < end {
            // A world notices a short period by itself, long before the next mark.
            if let Some(period) = scout.period() {
                return Ok(Some(period));
            }

            let leap = LEAP.min(end - *scouted);
            if let Some(landings) = &landings {
                let mut landed = scout.clone();
                landed.advance_within(leap, budget)?;
                if !landings.contains(&landed.fingerprint(budget)?) {
                    *scout = landed;
                    *scouted += leap;
                    continue;
                }
            }

            for _ in 0..leap {
                scout.advance_within(1, budget)?;
                *scouted += 1;
                if scout.fingerprint(budget)? == sought && scout.has_cells_of(mark, budget)? {
                    return Ok(NonZeroU64::new(*scouted - *marked_at));
                }
            }
        }
        Ok(None)
    }

    /// The first generation at which the scout equals the mark, unless the work runs out.
    fn seek_start(
        &mut self,
        period: NonZeroU64,
        work_limit: u64,
        budget: &dyn Budget,
    ) -> Result<Option<u64>> {
        let (mark, marked_at) = &mut self.mark;
        let (scout, scouted) = &mut self.scout;
        mark.assume_period(period);

        // The mark first goes to the scout's place in the period.
        let lag = (*scouted % period + period.get() - *marked_at % period) % period;
        let affordable = lag.min(work_limit.saturating_sub(self.work));
        mark.advance_within(affordable, budget)?;
        *marked_at += affordable;
        self.work += affordable;
        if affordable < lag {
            return Ok(None);
        }
        if scout.has_cells_of(mark, budget)? {
            return Ok(Some(*scouted));
        }

        // Once the start is within a stride, the rest is too little to stop for.
        let mut stride = STRIDE;
        while self.work < work_limit || stride < STRIDE {
            let mut later_scout = scout.clone();
            let mut later_mark = mark.clone();
            later_scout.advance_within(stride, budget)?;
            later_mark.advance_within(stride % period, budget)?;
            self.work += stride + stride % period;

            if !later_scout.has_cells_of(&later_mark, budget)? {
                *scout = later_scout;
                *scouted += stride;
                *mark = later_mark;
                *marked_at += stride % period;
            } else if stride == 1 {
                return Ok(Some(*scouted + 1));
            } else {
                stride /= 2;
            }
        }
        Ok(None)
    }
}

/// Those of `world` and of its next boards, for the length of a leap.
fn next_fingerprints<W: Evolving>(world: &W, budget: &dyn Budget) -> Result<Vec<u64>> {
    let mut world = world.clone();
    let mut fingerprints = vec![world.fingerprint(budget)?];
    for _ in 1..LEAP {
        world.advance_within(1, budget)?;
        fingerprints.push(world.fingerprint(budget)?);
    }
    Ok(fingerprints)
}
