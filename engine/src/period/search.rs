//! Exactly when a finite world begins to repeat, found in constant memory and in instalments.
//!
//! First the period, by Brent's method: a *scout* runs ahead, and is compared at each generation
//! with a *mark* that it left behind, and leaves again each time that its age has doubled. Then the
//! start: the scout begins again, while the mark goes round the cycle in step with it, until the
//! two are equal.

use std::num::NonZeroU64;

use crate::error::Result;
use crate::runtime::Budget;
use crate::world::World;

const FIRST_MARK: u64 = 16;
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

/// A search for the [`Cycle`] of a finite world. Its fields are all of its state, so it can be
/// stored between runs.
///
/// ```
/// use life_engine::{CycleSearch, Grid, Rule, Unlimited, World};
///
/// // A row of four becomes a beehive in two generations.
/// let origin = World::torus(Grid::from_fn(9, 9, |x, y| x < 4 && y == 0), Rule::LIFE);
/// let cycle = CycleSearch::new(&origin).run(&origin, u64::MAX, u64::MAX, &Unlimited)?.unwrap();
/// assert_eq!((cycle.start, cycle.period.get()), (2, 1));
/// # Ok::<(), life_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CycleSearch {
    /// The mark, and its generation.
    pub mark: (World, u64),
    /// The scout, and its generation.
    pub scout: (World, u64),
    /// Once it is known, the mark is on the cycle.
    pub period: Option<NonZeroU64>,
    /// The generations computed so far. It need not be stored.
    pub work: u64,
}

impl CycleSearch {
    /// A search of the future of `origin`.
    pub fn new(origin: &World) -> Self {
        Self {
            mark: (origin.clone(), 0),
            scout: (origin.clone(), 0),
            period: None,
            work: 0,
        }
    }

    /// Spares the search for the period: `cyclic`, which `origin` becomes in `generations`, has it.
    pub fn skip_to(&mut self, origin: &World, cyclic: World, generations: u64, period: NonZeroU64) {
        (self.mark, self.scout, self.period) =
            ((cyclic, generations), (origin.clone(), 0), Some(period));
    }

    /// Searches until it is done, has ruled out a repeat up to generation `until`, or has computed
    /// about `most_work` more generations. The scout goes three times as far as what it has ruled
    /// out. After an error, begin again.
    pub fn run(
        &mut self,
        origin: &World,
        until: u64,
        most_work: u64,
        budget: &dyn Budget,
    ) -> Result<Option<Cycle>> {
        budget.reserve(6 * origin.memory())?;
        let most_work = self.work.saturating_add(most_work);
        if self.period.is_none() {
            self.seek_period(origin, until.saturating_mul(3), most_work, budget)?;
        }
        self.period.map_or(Ok(None), |period| {
            self.seek_start(period, most_work, budget)
        })
    }

    /// No board comes back by this generation.
    pub fn ruled_out(&self) -> u64 {
        if self.period.is_some() || self.scout.1 < 2 * FIRST_MARK {
            0
        } else {
            self.scout.1 / 3
        }
    }

    fn seek_period(
        &mut self,
        origin: &World,
        last: u64,
        most_work: u64,
        budget: &dyn Budget,
    ) -> Result<()> {
        let mut sought = self.mark.0.fingerprint(budget)?;
        while self.scout.1 < last.max(2 * FIRST_MARK) && self.work < most_work {
            advance(&mut self.scout, 1, &mut self.work, budget)?;
            let fingerprint = self.scout.0.fingerprint(budget)?;
            if fingerprint == sought && are_equal(&self.scout.0, &self.mark.0, budget)? {
                let period = NonZeroU64::new(self.scout.1 - self.mark.1).unwrap_or(NonZeroU64::MIN);
                self.skip_to(origin, self.mark.0.clone(), self.mark.1, period);
                break;
            }
            if self.scout.1 >= FIRST_MARK && self.scout.1.is_power_of_two() {
                (self.mark, sought) = (self.scout.clone(), fingerprint);
            }
        }
        Ok(())
    }

    fn seek_start(
        &mut self,
        period: NonZeroU64,
        most_work: u64,
        budget: &dyn Budget,
    ) -> Result<Option<Cycle>> {
        self.mark.0 = self.mark.0.clone().with_known_period(period);
        let lag = (self.scout.1 % period + period.get() - self.mark.1 % period) % period;
        let affordable = lag.min(most_work.saturating_sub(self.work));
        advance(&mut self.mark, affordable, &mut self.work, budget)?;
        if affordable < lag {
            return Ok(None);
        }
        if are_equal(&self.scout.0, &self.mark.0, budget)? {
            return Ok(Some(Cycle {
                start: self.scout.1,
                period,
            }));
        }
        let mut stride = STRIDE;
        while self.work < most_work || stride < STRIDE {
            let (mut scout, mut mark) = (self.scout.clone(), self.mark.clone());
            advance(&mut scout, stride, &mut self.work, budget)?;
            advance(&mut mark, stride % period, &mut self.work, budget)?;
            match are_equal(&scout.0, &mark.0, budget)? {
                true if stride == 1 => {
                    return Ok(Some(Cycle {
                        start: scout.1,
                        period,
                    }));
                }
                true => stride /= 2,
                false => (self.scout, self.mark) = (scout, mark),
            }
        }
        Ok(None)
    }
}

fn advance(
    (world, generation): &mut (World, u64),
    generations: u64,
    work: &mut u64,
    budget: &dyn Budget,
) -> Result<()> {
    world.advance_within(generations, budget)?;
    *generation += generations;
    *work += generations;
    Ok(())
}

pub(crate) fn are_equal(a: &World, b: &World, budget: &dyn Budget) -> Result<bool> {
    a.prepare_view(budget)?;
    b.prepare_view(budget)?;
    Ok(a.grid() == b.grid())
}
