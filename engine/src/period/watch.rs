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

use crate::cells::Grid;
use crate::error::Result;
use crate::runtime::Budget;

const STRIDE: u64 = 128;
const FIRST_EPOCH: u64 = 8192;
const MOST_FINGERPRINTS: usize = 1024;
/// A fingerprint and its age, with their share of the hash map.
const FINGERPRINT_BYTES: usize = 20;

/// The cells that a watch looks at, in whatever form an algorithm has them.
pub(crate) trait Watched {
    /// A hash that is equal for equal cells.
    fn fingerprint(&self, budget: &dyn Budget) -> Result<u64>;

    fn export(&self, budget: &dyn Budget) -> Result<Grid>;
}

#[derive(Clone)]
pub(crate) struct PeriodWatch {
    /// The generations computed since the watch began.
    age: u64,
    is_eager: bool,
    state: State,
}

#[derive(Clone)]
enum State {
    /// The age at which each fingerprint was taken.
    Searching(HashMap<u64, u64>),
    Confirming(Suspect),
    Known(u64),
}

/// A board whose fingerprint has been seen before.
#[derive(Clone)]
struct Suspect {
    board: Grid,
    fingerprint: u64,
    /// The age at which it was seen again.
    since: u64,
    /// The periods not yet ruled out, least last.
    candidates: Vec<u64>,
}

impl PeriodWatch {
    /// One that is not eager skips the baby steps of the first epoch.
    pub(crate) fn new(is_eager: bool) -> Self {
        Self {
            age: 0,
            is_eager,
            state: State::Searching(HashMap::default()),
        }
    }

    pub(crate) fn make_eager(&mut self) {
        self.is_eager = true;
    }

    pub(crate) fn period(&self) -> Option<u64> {
        match self.state {
            State::Known(period) => Some(period),
            _ => None,
        }
    }

    pub(crate) fn assume_period(&mut self, period: u64) {
        self.state = State::Known(period);
    }

    /// Drops the fingerprints, which mean nothing to another stepper.
    pub(crate) fn restart(&mut self) {
        if self.period().is_none() {
            self.state = State::Searching(HashMap::default());
        }
    }

    pub(crate) fn memory(&self) -> u64 {
        match &self.state {
            State::Searching(seen) => (seen.capacity() * FINGERPRINT_BYTES) as u64,
            State::Confirming(suspect) => suspect.board.memory(),
            State::Known(_) => 0,
        }
    }

    /// The fewest generations that lead to the same board as `generations` do.
    pub(crate) fn shorten(&self, generations: u64) -> u64 {
        self.period()
            .map_or(generations, |period| generations % period)
    }

    pub(crate) fn age(&self) -> u64 {
        self.age
    }

    pub(crate) fn pass(&mut self, generations: u64) {
        self.age += generations;
    }

    pub(crate) fn until_next_look(&self) -> u64 {
        match &self.state {
            State::Searching(_) if self.takes_baby_steps() => 1,
            State::Searching(_) => STRIDE - self.age % STRIDE,
            State::Confirming(suspect) => match suspect.candidates.last() {
                Some(period) => suspect.since + period - self.age,
                None => 1,
            },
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
        self.age - start < STRIDE && (start > 0 || self.is_eager)
    }

    /// Looks at the world if a look is due. After an error it is still due.
    pub(crate) fn observe(&mut self, cells: &impl Watched, budget: &dyn Budget) -> Result<()> {
        let age = self.age;
        let is_due = self.takes_baby_steps() || (age > 0 && age.is_multiple_of(STRIDE));
        let is_new_epoch = age == self.epoch_start();

        match &mut self.state {
            State::Searching(seen) if is_due => {
                let fingerprint = cells.fingerprint(budget)?;
                if let Some(&earlier) = seen.get(&fingerprint)
                    && earlier < age
                {
                    self.state = State::Confirming(Suspect {
                        board: cells.export(budget)?,
                        fingerprint,
                        since: age,
                        candidates: divisors_descending(age - earlier),
                    });
                    return Ok(());
                }
                if is_new_epoch {
                    seen.clear();
                }
                if seen.len() < MOST_FINGERPRINTS {
                    seen.insert(fingerprint, age);
                }
            }
            State::Confirming(suspect)
                if suspect.candidates.last() == Some(&(age - suspect.since)) =>
            {
                if cells.fingerprint(budget)? == suspect.fingerprint
                    && cells.export(budget)? == suspect.board
                {
                    self.state = State::Known(age - suspect.since);
                    return Ok(());
                }
                suspect.candidates.pop();
                if suspect.candidates.is_empty() {
                    self.state = State::Searching(HashMap::default());
                }
            }
            State::Searching(_) | State::Confirming(_) | State::Known(_) => {}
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

    impl Watched for Colliding {
        fn fingerprint(&self, _: &dyn Budget) -> Result<u64> {
            Ok(0)
        }

        fn export(&self, _: &dyn Budget) -> Result<Grid> {
            Ok(Grid::from_fn(5, 1, |x, _| x == self.0 % 5))
        }
    }

    #[test]
    fn colliding_fingerprints_never_give_a_wrong_period() {
        let mut watch = PeriodWatch::new(true);
        for _ in 0..1000 {
            watch
                .observe(&Colliding(watch.age() as usize), &Unlimited)
                .unwrap();
            assert!(matches!(watch.period(), None | Some(5)));
            watch.pass(watch.until_next_look().min(1000));
        }
    }
}
