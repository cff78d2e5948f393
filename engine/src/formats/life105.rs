//! Life 1.05: blocks of rows, each placed by a `#P x y` line.

use super::Content;
use super::context::Context;
use super::drawing::is_comment;
use super::symbols::{Survey, is_row};
use super::text::{Line, Lines};
use crate::cells::pattern::PatternBuilder;
use crate::error::Result;

pub(super) fn read(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    let mut signed = false;
    let mut has_block = false;
    let first = context.skip(&mut lines.clone(), |line| {
        signed |= line.after("#Life") == Some(b"1.05");
        has_block |= position(line).is_some_and(|position| position.is_ok());
        is_comment(line)
    })?;
    // RLE files may have a `#P` too.
    let has_placed_rows = has_block && first.is_some_and(|first| is_row(first.text));
    if !signed && !has_placed_rows {
        return Ok(None);
    }

    let is_comment = |line: &Line<'_>| is_comment(line) || (signed && line.text == b"#");
    let mut survey = Survey::new();
    let mut rows = lines.clone();
    let mut has_rows = false;
    while let Some(line) = context.next_filled(&mut rows)? {
        if has_rows && line.starts_with("#Life") {
            return Err(line.error("a second pattern starts here; send only one"));
        }
        if !is_comment(&line) {
            survey.add_row(&line, context)?;
            has_rows = true;
        }
    }

    let key = survey.finish(context)?;
    let mut builder = PatternBuilder::new(context.budget);
    let mut left = 0;
    let mut y = 0;
    // An empty row is written as one dot, so a blank line means nothing.
    while let Some(line) = context.next_filled(&mut lines)? {
        match (line.text, position(&line)) {
            (_, Some(position)) => (left, y) = position?,
            (b"#N", _) => context.declared.read(b"Life", &line)?,
            ([b'#', b'R', rule @ ..], _) => context.declared.read(rule, &line)?,
            _ if is_comment(&line) => context.declared.read_comment(&line)?,
            _ => {
                key.add_row(&line, left, y, &mut builder)?;
                y += 1;
            }
        }
    }
    Ok(Some(Content::placed(builder.finish()?, &context.declared)))
}

/// Where a `#P` line puts the next block. None for any other line.
fn position(line: &Line<'_>) -> Option<Result<(i64, i64)>> {
    Some(match line.text.strip_prefix(b"#P")? {
        [] => Ok((0, 0)),
        coordinates => line.coordinates(coordinates),
    })
}
