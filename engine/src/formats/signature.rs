//! The lines with which a pattern names itself. Whatever stands above the first of them, the
//! pattern starts there.

use super::context::Context;
use super::text::{Line, Lines};
use super::{rle, wrapping};
use crate::error::Result;

/// How far down a text is searched.
const MOST_LINES: usize = 2000;
/// How much of a line is looked at.
const GLANCE: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Signature {
    /// The comments above it belong to the pattern.
    RleHeader,
    OtherFormat,
    /// A fence, or a forum's `[code]`.
    CodeBlock,
}

/// The first line that starts with one.
pub(super) fn find<'a>(
    mut lines: Lines<'a>,
    context: &mut Context<'_>,
) -> Result<Option<(Signature, Line<'a>)>> {
    for _ in 0..MOST_LINES {
        let Some(line) = context.next_filled(&mut lines)? else {
            break;
        };
        if let Some(signature) = of(&line) {
            return Ok(Some((signature, line)));
        }
    }
    Ok(None)
}

fn of(line: &Line<'_>) -> Option<Signature> {
    let start = &line.text[..line.text.len().min(GLANCE)];
    if rle::header::starts_with_size(start) {
        return Some(Signature::RleHeader);
    }
    let is_pbm = matches!(start, b"P1" | [b'P', b'1', b' ', b'0'..=b'9', ..]);
    if is_pbm
        || ["[M2]", "#Life 1.0", "#MCell"]
            .iter()
            .any(|name| line.starts_with(name))
    {
        return Some(Signature::OtherFormat);
    }
    let opens_block = wrapping::find_block(start).is_some_and(|block| block.len() == start.len());
    opens_block.then_some(Signature::CodeBlock)
}
