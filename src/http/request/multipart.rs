//! `multipart/form-data`. The body is already in memory, so its parts are slices of it.

use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use bytes::Bytes;
use memchr::memmem;

use crate::error::{Code, Result};

const LONGEST_HEAD: usize = 4096;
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

/// The line that parts a form, if the headers announce one.
pub(super) fn delimiter(headers: &HeaderMap) -> Option<String> {
    let kind = headers.get(CONTENT_TYPE)?.to_str().ok()?;
    let boundary = kind
        .get(..19)
        .filter(|start| start.eq_ignore_ascii_case("multipart/form-data"))
        .and(parameter(kind, "boundary"))?;
    Some(format!("\r\n--{boundary}"))
}

/// `body` starts with `delimiter`, but for the line end.
pub(super) fn parts(body: &Bytes, delimiter: &str) -> Result<Vec<Part>> {
    let broken = |cause: &str| Code::MalformedRequest.error(format!("the multipart body {cause}"));
    let (mut rest, mut parts) = (&body.trim_ascii_start()[delimiter.len() - 2..], Vec::new());
    while !rest.starts_with(b"--") {
        let end = memmem::find(rest, delimiter.as_bytes()).ok_or_else(|| broken("is cut off"))?;
        let head_len = memmem::find(&rest[..(end + 2).min(LONGEST_HEAD)], b"\r\n\r\n")
            .ok_or_else(|| broken("has a part with no headers"))?;
        let head = String::from_utf8_lossy(&rest[..head_len]);
        let disposition = head
            .lines()
            .find(|line| {
                line.to_ascii_lowercase()
                    .starts_with("content-disposition:")
            })
            .unwrap_or_default();
        let name = parameter(disposition, "name")
            .ok_or_else(|| broken("has a part with no name"))?
            .into();
        let content = body.slice_ref(&rest[(head_len + 4).min(end)..end]);
        parts.push(Part {
            name,
            is_file: parameter(disposition, "filename").is_some(),
            content,
        });
        if parts.len() > MOST_PARTS {
            return Err(broken("has too many parts"));
        }
        rest = &rest[end + delimiter.len()..];
    }
    Ok(parts)
}
