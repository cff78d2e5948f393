//! When each board of a batch begins to repeat, found while the boards are stepped together.
//!
//! First come the periods. The boards run in legs, and each is compared with what it was at the
//! start of the leg. One that has come back is taken out. Legs grow, so that long periods show too.
//!
//! Then come the starts. A board is on its cycle if one period brings it back, and it stays there.
//! So the first generation at which it is can be found by halving, for all boards of one period at
//! once.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use super::Batch;
use crate::error::Result;
use crate::period::{ALWAYS_SOUGHT, Cycle, Ending, find_ending};
use crate::runtime::{Budget, SubBudget};

const SHORTEST_LEG: u64 = 64;
/// Later legs are this share of the generations so far.
const LEGS_PER_AGE: u64 = 8;
/// The boards at the last leg, at this one, after it, and waiting for their starts to be found.
const COPIES: u64 = 5;
/// What is noted of each board.
const BYTES_PER_BOARD: u64 = 96;

/// Some boards of the batch, each at some generation.
struct Selection {
    boards: Batch,
    /// Each one's number in the whole batch, and its generation.
    places: Vec<(usize, u64)>,
}

/// Boards that have this in common are searched together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bracket {
    period: NonZeroU64,
    /// The cycle starts within so many generations, which is a power of two.
    span: u64,
}

impl Batch {
    /// The cycle of each board, exactly as [`analyze`](crate::analysis::analyze) would find it
    /// within `max_generations`.
    pub fn cycles(&self, max_generations: u64, budget: &dyn Budget) -> Result<Vec<Option<Cycle>>> {
        let held = COPIES * self.memory() + self.len as u64 * BYTES_PER_BOARD;
        budget.reserve(held)?;
        let budget = &SubBudget::new(budget, held);

        let mut cycles = vec![None; self.len];
        let (brackets, stragglers) = self.find_periods(max_generations, budget)?;
        for (bracket, selection) in brackets {
            for (number, start) in selection.find_starts(bracket, budget)? {
                let period = bracket.period;
                cycles[number] = Some(Cycle { start, period });
            }
        }
        for number in stragglers {
            cycles[number] = self.cycle_alone(number, max_generations, budget)?;
        }
        Ok(cycles)
    }

    /// Also gives the numbers of the last boards, once they are too few to be run together.
    fn find_periods(
        &self,
        max_generations: u64,
        budget: &dyn Budget,
    ) -> Result<(BTreeMap<Bracket, Selection>, Vec<usize>)> {
        let mut brackets = BTreeMap::new();
        let mut numbers: Vec<usize> = (0..self.len).collect();

        let mut earlier = self.clone();
        let mut present = self.clone();
        let (mut now, mut last_leg) = (0, 0);

        while let Some(rule) = self.rule_of_kernel(numbers.len(), 1) {
            let leg = match max_generations - now {
                0 => max_generations.max(ALWAYS_SOUGHT),
                left => left.min((now / LEGS_PER_AGE).max(SHORTEST_LEG)),
            };
            let (next, periods) = present.advanced_watching(rule, leg, budget)?;

            let mut open = Vec::new();
            for (index, period) in periods.into_iter().enumerate() {
                let Some(period) = period else {
                    open.push(index);
                    continue;
                };
                // The last leg would have shown a short period, had the cycle begun by then.
                let number = numbers[index];
                let (source, index, span) = if period.get() <= last_leg {
                    (&earlier, index, last_leg)
                } else {
                    (self, number, now)
                };
                let bracket = Bracket {
                    period,
                    span: span.next_power_of_two(),
                };
                let selection = brackets
                    .entry(bracket)
                    .or_insert_with(|| Selection::none_of(self));
                selection.boards.push_from(source, index);
                selection.places.push((number, now - span));
            }
            if now == max_generations {
                return Ok((brackets, Vec::new()));
            }

            numbers = open.iter().map(|&index| numbers[index]).collect();
            earlier = present.select(&open);
            present = next.select(&open);
            (now, last_leg) = (now + leg, leg);
        }
        Ok((brackets, numbers))
    }

    fn cycle_alone(
        &self,
        number: usize,
        max_generations: u64,
        budget: &dyn Budget,
    ) -> Result<Option<Cycle>> {
        budget.check()?;
        let world = self.world(number, budget)?;
        Ok(match find_ending(&world, max_generations, budget)? {
            Ending::Cycle(cycle) => Some(cycle),
            Ending::Unknown(_) => None,
        })
    }
}

impl Selection {
    fn none_of(batch: &Batch) -> Self {
        Self {
            boards: batch.select(&[]),
            places: Vec::new(),
        }
    }

    /// Each board's number, and the generation at which its cycle starts.
    fn find_starts(
        mut self,
        Bracket { period, span }: Bracket,
        budget: &dyn Budget,
    ) -> Result<Vec<(usize, u64)>> {
        // Each board goes as far as it can without getting onto its cycle.
        let mut stride = span / 2;
        while stride > 0 {
            let ahead = self.boards.advanced(stride, budget)?;
            let mut boards = ahead.select(&[]);
            for (index, is_cyclic) in are_cyclic(&ahead, period, budget)?.into_iter().enumerate() {
                if is_cyclic {
                    boards.push_from(&self.boards, index);
                } else {
                    boards.push_from(&ahead, index);
                    self.places[index].1 += stride;
                }
            }
            self.boards = boards;
            stride /= 2;
        }

        // Only a board that was on its cycle from the first is there now.
        let verdicts = self
            .places
            .into_iter()
            .zip(are_cyclic(&self.boards, period, budget)?);
        let start = |((number, generation), is_cyclic): ((usize, u64), bool)| {
            (number, generation + u64::from(!is_cyclic))
        };
        Ok(verdicts.map(start).collect())
    }
}

fn are_cyclic(boards: &Batch, period: NonZeroU64, budget: &dyn Budget) -> Result<Vec<bool>> {
    let later = boards.advanced(period.get(), budget)?;
    Ok((0..boards.len)
        .map(|index| boards.board(index).eq(later.board(index)))
        .collect())
}
