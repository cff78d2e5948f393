//! Reading a whole request. The content decides what a body is, since `curl -d` sends JSON as a
//! form.

use axum::extract::Request;
use bytes::Bytes;
use life_engine::{Batch, formats};

use super::body;
use super::multipart::{self, Part};
use crate::compute::{Effort, Job};
use crate::error::{Code, Error, Result};
use crate::wire::input::boards::{self, Boards};
use crate::wire::input::cursor::Cursor;
use crate::wire::input::field::AnyField;
use crate::wire::input::form::Form;
use crate::wire::input::sources::{board, text};
use crate::wire::input::values::Values;

/// Reads the query and the body of `request` as `form` describes them.
pub(crate) async fn read(request: Request, form: &'static Form, job: &Job) -> Result<Values> {
    let (head, body) = request.into_parts();
    let mut values = Values::from_query(head.uri.query(), form)?;
    let body = body::receive(&head.headers, body, job).await?;
    let delimiter = multipart::delimiter(&head.headers)
        .filter(|line| body.trim_ascii_start().starts_with(&line.as_bytes()[2..]));
    let is_plain = delimiter.is_none() && !formats::is_packed(&body);
    job.run(
        if is_plain {
            Effort::bytes(4 * body.len() as u64)
        } else {
            Effort::UNKNOWN
        },
        move |job| {
            match delimiter {
                Some(delimiter) => {
                    read_form(&mut values, multipart::parts(&body, &delimiter)?, job)?
                }
                None => read_body(&mut values, &body::unpack(body, job)?, true, job)?,
            }
            Ok(values)
        },
    )
    .await
}

/// One file, which is read as a body is, and fields.
fn read_form(values: &mut Values, parts: Vec<Part>, job: &Job) -> Result<()> {
    // A browser also sends the inputs that were left empty.
    let filled = parts.into_iter().filter(|part| !part.content.is_empty());
    let (mut files, fields): (Vec<_>, Vec<_>) =
        filled.partition(|part| part.is_file || ["file", "text"].contains(&&*part.name));
    if files.len() > 1 {
        return Err(
            Code::InvalidRequest.error(format!("the form has {} files; send one", files.len()))
        );
    }
    for Part { name, content, .. } in fields {
        let field = values.form.find(&name)?;
        match field.fits_in_query() {
            true => values.set(
                field,
                field.read_query(&String::from_utf8_lossy(
                    &content[..content.len().min(1 << 16)],
                ))?,
                "twice",
            )?,
            false => Cursor::read_whole(&content, job, |cursor| values.read_field(field, cursor))?,
        }
    }
    values.has_body = true;
    files.pop().map_or(Ok(()), |file| {
        read_body(values, &body::unpack(file.content, job)?, false, job)
    })
}

/// `may_be_stripped` says that `curl -d` may have sent it.
fn read_body(values: &mut Values, body: &Bytes, may_be_stripped: bool, job: &Job) -> Result<()> {
    let (
        form,
        formats::Unwrapped {
            text: inner, rest, ..
        },
    ) = (values.form, formats::unwrap(body)?);
    let is_empty = matches!(body.trim_ascii(), b"" | b"null");
    values.has_body |= !is_empty;
    let start = body.trim_ascii_start();
    let starts_with = |prefix: &[u8]| {
        start
            .get(..prefix.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    let takes_boards = || form.find(boards::FIELD.name).is_ok();
    let as_file = |values: &mut Values| {
        values.set(&text::FIELD, Box::new(text::given(body.clone())), "twice")
    };
    match inner.trim_ascii_start() {
        _ if is_empty && (form.body_optional || !values.is_empty()) => Ok(()),
        _ if is_empty => Err(Code::MalformedRequest.error(format!(
            "the body is empty; send JSON such as {}",
            form.example
        ))),
        // C's arrays have a second brace, and no strings.
        [b'{', after @ ..]
            if !matches!(after.trim_ascii_start(), [b'{' | b'/', ..]) || after.contains(&b'"') =>
        {
            if !rest.is_empty() {
                values
                    .warnings
                    .push("what follows the code block was skipped".into());
            }
            Cursor::read_whole(&body.slice_ref(inner), job, |cursor| {
                values.read_object(cursor)
            })
        }
        [b'[', ..] if takes_boards() => Cursor::read_whole(&body.slice_ref(inner), job, |cursor| {
            values.read_field(&boards::FIELD, cursor)
        }),
        _ if formats::is_npy(body) && takes_boards() => {
            let batch = job.metered(|budget| Batch::from_npy(body, budget))?;
            values.set(
                &boards::FIELD,
                Box::new(Boards {
                    batch,
                    is_npy: true,
                }),
                "twice",
            )
        }
        _ if form.find(text::FIELD.name).is_err() => {
            let kinds = if takes_boards() {
                "a .npy file from `numpy.save`, or a JSON object"
            } else {
                "a JSON object"
            };
            Err(Code::MalformedRequest
                .error(format!("the body must be {kinds} such as {}", form.example)))
        }
        _ if starts_with(b"[") && !starts_with(b"[M2]") && !starts_with(b"[code]") => {
            match Cursor::read_whole(body, job, |cursor| board::FIELD.read_json(cursor)) {
                Err(error)
                    if error.code == Code::MalformedRequest && is_printed_array(body, job) =>
                {
                    as_file(values)
                }
                board => values.set(&board::FIELD, board?, "twice"),
            }
        }
        _ if may_be_stripped && formats::lacks_line_ends(body) => Err(lost_line_ends(inner)),
        _ => as_file(values),
    }
}

/// Whether what is not JSON is rather an array as numpy or Python has it, right or wrong.
fn is_printed_array(body: &[u8], job: &Job) -> bool {
    let start = &body[..body.len().min(200)];
    start.windows(3).any(|three| {
        matches!(
            three,
            [b'0'..=b'9' | b'.', b' ', b'0'..=b'9'] | b"..." | b"Tru" | b"Fal"
        )
    }) || job
        .metered(|budget| formats::read(body, None, budget))
        .is_ok()
}

fn lost_line_ends(line: &[u8]) -> Error {
    let is_pasted = !matches!(line, [b'#' | b'!' | b'[', ..]) && line.trim_ascii().contains(&b' ');
    Code::InvalidBoard.error(match is_pasted {
        true => "the body is one line, whose rows can't be told apart; put each on a line of its own, or send `rows`",
        false => "the body has no line ends, which its format needs; `curl -d` strips them from a file, so use `curl --data-binary @file`",
    })
}
