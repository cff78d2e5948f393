//! What is legal in RLE, and probably not meant. Any letter is a live cell, so words and typos
//! would pass in silence.

use super::header;
use super::runs::{Runs, Seen};
use crate::error::{Result, quote};
use crate::formats::context::Context;
use crate::formats::rule_line::Declared;
use crate::formats::text::{Line, Lines, trim};
use crate::geometry::Rect;

fn is_usual(byte: u8) -> bool {
    (byte == b'b') | (byte == b'o') | (byte == b'$') | byte.is_ascii_digit()
}

/// Whether a line among the data is words.
pub(super) fn is_prose(line: &[u8], declared: &Declared<'_>) -> bool {
    let start = &line[..line.len().min(200)];
    // A fold has no branch, and nearly every line ends here.
    let is_all_usual = start
        .iter()
        .fold(true, |usual, &byte| usual & is_usual(byte));
    if is_all_usual || start.contains(&b'$') {
        return false;
    }

    // Under a rule with more states, `p` to `y` may be the first half of a state.
    let is_state_prefix = |at: usize| {
        declared.has_letters()
            && start[at] >= b'p'
            && start.get(at + 1).is_none_or(u8::is_ascii_uppercase)
    };
    let mut odd_letters = 0u32;
    for (at, &byte) in start.iter().enumerate() {
        if byte.is_ascii_lowercase() && !b"boxyz".contains(&byte) && !is_state_prefix(at) {
            odd_letters |= 1 << (byte - b'a');
        }
    }

    let has_space = start.contains(&b' ');
    let has_digit = start.iter().any(u8::is_ascii_digit);
    let has_words = odd_letters.count_ones() > 1 && (has_space || !has_digit);
    let has_capital_words =
        declared.has_letters() && has_space && !has_digit && !start.contains(&b'.');
    has_words || has_capital_words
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

/// Warns of the doubtful symbols that were met in the data.
pub(super) fn warn_of_symbols(seen: &Seen, context: &mut Context<'_>) {
    if let Some((line, letter)) = seen.odd_letter {
        let advice = if letter.is_ascii_uppercase() {
            "; for states, the header needs a rule such as LifeHistory"
        } else {
            ""
        };
        let letter = char::from(letter);
        context.warn(
            line,
            format!("the letter {letter} was taken for a live cell, like any but b{advice}"),
        );
    }
    if seen.has_b
        && let Some(line) = seen.dot
    {
        context.warn(
            line,
            "both . and b were taken for dead cells; is the . part of the pattern?",
        );
    } else if let Some(line) = seen.parted_count {
        context.warn(line, "a number that a space follows was taken for a count");
    }
}

/// For data with no `!`, which is fine only if it fills the header's `size`.
pub(super) fn warn_of_missing_end(
    runs: &Runs<'_>,
    size: Option<Rect>,
    last: &Line<'_>,
    context: &mut Context<'_>,
) {
    let column = runs.x as u64;
    let row = runs.y as u64 + 1;
    match size {
        Some(size) if column == size.width && row == size.height => {}
        Some(size) if column == 0 && row == size.height + 1 => {}
        Some(Rect { height, .. }) if row < height => {
            context.warn(
                last.number,
                format!("the data ends in row {row} of {height} with no !; is the file cut off?"),
            );
        }
        _ => context.warn(last.number, "the data ends with no !, so it may be cut off"),
    }
}

/// Text after the `!` is ignored, but a second pattern there is worth a word. `after_end` is the
/// rest of the `!`'s line.
pub(super) fn warn_of_second_pattern(
    after_end: Line<'_>,
    mut rest: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<()> {
    let mut next = Some(after_end);
    while let Some(line) = next {
        if is_pattern(trim(line.text)) {
            let text = quote(trim(line.text));
            context.warn(
                line.number,
                format!("{text} follows the !, and was skipped; are these two patterns?"),
            );
            break;
        }
        next = context.next_filled(&mut rest)?;
    }
    Ok(())
}

/// Whether a line starts a pattern, or ends one.
fn is_pattern(text: &[u8]) -> bool {
    let has_header =
        header::is_header(text) || (!text.starts_with(b"#") && header::find_in(text).is_some());
    let is_other_format = text.starts_with(b"[M2]") || text.starts_with(b"#Life 1.0");
    has_header || is_other_format || text.strip_suffix(b"!").is_some_and(is_data)
}

fn is_data(text: &[u8]) -> bool {
    let is_runs = text
        .iter()
        .all(|&byte| is_usual(byte) || b".ABCDEO".contains(&byte));
    let has_live_cell = text.iter().any(|byte| b"oAO".contains(byte));
    let is_no_word = text
        .iter()
        .any(|byte| b"$o".contains(byte) || byte.is_ascii_digit());
    is_runs && has_live_cell && is_no_word
}
