//! Asking a budget now and then. Every long loop of the engine does so through a [`Pace`].

use super::Budget;
use crate::error::Result;

/// Consults a budget once for each slice of work, in loops whose rounds are too short to ask every
/// time.
pub(crate) struct Pace<'a> {
    budget: &'a dyn Budget,
    slice: usize,
    done: usize,
}

impl<'a> Pace<'a> {
    pub(crate) fn new(budget: &'a dyn Budget, slice: usize) -> Self {
        Self {
            budget,
            slice,
            done: 0,
        }
    }

    /// Counts `work`, and asks the budget if that ends a slice.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<()> {
        if self.ends_slice(work) {
            self.budget.check()
        } else {
            Ok(())
        }
    }

    /// Only counts, for a caller that has more to ask between slices.
    #[inline]
    pub(crate) fn ends_slice(&mut self, work: usize) -> bool {
        self.done += work;
        if self.done < self.slice {
            return false;
        }
        self.done = 0;
        true
    }

    /// Spends one unit in work that must not stop. A budget that says stop will say so again
    /// afterwards.
    #[inline]
    pub(crate) fn pause(&mut self) {
        let _ = self.spend(1);
    }
}

/// Notes so many elementary steps, for the test that no loop goes long without asking its budget.
#[inline(always)]
pub(crate) fn count_steps(_steps: usize) {
    #[cfg(test)]
    STEPS.set(STEPS.get() + _steps);
}

/// The same for a vector kernel, which steps many words in the time of one elementary step.
#[inline(always)]
pub(crate) fn count_kernel_words(words: usize) {
    const WORDS_PER_STEP: usize = 64;
    count_steps(words / WORDS_PER_STEP);
}

#[cfg(test)]
thread_local! {
    pub(crate) static STEPS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}
