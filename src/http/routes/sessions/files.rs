//! `GET /sessions/{id}/board.png`, `.rle`, `.txt` and `.bin`. They choose their board as a read
//! does, and differ only in how they write it.

use axum::extract::{Request, State};
use axum::http::header::ACCEPT;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use life_engine::AnyWorld;

use super::etag;
use super::fields::SessionId;
use super::poll::{WHEN, with_session};
use crate::compute::{Effort, Job};
use crate::error::Result;
use crate::http::openapi::{Binary, form};
use crate::http::response::{Answer, BYTES, Compression, GENERATION, PNG, REVISION, TEXT};
use crate::http::{AppState, request};
use crate::sessions::model::Version;
use crate::sessions::{Address, Shown};
use crate::wire::format::Format;
use crate::wire::input::fields::VIEWPORT;
use crate::wire::input::form::Form;
use crate::wire::input::look::LOOK;
use crate::wire::input::values::Values;
use crate::wire::output::Output;
use crate::wire::output::board::Presentation;
use crate::wire::output::cells::{packed_bytes, write_packed_bytes};
use crate::wire::output::picture::Canvas;

form!(PictureQuery = Form::query(&[VIEWPORT, LOOK, WHEN]));
form!(FileQuery = Form::query(&[VIEWPORT, WHEN]));

/// The world now, as a picture
#[utoipa::path(
    get,
    path = "/sessions/{id}/board.png",
    tag = "sessions",
    params(SessionId, PictureQuery),
    responses(
        (status = OK, description = "The picture", body = Binary, content_type = "image/png"),
        (status = NOT_MODIFIED, description = "`If-None-Match` names the present board"),
    ),
)]
pub(crate) async fn board_png(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    let (request, _) = request.into_parts();
    let mut values = request::read_query(request.uri.query(), &PictureQuery::FORM)?;
    let viewport = values.take_viewport();
    let look = values.take_still_look()?;
    let wants_bytes = request
        .headers
        .get(ACCEPT)
        .is_some_and(|accept| accept == BYTES);
    let content_type = if wants_bytes { BYTES } else { PNG };

    let write = move |world: &AnyWorld, out: &mut Output, job: &Job| {
        Canvas::of(world, viewport, &look, job)?.write_png(world, out, job)
    };
    download(content_type, &address, values, &request, &state, write).await
}

/// The world now, as an RLE file
#[utoipa::path(
    get,
    path = "/sessions/{id}/board.rle",
    tag = "sessions",
    params(SessionId, FileQuery),
    responses(
        (status = OK, description = "A file that opens in Golly as the same world", body = String),
        (status = NOT_MODIFIED, description = "`If-None-Match` names the present board"),
    ),
)]
pub(crate) async fn board_rle(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    text_file(Format::Rle, &address, request, &state).await
}

/// The world now, as rows of `.` and `O`
#[utoipa::path(
    get,
    path = "/sessions/{id}/board.txt",
    tag = "sessions",
    params(SessionId, FileQuery),
    responses(
        (status = OK, description = "The rows", body = String),
        (status = NOT_MODIFIED, description = "`If-None-Match` names the present board"),
    ),
)]
pub(crate) async fn board_txt(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    text_file(Format::Rows, &address, request, &state).await
}

/// The world now, as bits
///
/// The bytes of `packed`: each row is padded to whole bytes, and has its leftmost cell in the top
/// bit. If the rule has more than two states, a cell is a byte.
#[utoipa::path(
    get,
    path = "/sessions/{id}/board.bin",
    tag = "sessions",
    params(SessionId, FileQuery),
    responses(
        (
            status = OK,
            description = "The rows",
            body = Binary,
            content_type = "application/octet-stream",
        ),
        (status = NOT_MODIFIED, description = "`If-None-Match` names the present board"),
    ),
)]
pub(crate) async fn board_bin(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    let (request, _) = request.into_parts();
    let mut values = request::read_query(request.uri.query(), &FileQuery::FORM)?;
    let viewport = values.take_viewport();
    let write = move |world: &AnyWorld, out: &mut Output, job: &Job| {
        let frame = viewport.frame(world.bounds());
        let states = world.rule().states();
        out.room_for(packed_bytes(frame.width, frame.height, states))?;
        viewport.look_at_grid(frame, world, job, |grid| {
            write_packed_bytes(grid, states, out, job)
        })
    };
    download(BYTES, &address, values, &request, &state, write).await
}

async fn text_file(
    format: Format,
    address: &Address,
    request: Request,
    state: &AppState,
) -> Result<Response> {
    let (request, _) = request.into_parts();
    let mut values = request::read_query(request.uri.query(), &FileQuery::FORM)?;
    let presentation = Presentation {
        format,
        viewport: values.take_viewport(),
    };
    download(
        TEXT,
        address,
        values,
        &request,
        state,
        move |world, out, job| presentation.write_file(world, out, job),
    )
    .await
}

async fn download(
    content_type: &'static str,
    address: &Address,
    mut values: Values,
    request: &Parts,
    state: &AppState,
    write: impl FnOnce(&AnyWorld, &mut Output, &Job) -> Result<()> + Send + 'static,
) -> Result<Response> {
    let answer = async |shown: Shown, job: Job| {
        let validators = etag::validators(shown.session(), shown.generation);
        let Version {
            revision,
            generation,
        } = shown.version();
        let version = [(REVISION, revision), (GENERATION, generation)];

        let encode = move |job: &Job| {
            let mut out = Output::new(job)?;
            write(&shown.world, &mut out, job)?;
            Ok(out.finish())
        };
        let file = Answer::new(content_type, job.run(Effort::UNKNOWN, encode).await?);
        let file = Compression::negotiate(&request.headers, &state.config)
            .apply(file, &job)
            .await;
        Ok((validators, version, file).into_response())
    };
    with_session(address, &mut values, request, state, answer).await
}
