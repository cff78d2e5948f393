//! From a request's bytes to checked fields and a bit-packed board, with no tree in between.

pub(super) mod blueprint;
mod body;
mod cursor;
pub(super) mod fields;
pub(super) mod form;
pub(super) mod kinds;
pub(super) mod lists;
pub(super) mod loaded;
mod matrix;
mod object;
pub(super) mod source;

use axum::http::Request;
use bytes::Bytes;
use form::{Form, Values};
use life_engine::formats;

use crate::compute::{Effort, Job};
use crate::error::{Code, Result};

/// Reads the query and the body of `request` as `form` describes them.
pub(super) async fn read(request: Request<axum::body::Body>, form: &'static Form, job: &Job) -> Result<Values> {
    let (head, body) = request.into_parts();
    let values = Values::from_query(head.uri.query(), form)?;
    let body = body::receive(&head.headers, body, job).await?;
    let effort = if formats::is_packed(&body) { Effort::UNKNOWN } else { Effort::bytes(4 * body.len() as u64) };
    job.run(effort, move |job| parse(values, &body::unpack(body, job)?, job)).await
}

/// The content decides what a body is, since `curl -d` sends JSON as a form.
fn parse(mut values: Values, body: &Bytes, job: &Job) -> Result<Values> {
    let form = values.form();
    let text = body.trim_ascii_start();
    let starts_with = |prefix: &[u8]| text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    match text {
        [] if form.body_optional => {}
        [] => {
            return Err(Code::MalformedRequest.error(format!("the body is empty; send JSON such as {}", form.example)));
        }
        [b'{', ..] => object::read_object(body, &mut values, job)?,
        _ if !form.takes_board() => {
            return Err(
                Code::MalformedRequest.error(format!("the body must be a JSON object such as {}", form.example))
            );
        }
        [b'[', ..] if !starts_with(b"[M2]") && !starts_with(b"[code]") => {
            object::read_bare_board(body, &mut values, job)?
        }
        _ if formats::lacks_line_ends(body) => {
            return Err(Code::InvalidBoard.error(
                "the body is neither JSON nor complete RLE, and it has no line ends; `curl -d` strips them from a \
                 file, so use `curl --data-binary @file`",
            ));
        }
        _ => values.set_source(source::Source::Text(body.clone()))?,
    }
    Ok(values)
}
