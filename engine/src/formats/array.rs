//! Arrays as numpy, Python, Java and C print them, or as people type them, with `board =` or the
//! like in front.

use super::Content;
use super::context::{Context, is_plain_comment};
use super::sheet::cell;
use super::text::{Lines, trim, trim_start};
use crate::cells::GridBuilder;
use crate::error::{Result, quote};
use crate::runtime::count_steps;

const OPENERS: &[u8] = b"[{(";
const CLOSERS: &[u8] = b"]})";
const LONGEST_PREFIX: usize = 200;

/// The text from the next thing that is neither white space nor a comment.
fn next_token(mut text: &[u8]) -> &[u8] {
    while let rest @ ([b'#', ..] | [b'/', b'/', ..]) = trim_start(text) {
        text = &rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..];
    }
    trim_start(text)
}

/// What follows the bracket that opens the rows, if only a declaration or a call stands before it.
fn rows_of(text: &[u8]) -> Option<(&[u8], u8)> {
    (0..text.len().min(LONGEST_PREFIX)).find_map(|start| {
        let kind = OPENERS.iter().position(|&opener| opener == text[start])?;
        let (prefix, rows) = (trim(&text[..start]), &text[start + 1..]);
        let [opener, row @ ..] = next_token(rows) else {
            return None;
        };
        let opens_row = OPENERS.contains(opener)
            && next_token(row)
                .first()
                .is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'-');
        let is_code =
            matches!(prefix, [] | [.., b'=' | b'(' | b']' | b':']) && !prefix.contains(&b'\n');
        (opens_row && is_code).then_some((rows, CLOSERS[kind]))
    })
}

pub(super) fn read(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    context.skip(&mut lines, is_plain_comment)?;
    let Some((mut rest, closer)) = rows_of(lines.rest) else {
        return Ok(None);
    };
    let unexpected = |found: &[u8]| {
        let word = found
            .split(|byte| byte.is_ascii_whitespace() || b",]})".contains(byte))
            .next()
            .filter(|word| !word.is_empty());
        lines.error_at(
            found,
            match word.or(found.get(..1)) {
                None => "the array is not closed; is it cut off?".to_owned(),
                Some(b"...") => {
                    "numpy has left out cells as ...; save the array with np.save, or print its .tolist()".to_owned()
                }
                Some(word) => format!("unexpected {}; an array has rows of 0 and 1", quote(word)),
            },
        )
    };

    let (mut builder, mut width) = (GridBuilder::new(), None);
    loop {
        let row = next_token(rest);
        let Some(kind) = OPENERS
            .iter()
            .position(|opener| row.first() == Some(opener))
        else {
            rest = row.strip_prefix(&[closer]).ok_or_else(|| unexpected(row))?;
            break;
        };
        let before = builder.cells();
        rest = next_token(&row[1..]);
        while rest.first() != Some(&CLOSERS[kind]) {
            context.pace.spend(1)?;
            count_steps(1);
            let len = rest
                .iter()
                .take(65)
                .take_while(|byte| byte.is_ascii_alphanumeric() || b".+-".contains(byte))
                .count();
            builder.push(
                cell(&rest[..len]).ok_or_else(|| unexpected(rest))?.into(),
                1,
            );
            rest = match next_token(&rest[len..]) {
                // That may be a cell that has gone missing.
                [b',', after @ ..] if after.starts_with(b"]") => return Err(unexpected(after)),
                [b',', after @ ..] => next_token(after),
                after => after,
            };
        }
        let cells = builder.cells() - before;
        let width = *width.get_or_insert(cells);
        if cells != width {
            return Err(lines.error_at(
                row,
                format!("this row has length {cells}, but the first has length {width}"),
            ));
        }
        rest = next_token(&rest[1..]);
        rest = rest.strip_prefix(b",").unwrap_or(rest);
    }

    // The end of the call or the statement, such as `, dtype=uint8)` or `;`.
    let in_call = rest
        .iter()
        .take(LONGEST_PREFIX)
        .position(|&byte| byte == b')')
        .filter(|&end| !rest[..end].iter().any(|byte| b"[{".contains(byte)));
    let ending = in_call
        .filter(|_| matches!(next_token(rest), [b',' | b')', ..]))
        .map_or(rest, |end| &rest[end + 1..]);
    let extra = next_token(next_token(ending).strip_prefix(b";").unwrap_or(ending));
    if let Some(line) = lines.resumed_at(extra).next() {
        if line.number
            == lines
                .resumed_at(ending)
                .next()
                .map_or(0, |line| line.number)
            && !line.starts_with("Output")
        {
            return Err(unexpected(extra));
        }
        context.warn(
            line.number,
            format!("{} follows the array, and was skipped", quote(line.text)),
        );
    }
    Ok(Some(Content::Grid(builder.finish(width.unwrap_or(0)))))
}
