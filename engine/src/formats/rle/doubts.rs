//! What is legal in RLE, and probably not meant.

use super::header;
use super::runs::Runs;
use crate::error::{Result, quote};
use crate::formats::context::Context;
use crate::formats::text::{Line, Lines, trim};
use crate::geometry::Rect;

fn is_usual(byte: u8) -> bool {
    (byte == b'b') | (byte == b'o') | (byte == b'$') | byte.is_ascii_digit()
}

/// Whether a line among the data is words. `marked` says that capitals are states.
pub(super) fn is_prose(line: &[u8], marked: bool) -> bool {
    let start = &line[..line.len().min(200)];
    if start
        .iter()
        .fold(true, |usual, &byte| usual & is_usual(byte))
        || start.contains(&b'$')
    {
        return false;
    }
    let is_prefix = |at: usize| {
        marked && start[at] >= b'p' && start.get(at + 1).is_none_or(u8::is_ascii_uppercase)
    };
    let odd = (0..start.len()).filter(|&at| {
        start[at].is_ascii_lowercase() && !b"boxyz".contains(&start[at]) && !is_prefix(at)
    });
    let odd = odd.fold(0u32, |letters, at| letters | 1 << (start[at] - b'a'));
    let (has_space, has_digit) = (start.contains(&b' '), start.iter().any(u8::is_ascii_digit));
    odd.count_ones() > 1 && (has_space || !has_digit)
        || marked && has_space && !has_digit && !start.contains(&b'.')
}

/// Whether the data, which is in `parts`, has the letter `O` and no other but `B`.
pub(super) fn is_in_capitals(parts: [&[u8]; 2]) -> bool {
    let mut letters = parts
        .into_iter()
        .flatten()
        .take_while(|&&byte| byte != b'!')
        .take(1 << 16)
        .filter(|byte| byte.is_ascii_alphabetic());
    letters.clone().all(|letter| b"BO".contains(letter)) && letters.any(|&letter| letter == b'O')
}

/// `last` is the last line of data, and `rest` what follows it.
pub(super) fn warn(
    runs: &Runs<'_>,
    has_b: bool,
    size: Option<Rect>,
    last: &Line<'_>,
    mut rest: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<()> {
    if let Some((line, letter)) = runs.odd_letter {
        let advice = if letter.is_ascii_uppercase() {
            "; for states, the header needs a rule such as LifeHistory"
        } else {
            ""
        };
        context.warn(
            line,
            format!(
                "the letter {} was taken for a live cell, like any but b{advice}",
                char::from(letter)
            ),
        );
    }
    if let Some(line) = runs.dot.filter(|_| has_b) {
        context.warn(
            line,
            "both . and b were taken for dead cells; is the . part of the pattern?",
        );
    } else if let Some(line) = runs.parted_count {
        context.warn(line, "a number that a space follows was taken for a count");
    }
    let Some(after_end) = runs.ended else {
        let (x, rows) = (runs.x as u64, runs.y as u64 + 1);
        match size {
            Some(size)
                if (x, rows) == (size.width, size.height) || (x, rows) == (0, size.height + 1) => {}
            Some(size) if rows < size.height => {
                context.warn(
                    last.number,
                    format!(
                        "the data ends in row {rows} of {} with no !; is the file cut off?",
                        size.height
                    ),
                );
            }
            _ => context.warn(last.number, "the data ends with no !, so it may be cut off"),
        }
        return Ok(());
    };
    let mut line = Some(Line {
        text: trim(&last.text[last.text.len() - after_end..]),
        ..*last
    });
    while let Some(Line { text, number, .. }) = line {
        let is_data = |text: &[u8]| {
            let is_runs = text
                .iter()
                .all(|&byte| is_usual(byte) || b".ABCDEO".contains(&byte));
            is_runs
                && text.iter().any(|byte| b"oAO".contains(byte))
                && text
                    .iter()
                    .any(|&byte| byte == b'$' || byte.is_ascii_digit() || byte == b'o')
        };
        let has_header =
            header::is_header(text) || !text.starts_with(b"#") && header::find_in(text).is_some();
        if has_header
            || text.starts_with(b"[M2]")
            || text.starts_with(b"#Life 1.0")
            || text.strip_suffix(b"!").is_some_and(is_data)
        {
            context.warn(
                number,
                format!(
                    "{} follows the !, and was skipped; are these two patterns?",
                    quote(text)
                ),
            );
            break;
        }
        line = context.next_filled(&mut rest)?;
    }
    Ok(())
}
