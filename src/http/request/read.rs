//! Reading a whole request. The content decides what a body is, since `curl -d` sends JSON as a form.

use axum::extract::Request;
use bytes::Bytes;
use life_engine::formats;

use super::body;
use super::cursor::Cursor;
use super::form::Form;
use super::sources::{board, text};
use super::values::Values;
use crate::compute::{Effort, Job};
use crate::error::{Code, Result};

/// Reads the query and the body of `request` as `form` describes them.
pub(crate) async fn read(request: Request, form: &'static Form, job: &Job) -> Result<Values> {
    let (head, body) = request.into_parts();
    let mut values = Values::from_query(head.uri.query(), form)?;
    let body = body::receive(&head.headers, body, job).await?;
    let effort = if formats::is_packed(&body) { Effort::UNKNOWN } else { Effort::bytes(4 * body.len() as u64) };
    job.run(effort, move |job| parse(&mut values, &body::unpack(body, job)?, job).map(|()| values)).await
}

fn parse(values: &mut Values, body: &Bytes, job: &Job) -> Result<()> {
    let (form, start) = (values.form, body.trim_ascii_start());
    let starts_with = |prefix: &[u8]| start.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    match start {
        _ if form.body_optional && matches!(start.trim_ascii_end(), b"" | b"null") => Ok(()),
        [] => Err(Code::MalformedRequest.error(format!("the body is empty; send JSON such as {}", form.example))),
        [b'{', ..] => Cursor::read_whole(body, job, |cursor| values.read_object(cursor)),
        _ if form.find(text::FIELD.name).is_err() => {
            Err(Code::MalformedRequest.error(format!("the body must be a JSON object such as {}", form.example)))
        }
        [b'[', ..] if !starts_with(b"[M2]") && !starts_with(b"[code]") => {
            Cursor::read_whole(body, job, |cursor| values.read_field(&board::FIELD, cursor))
        }
        _ if formats::lacks_line_ends(body) => Err(Code::InvalidBoard.error(
            "the body is neither JSON nor complete RLE, and it has no line ends; `curl -d` strips them from a file, \
             so use `curl --data-binary @file`",
        )),
        _ => values.set(&text::FIELD, Box::new(text::given(body.clone())), "twice"),
    }
}
