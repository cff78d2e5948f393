//! Life 1.06: the coordinates of one live cell a line.

use super::Content;
use super::context::Context;
use super::text::{Line, Lines};
use crate::cells::pattern::PatternBuilder;
use crate::error::Result;

fn is_comment(line: &Line<'_>) -> bool {
    matches!(line.text, [b'#' | b'!', ..])
}

pub(super) fn read(lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    let mut signed = false;
    context.skip(&mut lines.clone(), |line| {
        signed |= line.after("#Life") == Some(b"1.06");
        is_comment(line)
    })?;
    signed
        .then(|| read_cells(lines, false, context))
        .transpose()
}

/// The same with no `#Life 1.06`.
pub(super) fn read_bare(lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    let first = context.skip(&mut lines.clone(), is_comment)?;
    first
        .filter(|first| first.coordinates(pair(first)).is_ok())
        .map(|_| read_cells(lines, true, context))
        .transpose()
}

/// The line without the brackets and the comma of an item of a list.
fn pair<'a>(line: &Line<'a>) -> &'a [u8] {
    match line.text.strip_suffix(b",").unwrap_or(line.text) {
        [b'(', inner @ .., b')'] => inner,
        text => text,
    }
}

fn read_cells(mut lines: Lines<'_>, is_bare: bool, context: &mut Context<'_>) -> Result<Content> {
    let (mut builder, mut count, mut like_a_sheet) = (PatternBuilder::new(context.budget), 0, None);
    while let Some(line) = context.next_filled(&mut lines)? {
        match line.text {
            [b'#', b'N' | b'D' | b'V', b'/' | b'I' | b'A', ..] if is_bare => {
                return Err(line.error("a spreadsheet's error is no cell"));
            }
            _ if is_comment(&line) => context.declared.read_comment(&line)?,
            _ => {
                let (x, y) = line.coordinates(pair(&line))?;
                let is_padded = |number: &[u8]| matches!(number, [b'0', b'0'..=b'9', ..]);
                if is_bare
                    && line
                        .text
                        .split(|byte| !byte.is_ascii_digit())
                        .any(is_padded)
                {
                    return Err(
                        line.error("a number that starts with 0 could be cells or a coordinate")
                    );
                }
                builder.add_word(x, y, 1)?;
                like_a_sheet = like_a_sheet
                    .or((count == 0).then_some(line.number))
                    .filter(|_| x == count && (0..=1).contains(&y));
                count += 1;
            }
        }
    }
    if let Some(line) = like_a_sheet.filter(|_| is_bare) {
        context.warn(line, "the lines were taken for coordinates, though they may be an index and a column of cells");
    }
    Ok(Content::placed(builder.finish()?, context.declared))
}
