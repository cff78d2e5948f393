//! Plaintext (`.cells`): `!` comments, then rows of `.` and `O`.

use super::PatternFile;
use super::rule_line::Declared;
use super::text::{Line, Lines};
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::Rect;
use crate::pattern::PatternBuilder;

const ALIVE: &[u8] = b"O*oXx#";

/// Whether `text` looks like a row. One with spaces does, so that it gets this format's advice.
pub(super) fn is_row(text: &[u8]) -> bool {
    text.iter().all(|byte| ALIVE.contains(byte) || b". ".contains(byte))
}

pub(super) fn read(lines: Lines<'_>, declared: Declared, budget: &dyn Budget) -> Result<PatternFile> {
    // Some people draw with `#`, so a line that starts with it is a comment only if it can't be a row.
    let is_comment = |line: &Line<'_>| line.starts_with("!") || line.starts_with("#") && !is_row(line.text);
    let rows = lines.filter(|line| !is_comment(line)).skip_while(|line| line.text.is_empty());
    refuse_ambiguity(rows.clone().filter(|line| !line.text.is_empty()))?;

    let mut builder = PatternBuilder::new(budget);
    let mut frame = Rect::default();
    for (y, line) in (0..).zip(rows).filter(|(_, line)| !line.text.is_empty()) {
        add_row(&mut builder, &line, 0, y)?;
        frame = frame.union(Rect::new(0, y, line.text.len() as u64, 1));
    }
    Ok(PatternFile { pattern: builder.finish()?, frame, positioned: false, rule: declared.rule, enclosure: None })
}

/// Adds the row that starts at (`left`, `y`).
pub(super) fn add_row(builder: &mut PatternBuilder<'_>, line: &Line<'_>, left: i64, y: i64) -> Result<()> {
    for (x, cells) in (left..).step_by(64).zip(line.text.chunks(64)) {
        let mut word = 0;
        for (bit, cell) in cells.iter().enumerate().filter(|(_, cell)| **cell != b'.') {
            if !ALIVE.contains(cell) {
                let rest = &line.text[(x - left) as usize + bit..];
                return Err(line.unexpected(rest, "a row has . for a dead cell and O or * for a live one"));
            }
            word |= 1 << bit;
        }
        builder.add_word(x, y, word)?;
    }
    Ok(())
}

fn refuse_ambiguity<'a>(rows: impl Iterator<Item = Line<'a>> + Clone) -> Result<()> {
    let with = |symbols: &[u8]| rows.clone().find(|line| line.text.iter().any(|byte| symbols.contains(byte)));
    if let (Some(line), Some(_)) = (with(b"#"), with(b"O*oXx")) {
        return Err(line.error("# could be a live cell or a comment here; start comments with !"));
    }
    if let (Some(line), Some(_)) = (with(b"Xx"), with(b"Oo")) {
        return Err(line.error("X and O are both used, so either could be dead; use . for dead cells"));
    }
    let indentation = |line: &Line<'_>| line.text.as_ptr().addr() - line.raw.as_ptr().addr();
    let first = rows.clone().next().map(|line| indentation(&line));
    match rows.clone().find(|line| Some(indentation(line)) != first) {
        Some(line) if with(b".").is_none() => {
            Err(line.error("spaces could be dead cells or indentation; use . for dead cells"))
        }
        _ => Ok(()),
    }
}
