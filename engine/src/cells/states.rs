//! Looking at the states of a view's cells.

use super::view::{Storage, View};
use crate::bits::ones;
use crate::error::{Error, Result};
use crate::layers::{self, Words};
use crate::runtime::Budget;

impl View<'_> {
    /// The bits that each cell takes. With 1, no cell has a state above 1.
    pub fn bits_per_cell(&self) -> usize {
        match self.cells {
            Storage::Grid(grid) => grid.bits_per_cell(),
            Storage::Pattern(pattern) => pattern.layer_count(),
        }
    }

    /// Calls `visit(x, y, state)` for each cell that is not 0, row by row and from the left, until
    /// it fails.
    pub fn for_each_state<E: From<Error>>(
        &self,
        budget: &dyn Budget,
        mut visit: impl FnMut(i64, i64, u8) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.bits_per_cell() == 1 {
            return self.for_each_cell(budget, |x, y| visit(x, y, 1));
        }
        self.for_each_word(budget, |x, y, word| {
            let states = layers::to_states(&self.words_at(x, y));
            ones(word).try_for_each(|bit| visit(x + bit as i64, y, states[bit]))
        })
    }

    /// A cell whose state is not among the first `states`, as (x, y, state). Of a pattern, all cells
    /// are looked at, whether they are shown or not.
    pub fn find_beyond(&self, states: u16, budget: &dyn Budget) -> Result<Option<(i64, i64, u8)>> {
        let states = states.clamp(2, 256);
        if self.bits_per_cell() == 1 {
            return Ok(None);
        }
        let mut place = None;
        match self.cells {
            Storage::Pattern(pattern) => place = pattern.find_beyond(states, budget)?,
            Storage::Grid(_) => self.for_each_word(budget, |x, y, word| {
                let first = ones(word & layers::beyond(&self.words_at(x, y), states)).next();
                place = place.or(first.map(|bit| (x + bit as i64, y)));
                Ok::<_, Error>(())
            })?,
        }
        Ok(place.map(|(x, y)| (x, y, layers::state_at(&self.words_at(x, y), 0))))
    }

    /// For a word that [`for_each_word`](Self::for_each_word) has given.
    fn words_at(&self, x: i64, y: i64) -> Words {
        match self.cells {
            Storage::Grid(grid) => grid.words_at(x as usize, y as usize),
            Storage::Pattern(pattern) => pattern.words_at(x, y),
        }
    }
}
