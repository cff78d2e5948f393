//! `multipart/form-data`. The body is already in memory, so its parts are slices of it.

use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use bytes::Bytes;
use memchr::memmem;

use crate::error::{Code, Error, Result};

const LINE_END: &str = "\r\n";
const LONGEST_HEAD: usize = 4096;
/// A form may have a text before its first part, which means nothing.
const LONGEST_PREAMBLE: usize = 1 << 16;
/// More than any route has fields.
const MOST_PARTS: usize = 64;

pub(super) struct Part {
    pub(super) name: String,
    pub(super) is_file: bool,
    pub(super) content: Bytes,
}

/// The value of `name=…` among the parameters of a header.
fn parameter<'a>(header: &'a str, name: &str) -> Option<&'a str> {
    let mut parameters = header
        .split(';')
        .skip(1)
        .filter_map(|parameter| parameter.split_once('='));
    parameters
        .find(|(key, _)| key.trim().eq_ignore_ascii_case(name))
        .map(|(_, value)| value.trim().trim_matches('"'))
}

/// The line that parts a form, with the line end before it, if the headers announce one and `body`
/// has it.
pub(super) fn delimiter(headers: &HeaderMap, body: &[u8]) -> Option<String> {
    const FORM: &str = "multipart/form-data";

    let content_type = headers.get(CONTENT_TYPE)?.to_str().ok()?;
    if !content_type.get(..FORM.len())?.eq_ignore_ascii_case(FORM) {
        return None;
    }
    let line = format!("--{}", parameter(content_type, "boundary")?);
    let is_form =
        memmem::find(&body[..body.len().min(LONGEST_PREAMBLE)], line.as_bytes()).is_some();
    is_form.then(|| format!("{LINE_END}{line}"))
}

/// The first `delimiter` in `body` may lack its line end.
pub(super) fn parts(body: &Bytes, delimiter: &str) -> Result<Vec<Part>> {
    let line = &delimiter.as_bytes()[LINE_END.len()..];
    let start = memmem::find(body, line).ok_or_else(|| broken("has no parts"))?;
    let mut rest = &body[start + line.len()..];
    let mut parts = Vec::new();
    while !rest.starts_with(b"--") {
        let end = memmem::find(rest, delimiter.as_bytes()).ok_or_else(|| broken("is cut off"))?;
        parts.push(part(body, rest, end)?);
        if parts.len() > MOST_PARTS {
            return Err(broken("has too many parts"));
        }
        rest = &rest[end + delimiter.len()..];
    }
    Ok(parts)
}

/// The part of `body` that `text` starts with, and whose delimiter is at `end`.
fn part(body: &Bytes, text: &[u8], end: usize) -> Result<Part> {
    const BLANK_LINE: &[u8] = b"\r\n\r\n";

    // The blank line of a part with no content ends in the delimiter's own line end.
    let longest_head = (end + LINE_END.len()).min(LONGEST_HEAD);
    let head_len = memmem::find(&text[..longest_head], BLANK_LINE)
        .ok_or_else(|| broken("has a part with no headers"))?;
    let head = String::from_utf8_lossy(&text[..head_len]);

    let is_disposition = |line: &&str| {
        line.to_ascii_lowercase()
            .starts_with("content-disposition:")
    };
    let disposition = head.lines().find(is_disposition).unwrap_or_default();
    let name = parameter(disposition, "name").ok_or_else(|| broken("has a part with no name"))?;

    let start = (head_len + BLANK_LINE.len()).min(end);
    Ok(Part {
        name: name.into(),
        is_file: parameter(disposition, "filename").is_some(),
        content: body.slice_ref(&text[start..end]),
    })
}

fn broken(cause: &str) -> Error {
    Code::MalformedRequest.error(format!("the multipart body {cause}"))
}
