//! Life 1.05: blocks of `.` and `*`, each placed by a `#P x y` line.

use super::rule_line::Declared;
use super::text::Lines;
use super::{PatternFile, plaintext};
use crate::budget::Budget;
use crate::error::Result;
use crate::pattern::PatternBuilder;

pub(super) fn read(lines: Lines<'_>, mut declared: Declared, budget: &dyn Budget) -> Result<PatternFile> {
    let mut builder = PatternBuilder::new(budget);
    let (mut left, mut y) = (0, 0);
    // An empty row is written as one dot, so a blank line means nothing.
    for line in lines.not_blank() {
        match line.text {
            [b'#', b'P'] => (left, y) = (0, 0),
            [b'#', b'P', position @ ..] => (left, y) = line.coordinates(position)?,
            [b'#', b'N'] => declared.read(b"Life", &line)?,
            [b'#', b'R', rule @ ..] => declared.read(rule, &line)?,
            [b'#', ..] => {}
            _ => {
                plaintext::add_row(&mut builder, &line, left, y)?;
                y += 1;
            }
        }
    }
    Ok(PatternFile::placed(builder.finish()?, declared))
}
