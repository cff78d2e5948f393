//! A rule table that follows the pattern in the same text, as people post them.

use std::borrow::Cow;
use std::ops::Range;

use super::text::Lines;
use crate::error::Result;
use crate::rule::{AnyRule, Tables};
use crate::runtime::Budget;

/// The `@RULE` and all its sections, if `file` has one below its first line.
pub fn attached_table(file: &[u8]) -> Option<&[u8]> {
    find(file).map(|table| &file[table])
}

/// `file` without its table, and that.
pub(super) fn split(file: &[u8]) -> Option<(Cow<'_, [u8]>, &[u8])> {
    let table = find(file)?;
    let pattern = match &file[table.end..] {
        [] => file[..table.start].into(),
        rest => [&file[..table.start], rest].concat().into(),
    };
    Some((pattern, &file[table]))
}

/// It goes on to the end of the file, or of the code block that it is in.
fn find(file: &[u8]) -> Option<Range<usize>> {
    let start = memchr::memmem::find(file, b"@RULE ")?;
    let above = file[..start].trim_ascii_end();
    let starts_line = file[above.len()..start]
        .iter()
        .any(|byte| b"\n\r".contains(byte));
    if above.is_empty() || !starts_line || super::is_npy(file) {
        return None;
    }
    let closing = Lines::within(file, &file[start..])
        .find(|line| line.starts_with("```") || line.starts_with("[/code]"));
    Some(
        start..closing.map_or(file.len(), |line| {
            line.raw.as_ptr().addr() - file.as_ptr().addr()
        }),
    )
}

/// The caller's tables, after one that came with the file.
pub(super) struct WithAttached<'a> {
    pub(super) table: &'a [u8],
    pub(super) others: &'a dyn Tables,
}

impl Tables for WithAttached<'_> {
    fn find(&self, name: &str, budget: &dyn Budget) -> Result<Option<AnyRule>> {
        match self.others.compile(self.table, budget)? {
            attached if attached.is_table_called(name) => Ok(Some(attached)),
            _ => self.others.find(name, budget),
        }
    }
}
