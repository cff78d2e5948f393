//! Numbered lines, whatever ends them.

use std::str::FromStr;

use crate::error::{Error, Result, quote};
use crate::runtime::count_steps;

pub(super) const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// Without indentation and trailing space.
    pub(super) text: &'a [u8],
    pub(super) raw: &'a [u8],
}

impl<'a> Line<'a> {
    pub(super) fn error(&self, cause: impl Into<String>) -> Error {
        Error::invalid_pattern(cause).at_line(self.number)
    }

    /// The error for `rest`, a part of the line that starts with something out of place.
    pub(super) fn unexpected(&self, rest: &[u8], expected: &str) -> Error {
        let found = String::from_utf8_lossy(&rest[..rest.len().min(4)])
            .chars()
            .take(1)
            .collect::<String>();
        let column = rest.as_ptr().addr() - self.raw.as_ptr().addr() + 1;
        self.error(format!(
            "unexpected {} in column {column}; {expected}",
            quote(found)
        ))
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
        let mut parts = text
            .split(|byte| b" \t,".contains(byte))
            .filter(|part| !part.is_empty());
        let x = parts.next().and_then(number::<i128>);
        let y = parts.next().and_then(number::<i128>);
        let (Some(x), Some(y), None) = (x, y, parts.next()) else {
            return Err(self.error(format!("{} is not two whole numbers, x and y", quote(text))));
        };
        let [x, y] = [x, y].map(|value| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        crate::cells::pattern::check_coordinates(x, y)
            .map_err(|error| error.at_line(self.number))?;
        Ok((x, y))
    }
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    pub(super) rest: &'a [u8],
    number: usize,
}

impl<'a> Lines<'a> {
    /// The lines of `part`, numbered as in `whole`, which holds it.
    pub(super) fn within(whole: &'a [u8], part: &'a [u8]) -> Self {
        let before = &whole[..part.as_ptr().addr() - whole.as_ptr().addr()];
        let count = |byte| memchr::memchr_iter(byte, before).count();
        // A file with no line feed may have the carriage returns of an old Mac.
        let number = match count(b'\n') {
            0 => count(b'\r'),
            line_feeds => line_feeds,
        };
        Self { rest: part, number }
    }

    /// These lines from `part` on, which is in the next of them or later.
    pub(super) fn resumed_at(&self, part: &[u8]) -> Self {
        let rest = &self.rest[part.as_ptr().addr() - self.rest.as_ptr().addr()..];
        Self {
            rest,
            number: self.number + Self::within(self.rest, rest).number,
        }
    }

    /// The error for something at `part`, which is in these lines.
    pub(super) fn error_at(&self, part: &[u8], cause: impl Into<String>) -> Error {
        Error::invalid_pattern(cause).at_line(self.resumed_at(part).number + 1)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len());
        let (raw, rest) = self.rest.split_at(end);
        // CR CR LF is what a CRLF file becomes when it is written in text mode on Windows.
        let ending = [&b"\r\r\n"[..], b"\r\n", b"\r", b"\n"]
            .into_iter()
            .find_map(|ending| rest.strip_prefix(ending));
        self.rest = ending.unwrap_or(rest);
        count_steps(1);
        self.number += 1;
        Some(Line {
            number: self.number,
            text: trim(raw),
            raw,
        })
    }
}

pub(super) fn number<T: FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

pub(super) fn strip_prefix<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start
        .eq_ignore_ascii_case(prefix.as_bytes())
        .then_some(rest)
}

pub(super) fn find(text: &[u8], needle: &str) -> Option<usize> {
    let first = needle.as_bytes()[0];
    let mut starts =
        memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), text);
    starts.find(|&start| strip_prefix(&text[start..], needle).is_some())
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
