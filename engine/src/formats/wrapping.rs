//! What forums and chats put around a pattern: Markdown fences, backticks and `[code]`.

use super::text::{find, strip_prefix, trim, trim_start};
use super::unpack::UTF8_MARK;
use crate::error::{Error, Result};

/// What DOS put at the end of a text file.
const END_OF_FILE: &[u8] = &[0x1a];
/// What opens a code block, and what closes it. The last is for one line.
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
    let text = after_forum_label(text).unwrap_or(text);

    for (opening, closing) in MARKS {
        if let Some(inside) = strip_prefix(trim_start(text), opening) {
            return split_block(inside, opening, closing);
        }
    }
    Ok(Unwrapped { text, rest: &[] })
}

fn after_forum_label(text: &[u8]) -> Option<&[u8]> {
    let rest = strip_prefix(trim_start(text), "code:")?;
    strip_prefix(trim_start(rest), "select all")
}

/// `text` is all that follows the `opening` of a block, which need not be closed.
fn split_block<'a>(text: &'a [u8], opening: &str, closing: &str) -> Result<Unwrapped<'a>> {
    // A fence may be longer than three.
    let after_fence = |text: &'a [u8]| {
        let is_fence = |byte: &&u8| opening == closing && **byte == opening.as_bytes()[0];
        &text[text.iter().take_while(is_fence).count()..]
    };

    let text = after_fence(text);
    let (mut inside, rest) = match find(text, closing) {
        Some(end) => (&text[..end], &text[end + closing.len()..]),
        None => text.split_at(text.len()),
    };
    let rest = trim(after_fence(rest));
    if find(rest, opening).is_some() {
        return Err(Error::invalid_pattern(
            "the text has several code blocks; send one",
        ));
    }

    let is_markdown_fence = opening.len() == 3;
    if is_markdown_fence
        && let Some(end) = memchr::memchr2(b'\n', b'\r', inside)
        && is_language(trim(&inside[..end]))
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
