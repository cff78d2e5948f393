//! Noticing that a finite world repeats, at almost no cost, and finding its exact period.
//!
//! Fingerprints are taken every [`STRIDE`] generations. Alone, those would show a period p only
//! after lcm(p, `STRIDE`) generations, so each epoch opens with `STRIDE` consecutive fingerprints:
//! one of them is met by a later stride within p + `STRIDE` generations (baby steps and giant
//! steps). Epochs double in length, and each starts with an empty table.
//!
//! Two equal fingerprints give a distance that is a multiple of the period, unless they collided.
//! The period is then the least divisor of that distance after which the board itself, cell for
//! cell, comes back.

use foldhash::HashMap;

use super::stepper::Stepper;
use crate::cells::Grid;
use crate::error::Result;
use crate::runtime::Budget;

const STRIDE: u64 = 128;
const FIRST_EPOCH: u64 = 8192;
const MOST_FINGERPRINTS: usize = 1024;
/// Larger worlds skip the baby steps of the first epoch, which would slow the short runs that are
/// most of their use.
const SMALL_WORLD_CELLS: u64 = 128 * 128;

#[derive(Clone)]
pub(super) struct CycleWatch {
    /// The generations computed since the watch began.
    age: u64,
    small: bool,
    state: State,
}

#[derive(Clone)]
enum State {
    /// The age at which each fingerprint was taken.
    Searching(HashMap<u64, u64>),
    Confirming {
        board: Grid,
        fingerprint: u64,
        since: u64,
        /// The periods not yet ruled out, least last.
        candidates: Vec<u64>,
    },
    Known(u64),
}

impl CycleWatch {
    pub(super) fn new(cells: u64) -> Self {
        Self {
            age: 0,
            small: cells <= SMALL_WORLD_CELLS,
            state: State::Searching(HashMap::default()),
        }
    }

    pub(super) fn period(&self) -> Option<u64> {
        match self.state {
            State::Known(period) => Some(period),
            _ => None,
        }
    }

    pub(super) fn assume_period(&mut self, period: u64) {
        self.state = State::Known(period);
    }

    /// Drops the fingerprints, which mean nothing to another stepper.
    pub(super) fn restart(&mut self) {
        if self.period().is_none() {
            self.state = State::Searching(HashMap::default());
        }
    }

    pub(super) fn memory(&self) -> u64 {
        match &self.state {
            State::Searching(seen) => (seen.capacity() * 20) as u64,
            State::Confirming { board, .. } => board.memory(),
            State::Known(_) => 0,
        }
    }

    /// The fewest generations that lead to the same board as `generations` do.
    pub(super) fn shorten(&self, generations: u64) -> u64 {
        self.period()
            .map_or(generations, |period| generations % period)
    }

    pub(super) fn age(&self) -> u64 {
        self.age
    }

    pub(super) fn pass(&mut self, generations: u64) {
        self.age += generations;
    }

    pub(super) fn until_next_look(&self) -> u64 {
        match &self.state {
            State::Searching(_) if self.takes_baby_steps() => 1,
            State::Searching(_) => STRIDE - self.age % STRIDE,
            State::Confirming {
                since, candidates, ..
            } => candidates.last().map_or(1, |next| since + next - self.age),
            State::Known(_) => u64::MAX,
        }
    }

    fn epoch_start(&self) -> u64 {
        if self.age < FIRST_EPOCH {
            0
        } else {
            1 << self.age.ilog2()
        }
    }

    fn takes_baby_steps(&self) -> bool {
        let start = self.epoch_start();
        self.age - start < STRIDE && (start > 0 || self.small)
    }

    /// Looks at the world if a look is due. After an error it is still due.
    pub(super) fn observe(&mut self, stepper: &dyn Stepper, budget: &dyn Budget) -> Result<()> {
        let age = self.age;
        let due = self.takes_baby_steps() || age > 0 && age.is_multiple_of(STRIDE);
        let new_epoch = age == self.epoch_start();
        match &mut self.state {
            State::Searching(seen) if due => {
                let fingerprint = stepper.fingerprint(budget)?;
                if let Some(earlier) = seen.get(&fingerprint).filter(|&&earlier| earlier < age) {
                    let (board, candidates) =
                        (stepper.export(budget)?, divisors_descending(age - earlier));
                    self.state = State::Confirming {
                        board,
                        fingerprint,
                        since: age,
                        candidates,
                    };
                    return Ok(());
                }
                if new_epoch {
                    seen.clear();
                }
                if seen.len() < MOST_FINGERPRINTS {
                    seen.insert(fingerprint, age);
                }
            }
            State::Confirming {
                board,
                fingerprint,
                since,
                candidates,
            } if candidates.last() == Some(&(age - *since)) => {
                if stepper.fingerprint(budget)? == *fingerprint && stepper.export(budget)? == *board
                {
                    self.state = State::Known(age - *since);
                } else if candidates.pop().is_some() && candidates.is_empty() {
                    self.state = State::Searching(HashMap::default());
                }
            }
            State::Searching(_) | State::Confirming { .. } | State::Known(_) => {}
        }
        Ok(())
    }
}

fn divisors_descending(number: u64) -> Vec<u64> {
    let small = (1..=number.isqrt()).filter(|&divisor| number.is_multiple_of(divisor));
    let mut divisors: Vec<u64> = small
        .flat_map(|divisor| [divisor, number / divisor])
        .collect();
    divisors.sort_unstable_by(|a, b| b.cmp(a));
    divisors.dedup();
    divisors
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Unlimited;

    /// Counts from 0 to 4 and round again, with the worst fingerprint there is.
    struct Colliding(usize);

    impl Stepper for Colliding {
        fn step(&mut self, limit: u64, _: &dyn Budget) -> Result<u64> {
            self.0 = (self.0 + limit as usize) % 5;
            Ok(limit)
        }

        fn fingerprint(&self, _: &dyn Budget) -> Result<u64> {
            Ok(0)
        }

        fn export(&self, _: &dyn Budget) -> Result<Grid> {
            Ok(Grid::from_fn(5, 1, |x, _| x == self.0))
        }

        fn population(&self) -> u64 {
            1
        }

        fn duplicate(&self) -> Box<dyn Stepper> {
            Box::new(Self(self.0))
        }
    }

    #[test]
    fn colliding_fingerprints_never_give_a_wrong_period() {
        let (mut watch, mut stepper) = (CycleWatch::new(5), Colliding(0));
        for _ in 0..1000 {
            watch.observe(&stepper, &Unlimited).unwrap();
            assert!(matches!(watch.period(), None | Some(5)));
            let done = stepper
                .step(watch.until_next_look().min(1000), &Unlimited)
                .unwrap();
            watch.pass(done);
        }
    }
}
