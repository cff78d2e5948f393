//! What forums and chats put around a pattern: Markdown fences, backticks and `[code]`.

use super::text::{find, strip_prefix, trim, trim_start};
use super::unpack::UTF8_MARK;
use crate::error::{Error, Result};

/// What DOS put at the end of a text file.
const END_OF_FILE: &[u8] = &[0x1a];
const MARKS: [(&str, &str); 4] = [
    ("```", "```"),
    ("~~~", "~~~"),
    ("[code]", "[/code]"),
    ("`", "`"),
];

/// A text without its wrapping.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Unwrapped<'a> {
    /// The content of the code block that the text opens with, or all of the text.
    pub text: &'a [u8],
    /// What follows the block; empty if nothing does.
    pub rest: &'a [u8],
}

/// Takes a Markdown fence, backticks, or a forum's `[code]` and "Code: Select all" off a text that
/// opens with one.
pub fn unwrap(text: &[u8]) -> Result<Unwrapped<'_>> {
    let text = text.strip_prefix(UTF8_MARK).unwrap_or(text);
    let text = text.strip_suffix(END_OF_FILE).unwrap_or(text);
    let label = strip_prefix(trim_start(text), "code:")
        .and_then(|rest| strip_prefix(trim_start(rest), "select all"));
    let text = label.unwrap_or(text);
    let opened = MARKS
        .into_iter()
        .find_map(|marks| Some((strip_prefix(trim_start(text), marks.0)?, marks)));
    let Some((inside, (opening, closing))) = opened else {
        return Ok(Unwrapped { text, rest: &[] });
    };

    // A fence may be longer than three.
    let more = |text: &[u8]| {
        text.iter()
            .take_while(|&&byte| opening == closing && byte == opening.as_bytes()[0])
            .count()
    };
    let inside = &inside[more(inside)..];
    let (mut inside, rest) = match find(inside, closing) {
        Some(end) => (&inside[..end], &inside[end + closing.len()..]),
        None => (inside, &inside[inside.len()..]),
    };
    let rest = trim(&rest[more(rest)..]);
    if find(rest, opening).is_some() {
        return Err(Error::invalid_pattern(
            "the text has several code blocks; send one",
        ));
    }
    if let Some(end) = memchr::memchr2(b'\n', b'\r', inside)
        .filter(|&end| opening.len() == 3 && is_language(trim(&inside[..end])))
    {
        inside = &inside[end..];
    }
    Ok(Unwrapped { text: inside, rest })
}

/// Where the first code block opens, other than inline.
pub(super) fn find_block(text: &[u8]) -> Option<&[u8]> {
    MARKS[..3]
        .iter()
        .filter_map(|(opening, _)| find(text, opening))
        .min()
        .map(|start| &text[start..])
}

/// Whether a word after a fence names a language, and is not the first line of a pattern.
fn is_language(word: &[u8]) -> bool {
    let is_cells = word
        .iter()
        .all(|byte| b"bBoOxXA0123456789_-+#".contains(byte));
    let is_data = [&b"P1"[..], b"true", b"false"]
        .iter()
        .any(|data| word.eq_ignore_ascii_case(data));
    let is_apgcode = word.starts_with(b"x") && word.contains(&b'_');
    word.first().is_some_and(u8::is_ascii_alphabetic)
        && word
            .iter()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-+#".contains(byte))
        && !(is_cells || is_data || is_apgcode)
}
