//! Rows of `.` for state 0, `O` for state 1, and a digit for each of the states 2 to 9.

use super::Content;
use super::context::{Context, is_plain_comment};
use super::text::Lines;
use crate::cells::pattern::PatternBuilder;
use crate::error::Result;
use crate::geometry::Rect;

fn state_of(symbol: u8) -> Option<u8> {
    match symbol {
        b'.' => Some(0),
        b'O' => Some(1),
        b'2'..=b'9' => Some(symbol - b'0'),
        _ => None,
    }
}

/// With no digit they are a drawing, and are left to its reader.
pub(super) fn read(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    context.skip(&mut lines, is_plain_comment)?;
    let is_known = |byte: &u8| state_of(*byte).is_some() || byte.is_ascii_whitespace();
    if context.declared.states() == 2
        || !lines.rest.iter().all(is_known)
        || !lines.rest.iter().any(u8::is_ascii_digit)
    {
        return Ok(None);
    }

    let mut builder = PatternBuilder::new(context.budget);
    let mut frame = Rect::default();
    let mut y = 0;
    while let Some(line) = context.next(&mut lines)? {
        for (x, &symbol) in line.text.iter().enumerate() {
            let state = state_of(symbol)
                .ok_or_else(|| line.unexpected(&line.text[x..], "rows have ., O and 2 to 9"))?;
            builder.add_run(
                x as i64,
                y,
                1,
                context.declared.state_of(state.into(), &line)?,
            )?;
        }
        frame = frame.union(Rect::new(0, y, line.text.len() as u64, 1));
        y += 1;
    }
    Ok(Some(Content::unplaced(
        frame,
        builder.finish()?,
        &context.declared,
    )))
}
