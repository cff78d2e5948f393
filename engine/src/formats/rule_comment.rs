//! A rule that is given only in a comment, such as `!Rule: B36/S23` or `#C rule = HighLife`. No
//! format says that it counts, so it is used only if nothing else gives one.

use super::context::Context;
use super::rle::header;

use super::text::{Line, Lines, find, strip_prefix, trim, trim_start};
use crate::error::{ErrorKind, Result, quote};
use crate::rule::Rule;

/// How much of a comment is looked at.
const GLANCE: usize = 400;

/// Puts the rule of the first such comment into `context`, and says whether there was one. Comments
/// count down to the first line of cells, which is not before line number `start`.
pub(super) fn read(mut lines: Lines<'_>, start: usize, context: &mut Context<'_>) -> Result<bool> {
    while let Some(line) = context.next_filled(&mut lines)? {
        let is_comment = matches!(line.text, [b'#' | b'!', ..]);
        let is_heading = header::is_header(line.text) || line.starts_with("[M2]");
        if !is_comment && !is_heading && line.number >= start {
            break;
        }
        if is_comment && let Some(value) = value_of(&line) {
            return declare(value, &line, context);
        }
    }
    Ok(false)
}

/// What follows `rule =` or `rule:`, at the start of a comment or in a header that was made one.
fn value_of<'a>(comment: &Line<'a>) -> Option<&'a [u8]> {
    let text = &comment.text[..comment.text.len().min(GLANCE)];
    let words = match text {
        [b'#', b'C' | b'c' | b'D', b' ' | b'\t', words @ ..] | [_, words @ ..] => trim_start(words),
        [] => return None,
    };
    let field = if header::starts_with_size(words) {
        &words[find(words, "rule")?..]
    } else {
        words
    };
    let after_key = strip_prefix(field, "rulestring").or(strip_prefix(field, "rule"))?;
    match trim_start(after_key) {
        [b':' | b'=', value @ ..] => Some(trim(value)).filter(|value| !value.is_empty()),
        _ => None,
    }
}

fn declare(value: &[u8], line: &Line<'_>, context: &mut Context<'_>) -> Result<bool> {
    let declared_by = |text: &[u8]| {
        let mut declared = context.declared.clone();
        declared.read(text, line).map(|()| declared)
    };
    // Words may follow the rule, as in `B36/S23 (HighLife)`, or come before it.
    let spelling = value
        .split(|byte| b" \t()".contains(byte))
        .find(|word| word.contains(&b'/'))
        .map(|word| {
            word.strip_suffix(b".")
                .or(word.strip_suffix(b","))
                .unwrap_or(word)
        });

    let outcome = declared_by(value).or_else(|error| spelling.map_or(Err(error), declared_by));
    match outcome {
        Ok(declared) => {
            let rule = declared.rule.clone().unwrap_or_default();
            context.declared = declared;
            context.warn(
                line.number,
                format!("the rule {rule} was taken from this comment"),
            );
            Ok(true)
        }
        Err(error) if spelling.is_some() || is_of_other_family(value) => Err(error),
        Err(error) if matches!(error.kind(), ErrorKind::Stopped | ErrorKind::OutOfMemory) => {
            Err(error)
        }
        Err(_) => {
            let doubt = format!("{} is not a known rule, and was ignored", quote(value));
            context.warn(line.number, doubt);
            Ok(false)
        }
    }
}

/// A header would take any words for the name of a rule table. In a comment, only known ones are.
fn is_of_other_family(value: &[u8]) -> bool {
    let rule = Rule::with_suffix(&String::from_utf8_lossy(value));
    rule.is_err_and(|error| error.kind() == ErrorKind::Unsupported)
}
