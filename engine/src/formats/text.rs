//! Numbered lines, whatever ends them and whatever a forum or a chat has wrapped them in.

use std::str::FromStr;

use super::unpack::UTF8_MARK;
use crate::error::{Error, ErrorKind, Result, quote};

const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();
/// What DOS put at the end of a text file.
const END_OF_FILE: &[u8] = &[0x1a];

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// Without indentation and trailing space.
    pub(super) text: &'a [u8],
    pub(super) raw: &'a [u8],
}

impl<'a> Line<'a> {
    pub(super) fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(ErrorKind::InvalidPattern, cause).at_line(self.number)
    }

    /// The error for `rest`, a part of the line that starts with something out of place.
    pub(super) fn unexpected(&self, rest: &[u8], expected: &str) -> Error {
        let found = String::from_utf8_lossy(&rest[..rest.len().min(4)]).chars().take(1).collect::<String>();
        let column = rest.as_ptr().addr() - self.raw.as_ptr().addr() + 1;
        self.error(format!("unexpected {} in column {column}; {expected}", quote(found)))
    }

    /// What follows `prefix`, in any letter case.
    pub(super) fn after(&self, prefix: &str) -> Option<&'a [u8]> {
        strip_prefix(self.text, prefix).map(trim)
    }

    pub(super) fn starts_with(&self, prefix: &str) -> bool {
        strip_prefix(self.text, prefix).is_some()
    }

    /// Reads `text` as an x and a y.
    pub(super) fn coordinates(&self, text: &[u8]) -> Result<(i64, i64)> {
        let mut parts = text.split(|byte| b" \t,".contains(byte)).filter(|part| !part.is_empty());
        let (x, y) = (parts.next().and_then(number::<i128>), parts.next().and_then(number::<i128>));
        let (Some(x), Some(y), None) = (x, y, parts.next()) else {
            return Err(self.error(format!("{} is not two whole numbers, x and y", quote(text))));
        };
        let [x, y] = [x, y].map(|value| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        crate::pattern::check_reach(x, y).map_err(|error| error.at_line(self.number))?;
        Ok((x, y))
    }
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a [u8],
    number: usize,
}

impl<'a> Lines<'a> {
    /// The lines inside a Markdown fence or a `[code]` tag, if the text opens with one; else all of them.
    pub(super) fn unwrapped(text: &'a [u8]) -> Result<Self> {
        let text = text.strip_prefix(UTF8_MARK).unwrap_or(text);
        let mut lines = Self { rest: text.strip_suffix(END_OF_FILE).unwrap_or(text), number: 0 };
        loop {
            let mut after = lines.clone();
            let Some(line) = after.next() else { return Ok(lines) };
            if line.text.is_empty() || line.after("code:").is_some_and(|rest| rest.eq_ignore_ascii_case(b"select all"))
            {
                lines = after;
            } else if let Some(fence) = ["```", "~~~"].into_iter().find(|fence| line.starts_with(fence)) {
                return after.until(fence, fence);
            } else if line.starts_with("[code]") {
                lines.rest = &trim_start(lines.rest)["[code]".len()..];
                return lines.until("[/code]", "[code]");
            } else {
                return Ok(lines);
            }
        }
    }

    fn until(mut self, closing: &str, opening: &str) -> Result<Self> {
        if let Some(end) = find(self.rest, closing) {
            if find(&self.rest[end + closing.len()..], opening).is_some() {
                return Err(Error::new(ErrorKind::InvalidPattern, "the text has several code blocks; send one"));
            }
            self.rest = &self.rest[..end];
        }
        Ok(self)
    }

    pub(super) fn not_blank(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.filter(|line| !line.text.is_empty())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.iter().position(|&byte| byte == b'\n' || byte == b'\r').unwrap_or(self.rest.len());
        let (raw, rest) = self.rest.split_at(end);
        // CR CR LF is what a CRLF file becomes when it is written in text mode on Windows.
        let ending = [&b"\r\r\n"[..], b"\r\n", b"\r", b"\n"].into_iter().find_map(|ending| rest.strip_prefix(ending));
        self.rest = ending.unwrap_or(rest);
        self.number += 1;
        Some(Line { number: self.number, text: trim(raw), raw })
    }
}

pub(super) fn number<T: FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

pub(super) fn strip_prefix<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

pub(super) fn find(text: &[u8], needle: &str) -> Option<usize> {
    text.windows(needle.len()).position(|window| window.eq_ignore_ascii_case(needle.as_bytes()))
}

pub(super) fn trim_start(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = text.trim_ascii_start().strip_prefix(NO_BREAK_SPACE) {
        text = rest;
    }
    text.trim_ascii_start()
}

pub(super) fn trim(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = text.trim_ascii_end().strip_suffix(NO_BREAK_SPACE) {
        text = rest;
    }
    trim_start(text.trim_ascii_end())
}
