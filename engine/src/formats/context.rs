//! What every reader works with: the budget, the rule so far, and the warnings.

use std::fmt::Display;

use super::rule_line::Declared;
use super::text::{Line, Lines};
use crate::cells::GridBuilder;
use crate::error::Result;
use crate::runtime::{Budget, Pace};

/// Long lines are gone through in pieces of this many bytes.
pub(super) const BYTES_PER_SLICE: usize = 1 << 17;
const MOST_WARNINGS: usize = 8;

pub(super) struct Context<'a> {
    pub(super) budget: &'a dyn Budget,
    /// In bytes.
    pub(super) pace: Pace<'a>,
    pub(super) declared: Declared<'a>,
    pub(super) warnings: Vec<String>,
    /// The number of the first line that was not skipped as a title or a wrapping.
    pub(super) start: usize,
    /// A quotation is read from a copy, so one within it is not read.
    pub(super) is_in_quotation: bool,
}

impl<'a> Context<'a> {
    pub(super) fn new(declared: Declared<'a>, budget: &'a dyn Budget) -> Self {
        Self {
            budget,
            pace: Pace::new(budget, BYTES_PER_SLICE),
            declared,
            warnings: Vec::new(),
            start: 0,
            is_in_quotation: false,
        }
    }

    pub(super) fn next<'t>(&mut self, lines: &mut Lines<'t>) -> Result<Option<Line<'t>>> {
        let line = lines.next();
        self.pace.spend(line.map_or(0, |line| line.raw.len() + 1))?;
        Ok(line)
    }

    /// The next line that is not blank.
    pub(super) fn next_filled<'t>(&mut self, lines: &mut Lines<'t>) -> Result<Option<Line<'t>>> {
        loop {
            match self.next(lines)? {
                Some(line) if line.text.is_empty() => {}
                line => return Ok(line),
            }
        }
    }

    /// Moves `lines` to the first that is neither blank nor `skipped`, and returns it, untaken.
    pub(super) fn skip<'t>(
        &mut self,
        lines: &mut Lines<'t>,
        mut skipped: impl FnMut(&Line<'t>) -> bool,
    ) -> Result<Option<Line<'t>>> {
        loop {
            let mut after = lines.clone();
            match self.next(&mut after)? {
                Some(line) if line.text.is_empty() || skipped(&line) => *lines = after,
                line => return Ok(line),
            }
        }
    }

    /// A grid of two states is smaller than its text, and is left to the caller. A builder may double
    /// its room.
    pub(super) fn reserve_for_states(&self, builder: &GridBuilder) -> Result<()> {
        match self.declared.states() {
            2 => Ok(()),
            _ => self.budget.reserve(2 * builder.memory()),
        }
    }

    pub(super) fn warn(&mut self, line: usize, doubt: impl Display) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(format!("line {line}: {doubt}"));
        }
    }
}

/// A comment that may stand above any format: that of `.cells` files, or numpy's.
pub(super) fn is_plain_comment(line: &Line<'_>) -> bool {
    matches!(
        line.text,
        [b'!', ..]
            | [b'#']
            | [b'#', b' ' | b'\t', ..]
            | [b'#', b'N' | b'C' | b'O' | b'D', b' ', ..]
    )
}
