//! Arrays as numpy, Python, Java and C print them, or as people type them, with `board =` or the
//! like in front.

use super::Content;
use super::context::{Context, is_plain_comment};
use super::sheet::state;
use super::text::{Lines, trim, trim_start};
use crate::cells::GridBuilder;
use crate::error::{Error, Result, quote};
use crate::runtime::count_steps;

const OPENERS: &[u8] = b"[{(";
const CLOSERS: &[u8] = b"]})";
/// The most code that may stand before the rows, and after them.
const LONGEST_PREFIX: usize = 200;
/// A cell is no longer than 64 bytes, so one more shows that a word is none.
const LONGEST_WORD: usize = 65;

/// The bracket that closes the one that `text` starts with.
fn closer_of(text: &[u8]) -> Option<u8> {
    let kind = OPENERS
        .iter()
        .position(|opener| text.first() == Some(opener))?;
    Some(CLOSERS[kind])
}

/// The text from the next thing that is neither white space nor a comment.
fn next_token(mut text: &[u8]) -> &[u8] {
    while let rest @ ([b'#', ..] | [b'/', b'/', ..]) = trim_start(text) {
        text = &rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..];
    }
    trim_start(text)
}

/// What follows the bracket that opens the rows, and the bracket that will close them. Only a
/// declaration or a call may stand before it.
fn rows_of(text: &[u8]) -> Option<(&[u8], u8)> {
    (0..text.len().min(LONGEST_PREFIX)).find_map(|start| {
        let closer = closer_of(&text[start..])?;
        let rows = &text[start + 1..];
        let [opener, row @ ..] = next_token(rows) else {
            return None;
        };
        let starts_cell = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
        let opens_row =
            OPENERS.contains(opener) && next_token(row).first().is_some_and(starts_cell);

        let prefix = trim(&text[..start]);
        let is_code =
            matches!(prefix, [] | [.., b'=' | b'(' | b']' | b':']) && !prefix.contains(&b'\n');
        (opens_row && is_code).then_some((rows, closer))
    })
}

pub(super) fn read(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    context.skip(&mut lines, is_plain_comment)?;
    let Some((rows, closer)) = rows_of(lines.rest) else {
        return Ok(None);
    };

    let mut builder = GridBuilder::new();
    let mut width = None;
    let mut row = next_token(rows);
    while let Some(row_closer) = closer_of(row) {
        let before = builder.cells();
        let rest = read_row(&row[1..], row_closer, &mut builder, &lines, context)?;
        context.reserve_for_states(&builder)?;
        let len = builder.cells() - before;
        let width = *width.get_or_insert(len);
        if len != width {
            return Err(lines.error_at(
                row,
                format!("this row has length {len}, but the first has length {width}"),
            ));
        }
        let rest = next_token(rest);
        row = next_token(rest.strip_prefix(b",").unwrap_or(rest));
    }

    let rest = row
        .strip_prefix(&[closer])
        .ok_or_else(|| unexpected(row, &lines, context))?;
    check_ending(rest, &lines, context)?;
    Ok(Some(Content::Grid(builder.finish(width.unwrap_or(0)))))
}

/// Reads the cells up to `closer`, and returns what follows it.
fn read_row<'a>(
    cells: &'a [u8],
    closer: u8,
    builder: &mut GridBuilder,
    lines: &Lines<'_>,
    context: &mut Context<'_>,
) -> Result<&'a [u8]> {
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b".+-".contains(byte);
    let mut rest = next_token(cells);
    while rest.first() != Some(&closer) {
        context.pace.spend(1)?;
        count_steps(1);
        let len = rest
            .iter()
            .take(LONGEST_WORD)
            .take_while(is_in_word)
            .count();
        let state = state(&rest[..len], context.declared.states())
            .ok_or_else(|| unexpected(rest, lines, context))?;
        builder.push_state(state);

        rest = match next_token(&rest[len..]) {
            // That may be a cell that has gone missing.
            [b',', after @ ..] if after.starts_with(b"]") => {
                return Err(unexpected(after, lines, context));
            }
            [b',', after @ ..] => next_token(after),
            after => after,
        };
    }
    Ok(&rest[1..])
}

/// The rows may be followed by the end of a call or a statement, such as `, dtype=uint8)` or `;`.
/// More on the same line is an error, and more on later lines is skipped.
fn check_ending(rest: &[u8], lines: &Lines<'_>, context: &mut Context<'_>) -> Result<()> {
    let ending = after_call(rest).unwrap_or(rest);
    let extra = next_token(next_token(ending).strip_prefix(b";").unwrap_or(ending));
    let Some(line) = lines.resumed_at(extra).next() else {
        return Ok(());
    };

    let last_line = lines
        .resumed_at(ending)
        .next()
        .map_or(0, |line| line.number);
    // A coding exercise gives its `Output` on the line of its input.
    if line.number == last_line && !line.starts_with("Output") {
        return Err(unexpected(extra, lines, context));
    }
    context.warn(
        line.number,
        format!("{} follows the array, and was skipped", quote(line.text)),
    );
    Ok(())
}

/// What follows the `)`, if `rest` is the end of a call with no other array in it.
fn after_call(rest: &[u8]) -> Option<&[u8]> {
    if !matches!(next_token(rest), [b',' | b')', ..]) {
        return None;
    }
    let end = rest
        .iter()
        .take(LONGEST_PREFIX)
        .position(|&byte| byte == b')')?;
    let has_array = rest[..end].iter().any(|byte| b"[{".contains(byte));
    (!has_array).then(|| &rest[end + 1..])
}

fn unexpected(found: &[u8], lines: &Lines<'_>, context: &Context<'_>) -> Error {
    let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b",]})".contains(byte);
    let word = found
        .split(ends_word)
        .next()
        .filter(|word| !word.is_empty());
    let cause = match word.or(found.get(..1)) {
        None => "the array is not closed; is it cut off?".to_owned(),
        Some(b"...") => {
            "numpy has left out cells as ...; save the array with np.save, or print its .tolist()"
                .to_owned()
        }
        Some(word) => format!(
            "unexpected {}; an array has rows of {}",
            quote(word),
            context.declared.states_in_words("and")
        ),
    };
    lines.error_at(found, cause)
}
