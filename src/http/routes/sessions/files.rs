//! `GET /sessions/{id}/board.png`, `.rle` and `.txt`.

use axum::extract::{Request, State};
use axum::http::HeaderMap;
use axum::http::header::ACCEPT;
use axum::response::{IntoResponse, Response};
use life_engine::World;
use uuid::Uuid;

use super::answer;
use super::fields::SessionId;
use crate::compute::{Effort, Job};
use crate::error::Result;
use crate::http::AppState;
use crate::http::format::Format;
use crate::http::openapi::Binary;
use crate::http::request::fields::{SCALE, WINDOW};
use crate::http::request::form::{Form, form};
use crate::http::request::values::Values;
use crate::http::response::board::{self, Presentation};
use crate::http::response::picture::Canvas;
use crate::http::response::{Answer, BYTES, Compression, Output, PNG, TEXT};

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
pub(crate) async fn board_png(
    State(state): State<AppState>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<Response> {
    let (request, _) = request.into_parts();
    let mut values = Values::from_query(request.uri.query(), &PictureQuery::FORM)?;
    let (window, scale) = (values.take(&WINDOW), values.take(&SCALE));
    let wants_bytes = request.headers.get(ACCEPT).is_some_and(|accept| accept == BYTES);
    download(if wants_bytes { BYTES } else { PNG }, id, &request.headers, &state, move |world, out, job| {
        Canvas::new(board::view(world, window).bounds(), scale, 1, job)?.write_png(world, out, job)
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
pub(crate) async fn board_rle(
    State(state): State<AppState>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<Response> {
    text_file(Format::Rle, id, request, &state).await
}

/// The world now, as rows of `.` and `O`
#[utoipa::path(
    get, path = "/sessions/{id}/board.txt", tag = "sessions", params(SessionId, FileQuery),
    responses(
        (status = OK, description = "The rows", body = String),
        (status = NOT_MODIFIED, description = "`If-None-Match` names the present board"),
    ),
)]
pub(crate) async fn board_txt(
    State(state): State<AppState>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<Response> {
    text_file(Format::Rows, id, request, &state).await
}

async fn text_file(format: Format, id: Uuid, request: Request, state: &AppState) -> Result<Response> {
    let (request, _) = request.into_parts();
    let window = Values::from_query(request.uri.query(), &FileQuery::FORM)?.take(&WINDOW);
    download(TEXT, id, &request.headers, state, move |world, out, job| {
        Presentation { format, window }.write_file(world, out, job)
    })
    .await
}

async fn download(
    content_type: &'static str,
    id: Uuid,
    headers: &HeaderMap,
    state: &AppState,
    write: impl FnOnce(&World, &mut Output, &Job) -> Result<()> + Send + 'static,
) -> Result<Response> {
    let snapshot = state.sessions.snapshot(id).await?;
    if let Some(not_modified) = answer::not_modified(headers, &snapshot) {
        return Ok(not_modified);
    }

    let job = Job::new(&state.compute);
    let session = state.sessions.session(snapshot, &job).await?;
    let validators = answer::validators(session.version());
    let answer = job.run(Effort::UNKNOWN, move |job| {
        let mut out = Output::new(job)?;
        write(&session.world, &mut out, job).map(|()| Answer::new(content_type, out))
    });
    let answer = Compression::negotiate(headers, &state.config).apply(answer.await?, &job).await;
    Ok((validators, answer).into_response())
}
