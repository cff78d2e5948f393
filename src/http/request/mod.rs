//! Receiving a request, and handing its query and its body to [`crate::wire::input`].

mod body;
mod multipart;

use axum::body::Body;
use axum::extract::Request;
use life_engine::formats;

use crate::compute::{Effort, Job};
use crate::error::{Code, Result};
use crate::wire::input::body::Carriage;
use crate::wire::input::form::Form;
use crate::wire::input::rule::RULE_TEXT;
use crate::wire::input::unpack::unpack;
use crate::wire::input::values::Values;

/// A parameter that is ignored, for clients that must get round a cache.
const CACHE_BUSTER: &str = "_";
/// A parameter that is no field, since it has been dealt with before the route.
pub(super) const TOKEN: &str = "token";

pub(super) fn read_query(query: Option<&str>, form: &'static Form) -> Result<Values> {
    let mut values = Values::new(form);
    for (name, text) in form_urlencoded::parse(query.unwrap_or_default().as_bytes()) {
        if name != CACHE_BUSTER && name != TOKEN {
            values.read_text(&name, &text)?;
        }
    }
    Ok(values)
}

/// Reads the query and the body of `request` as `form` describes them.
pub(super) async fn read(request: Request, form: &'static Form, job: &Job) -> Result<Values> {
    let (head, body) = request.into_parts();
    let mut values = read_query(head.uri.query(), form)?;
    // A cache tells the answers to GETs apart by their URLs alone.
    let body = if head.method.is_safe() {
        Body::empty()
    } else {
        body
    };
    let body = body::receive(&head.headers, body, job).await?;

    let delimiter = multipart::delimiter(&head.headers, &body);
    let effort = if delimiter.is_some() || formats::is_packed(&body) {
        Effort::UNKNOWN
    } else {
        // A body may be gone through several times.
        Effort::bytes(4 * body.len() as u64)
    };
    job.run(effort, move |job| {
        match delimiter {
            Some(delimiter) => read_form(&mut values, multipart::parts(&body, &delimiter)?, job)?,
            None => values.read_body(&unpack(body, job)?, Carriage::MayStrip, job)?,
        }
        Ok(values)
    })
    .await
}

/// One file, which is read as a body is, and fields.
fn read_form(values: &mut Values, parts: Vec<multipart::Part>, job: &Job) -> Result<()> {
    // A browser also sends the inputs that were left empty.
    let filled = parts.into_iter().filter(|part| !part.content.is_empty());
    let (mut files, fields): (Vec<_>, Vec<_>) = filled.partition(is_the_file);
    if files.len() > 1 {
        let count = files.len();
        return Err(Code::InvalidRequest.error(format!("the form has {count} files; send one")));
    }

    values.note_body();
    for field in fields {
        let content = if field.is_file {
            unpack(field.content, job)?
        } else {
            field.content
        };
        values.read_part(&field.name, &content, job)?;
    }
    match files.pop() {
        Some(file) => values.read_body(&unpack(file.content, job)?, Carriage::Intact, job),
        None => Ok(()),
    }
}

/// A rule table is a field, even if it comes from a file.
fn is_the_file(part: &multipart::Part) -> bool {
    (part.is_file && part.name != RULE_TEXT.name) || part.name == "file" || part.name == "text"
}
