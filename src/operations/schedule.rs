//! Which generations an answer shows: the first, then one at each interval, and always the last.

use crate::error::{Code, Result};
use crate::wire::input::field::Field;
use crate::wire::input::scalars::Whole;
use crate::wire::input::values::Values;

pub(super) const EVERY: Field<Whole> = Field {
    name: "every",
    kind: Whole::at_least(1),
    doc: "Return generations `every`, 2 × `every`, …, and always the last. Default 1.",
};

pub(super) const START: Field<Whole> = Field {
    name: "start",
    kind: Whole::at_least(0),
    doc: "The first generation to return, from which `every` counts. 0 is the board as it was \
          read. Default: `every`.",
};

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    first: u64,
    every: u64,
    pub(super) last: u64,
}

impl Schedule {
    pub(super) fn only(last: u64) -> Self {
        Self {
            first: last,
            every: 1,
            last,
        }
    }

    pub(super) fn each_up_to(last: u64) -> Self {
        Self {
            first: 1,
            every: 1,
            last,
        }
    }

    /// None if neither `every` nor `start` is given.
    pub(super) fn take(values: &mut Values, last: u64) -> Result<Option<Self>> {
        let (every, start) = (values.take(&EVERY), values.take(&START));
        if let Some(start) = start
            && start > last
        {
            return Err(Code::InvalidRequest.error(format!(
                "`start` is {start}, which is after the last generation, {last}; raise `generations`"
            )));
        }
        Ok(start.or(every).map(|first| Self {
            first,
            every: every.unwrap_or(1),
            last,
        }))
    }

    /// How many it shows.
    pub(super) fn count(self) -> u64 {
        self.last.saturating_sub(self.first).div_ceil(self.every) + 1
    }

    pub(super) fn generation(self, index: u64) -> u64 {
        (self.first + index * self.every).min(self.last)
    }
}
