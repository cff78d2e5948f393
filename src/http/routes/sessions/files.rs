//! `GET /sessions/{id}/board.png`, `.rle` and `.txt`.

use axum::extract::{Request, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use life_engine::World;
use uuid::Uuid;

use super::{SessionId, session};
use crate::compute::{Effort, Job};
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
    let (request, _) = request.into_parts();
    let values = Values::from_query(request.uri.query(), &PictureQuery::FORM)?;
    let (window, scale) = (values.get(&WINDOW)?, values.get(&SCALE)?);
    download(PNG, id, &request.headers, &shared, move |world, sink, job| {
        Canvas::new(board::view(world, window).bounds(), scale, 1, job)?.write_png(world, sink, job)
    })
    .await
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
    text_file(Format::Rle, id, request, &shared).await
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
    text_file(Format::Rows, id, request, &shared).await
}

async fn text_file(format: Format, id: Uuid, request: Request, shared: &Shared) -> Result<Response> {
    let (request, _) = request.into_parts();
    let window = Values::from_query(request.uri.query(), &FileQuery::FORM)?.get(&WINDOW)?;
    download(TEXT, id, &request.headers, shared, move |world, sink, job| {
        Display { format, window }.write_file(world, sink, job)
    })
    .await
}

async fn download(
    content_type: &'static str,
    id: Uuid,
    headers: &HeaderMap,
    shared: &Shared,
    write: impl FnOnce(&World, &mut Sink, &Job) -> Result<()> + Send + 'static,
) -> Result<Response> {
    let head = shared.sessions.head(id).await?;
    if let Some(not_modified) = session::not_modified(headers, &head) {
        return Ok(not_modified);
    }

    let job = shared.compute.job();
    let frame = shared.sessions.frame(head, &job).await?;
    let validators = session::validators(frame.head.row.revision, frame.generation);
    let answer = job.run(Effort::UNKNOWN, move |job| {
        let mut sink = Sink::new(job);
        write(&frame.world, &mut sink, job).map(|()| Answer::new(content_type, sink))
    });
    let answer = Compression::negotiate(headers, &shared.config).apply(answer.await?, &job).await;
    Ok((validators, answer).into_response())
}
