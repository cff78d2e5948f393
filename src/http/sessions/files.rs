//! `GET /sessions/{id}/board.png`, `.rle` and `.txt`.

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use uuid::Uuid;

use super::{SessionId, session};
use crate::compute::Effort;
use crate::error::Result;
use crate::http::Shared;
use crate::http::openapi::{Binary, form};
use crate::http::request::fields::{SCALE, WINDOW};
use crate::http::request::form::{Form, Values};
use crate::http::response::board::{self, Display};
use crate::http::response::picture::Canvas;
use crate::http::response::{Answer, Compression, Format, PNG, Sink, TEXT};

form!(PictureQuery = Form::query(&[&[&WINDOW, &SCALE]]));
form!(FileQuery = Form::query(&[&[&WINDOW]]));

/// The world now, as a picture
#[utoipa::path(
    get, path = "/sessions/{id}/board.png", tag = "sessions", params(SessionId, PictureQuery),
    responses(
        (status = OK, description = "The picture", body = Binary, content_type = "image/png"),
        (status = NOT_MODIFIED, description = "`If-None-Match` names the present board"),
    ),
)]
pub(in crate::http) async fn board_png(
    State(shared): State<Shared>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<Response> {
    download(None, id, request, &shared).await
}

/// The world now, as an RLE file
#[utoipa::path(
    get, path = "/sessions/{id}/board.rle", tag = "sessions", params(SessionId, FileQuery),
    responses(
        (status = OK, description = "A file that opens in Golly as the same world", body = String),
        (status = NOT_MODIFIED, description = "`If-None-Match` names the present board"),
    ),
)]
pub(in crate::http) async fn board_rle(
    State(shared): State<Shared>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<Response> {
    download(Some(Format::Rle), id, request, &shared).await
}

/// The world now, as rows of `.` and `O`
#[utoipa::path(
    get, path = "/sessions/{id}/board.txt", tag = "sessions", params(SessionId, FileQuery),
    responses(
        (status = OK, description = "The rows", body = String),
        (status = NOT_MODIFIED, description = "`If-None-Match` names the present board"),
    ),
)]
pub(in crate::http) async fn board_txt(
    State(shared): State<Shared>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<Response> {
    download(Some(Format::Rows), id, request, &shared).await
}

/// With no format, a picture.
async fn download(format: Option<Format>, id: Uuid, request: Request, shared: &Shared) -> Result<Response> {
    let (request, _) = request.into_parts();
    let values =
        Values::from_query(request.uri.query(), if format.is_some() { &FileQuery::FORM } else { &PictureQuery::FORM })?;
    let (window, scale) = (values.get(&WINDOW)?, if format.is_some() { None } else { values.get(&SCALE)? });
    let head = shared.sessions.head(id).await?;
    if let Some(not_modified) = session::not_modified(&request.headers, &head) {
        return Ok(not_modified);
    }

    let job = shared.compute.job();
    let frame = shared.sessions.frame(head, &job).await?;
    let validators = session::validators(frame.head.row.revision, frame.generation);
    let answer = job.run(Effort::UNKNOWN, move |job| {
        let (world, mut sink) = (&frame.world, Sink::new(job));
        match format {
            Some(format) => Display { format, window }.write_file(world, &mut sink, job)?,
            None => {
                Canvas::new(board::view(world, window).bounds(), scale, 1, job)?.write_png(world, &mut sink, job)?
            }
        }
        Ok(Answer::new(if format.is_some() { TEXT } else { PNG }, sink))
    });
    let answer = Compression::negotiate(&request.headers, &shared.config).apply(answer.await?, &job).await;
    Ok((validators, answer).into_response())
}
