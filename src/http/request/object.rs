//! A JSON body: each field goes to the reader that its name calls for.

use std::borrow::Cow;

use bytes::Bytes;
use serde::de::IgnoredAny;

use super::cursor::{Cursor, syntax_error};
use super::form::Values;
use super::kinds::Raw;
use super::source::{Soup, Source};
use super::{lists, matrix};
use crate::compute::Job;
use crate::error::{Code, Result, excerpt};

/// No plain field needs more, and the cap keeps a huge one from being copied.
const LONGEST_FIELD: usize = 4096;

pub(super) fn read_object(body: &Bytes, values: &mut Values, job: &Job) -> Result<()> {
    read_whole(body, job, |cursor| {
        cursor.expect(b'{')?;
        let mut seen = Vec::new();
        cursor.items(b'}', |cursor, _| {
            let name = values.form().known_name(&cursor.string()?)?;
            if seen.contains(&name) {
                return Err(Code::InvalidRequest.error(format!("`{name}` appears twice in the body; give it once")));
            }
            seen.push(name);
            cursor.expect(b':')?;
            read_field(name, cursor, body, values)
        })
    })
}

pub(super) fn read_bare_board(body: &Bytes, values: &mut Values, job: &Job) -> Result<()> {
    read_whole(body, job, |cursor| read_field("board", cursor, body, values))
}

/// Broken JSON is the error to report, whatever else went wrong before it was reached.
fn read_whole(body: &[u8], job: &Job, read: impl FnOnce(&mut Cursor<'_>) -> Result<()>) -> Result<()> {
    let mut cursor = Cursor::new(body, job);
    let outcome = read(&mut cursor).and_then(|()| cursor.peek().map_or(Ok(()), |_| Err(syntax_error())));
    outcome.map_err(|error| match error.code {
        Code::Busy | Code::TimeLimit => error,
        _ => match serde_json::from_slice::<IgnoredAny>(body) {
            Err(cause) => Code::MalformedRequest.error(format!("the body is not valid JSON: {cause}")),
            Ok(_) if error.code == Code::MalformedRequest => {
                error.code.error("a string in the body is not valid Unicode")
            }
            Ok(_) => error,
        },
    })
}

fn read_field(name: &'static str, cursor: &mut Cursor<'_>, body: &Bytes, values: &mut Values) -> Result<()> {
    if cursor.peek() == Some(b'n') {
        return cursor.raw().map(drop);
    }
    let source = match name {
        "board" => matrix::read(cursor).map(Source::Matrix),
        "rows" => lists::rows(cursor).map(Source::Rows),
        "points" => lists::points(cursor).map(Source::Points),
        "packed" => long_string(cursor, body).map(Source::Packed),
        "text" => long_string(cursor, body).map(Source::Text),
        "random" => Soup::read(cursor).map(Source::Random),
        "alive" | "dead" => {
            values.set_list(name, lists::points(cursor).map_err(|error| error.in_field(name))?);
            return Ok(());
        }
        _ => return values.set(name, plain(cursor).map_err(|error| error.in_field(name))?),
    };
    values.set_source(source.map_err(|error| error.in_field(name))?)
}

pub(super) fn plain(cursor: &mut Cursor<'_>) -> Result<Raw> {
    match cursor.raw()? {
        text if text.len() > LONGEST_FIELD => Err(Code::InvalidRequest.error(format!("{} is too long", excerpt(text)))),
        text => Ok(Raw::Json(text.into())),
    }
}

/// A string that shares the body's memory, unless it has escapes.
fn long_string(cursor: &mut Cursor<'_>, body: &Bytes) -> Result<Bytes> {
    if cursor.peek() != Some(b'"') {
        return Err(Code::InvalidBoard.error(format!("expected a string, found {}", excerpt(cursor.raw()?))));
    }
    // Unescaping takes a scratch copy and the copy that is kept.
    let mut reservation = cursor.job.reservation();
    if cursor.rest.contains(&b'\\') {
        reservation.grow_to(2 * cursor.rest.len() as u64)?;
    }
    Ok(match cursor.string()? {
        Cow::Borrowed(text) => body.slice_ref(text.as_bytes()),
        Cow::Owned(text) => reservation.cover(text.into_bytes()),
    })
}
