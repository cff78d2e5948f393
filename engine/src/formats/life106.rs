//! Life 1.06: the coordinates of one live cell a line.

use super::Content;
use super::context::Context;
use super::text::{Line, Lines};
use crate::cells::pattern::PatternBuilder;
use crate::error::Result;

fn is_comment(line: &Line<'_>) -> bool {
    matches!(line.text, [b'#' | b'!', ..])
}

/// Without `#Life 1.06`, a text might be a sheet that only looks like coordinates.
#[derive(Clone, Copy, PartialEq)]
enum Signature {
    Present,
    Missing,
}

pub(super) fn read(lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    let mut signed = false;
    context.skip(&mut lines.clone(), |line| {
        signed |= line.after("#Life") == Some(b"1.06");
        is_comment(line)
    })?;
    if !signed {
        return Ok(None);
    }
    read_cells(lines, Signature::Present, context).map(Some)
}

/// The same with no `#Life 1.06`.
pub(super) fn read_bare(lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    let first = context.skip(&mut lines.clone(), is_comment)?;
    if first.is_none_or(|first| first.coordinates(pair(&first)).is_err()) {
        return Ok(None);
    }
    read_cells(lines, Signature::Missing, context).map(Some)
}

/// The line without the brackets and the comma of an item of a list.
fn pair<'a>(line: &Line<'a>) -> &'a [u8] {
    match line.text.strip_suffix(b",").unwrap_or(line.text) {
        [b'(', inner @ .., b')'] => inner,
        text => text,
    }
}

fn read_cells(
    mut lines: Lines<'_>,
    signature: Signature,
    context: &mut Context<'_>,
) -> Result<Content> {
    let is_bare = signature == Signature::Missing;
    let mut builder = PatternBuilder::new(context.budget);
    let mut first_line = None;
    // Whether each x so far is the number of its line, and each y is 0 or 1.
    let mut is_indexed_column = true;
    let mut count = 0;

    while let Some(line) = context.next_filled(&mut lines)? {
        // #N/A, #DIV/0! and #VALUE!.
        if is_bare
            && matches!(
                line.text,
                [b'#', b'N' | b'D' | b'V', b'/' | b'I' | b'A', ..]
            )
        {
            return Err(line.error("a spreadsheet's error is no cell"));
        }
        if is_comment(&line) {
            context.declared.read_comment(&line)?;
            continue;
        }

        let (x, y) = line.coordinates(pair(&line))?;
        let is_padded = |number: &[u8]| matches!(number, [b'0', b'0'..=b'9', ..]);
        if is_bare
            && line
                .text
                .split(|byte| !byte.is_ascii_digit())
                .any(is_padded)
        {
            return Err(line.error("a number that starts with 0 could be cells or a coordinate"));
        }
        builder.add_word(x, y, 1)?;

        first_line.get_or_insert(line.number);
        is_indexed_column &= x == count && (0..=1).contains(&y);
        count += 1;
    }

    if is_bare
        && is_indexed_column
        && let Some(line) = first_line
    {
        context.warn(
            line,
            "the lines were taken for coordinates, though they may be an index \
             and a column of cells",
        );
    }
    Ok(Content::placed(builder.finish()?, &context.declared))
}
