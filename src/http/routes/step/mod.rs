//! `/step`: a board in, the next boards out.

pub(super) mod files;
mod stream;

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};

use super::from::{self, FROM, FROM_GENERATION, Original};
use crate::error::Result;
use crate::http::access::Caller;
use crate::http::openapi::form;
use crate::http::response::{Answer, Caching, Compression, accept, warning_header};
use crate::http::{AppState, openapi, request};
use crate::operations::step::{self, Boards, Plan};
use crate::wire::format::Format;
use crate::wire::input::fields::{PLACEMENT, VIEWPORT};
use crate::wire::input::form::Form;
use crate::wire::input::look::LOOK;
use crate::wire::input::sources::SOURCES;
use crate::wire::media::Media;

form!(
    StepRequest = Form {
        fields: &[
            SOURCES,
            &[&FROM, &FROM_GENERATION],
            PLACEMENT,
            step::FIELDS,
            VIEWPORT,
            LOOK
        ],
        ..step::FORM
    }
);

/// Step a board
///
/// Returns the boards that follow the one sent. The same request always gives the same boards.
///
/// Besides a JSON object, the body may be a bare JSON array, which is `board`, or a pattern file
/// or a PNG, which is `text`, also as a form's upload. The other fields then go in the query. The
/// content decides, not `Content-Type`, and gzip is read.
///
/// `Accept` chooses the answer: JSON; NDJSON, a board a line as it is computed, where a failure
/// midway is a last line `{"error": problem}`; the last board as a file, CSV, PNG or SVG; or
/// the boards as a GIF animation or a numpy array of (boards, height, width).
#[utoipa::path(
    post,
    path = "/step",
    tag = "step",
    params(StepRequest),
    request_body(content(
        (StepRequest = "application/json"),
        (String = "text/plain", example = "bo$2bo$3o!"),
    )),
    responses((
        status = OK,
        description = "The boards",
        content(
            (Boards = "application/json"),
            (String = "application/x-ndjson"),
            (String = "text/plain"),
            (openapi::Binary = "image/png"),
            (openapi::Binary = "image/gif"),
            (openapi::Binary = "application/x-npy"),
            (String = "text/csv"),
            (String = "image/svg+xml"),
        ),
    )),
)]
pub(super) async fn step(State(state): State<AppState>, request: Request) -> Result<Response> {
    let media = accept::negotiate(request.headers())?;
    respond(request, media, None, &state).await
}

/// Step a board that a URL names
///
/// As `POST /step` with only a query. The answer may be cached, unless it uses `from`.
#[utoipa::path(
    get,
    path = "/step",
    tag = "step",
    params(StepRequest),
    responses(
        (status = OK, description = "The boards, or what `Accept` chooses", body = Boards),
        (status = NOT_MODIFIED, description = "`If-None-Match` names this answer"),
    ),
)]
pub(super) async fn get_step(state: State<AppState>, request: Request) -> Result<Response> {
    step(state, request).await
}

/// `format` is that of a pattern file, unless the request has its own.
async fn respond(
    request: Request,
    media: Media,
    format: Option<Format>,
    state: &AppState,
) -> Result<Response> {
    let caller = Caller::of(request.extensions());
    let compression = Compression::negotiate(request.headers(), &state.config);
    let mut caching = Caching::of(request.method(), request.headers());
    let job = caller.job(state);

    let mut values = request::read(request, &StepRequest::FORM, &job).await?;
    let original = Original::take(&mut values)?;
    let mut plan = Plan::read(values, media)?;
    if let Some(format) = format {
        plan.prefer(format);
    }
    plan.origin = from::origin(original, &mut plan.blueprint, &caller, &job, state).await?;
    if plan.origin.is_some() {
        caching = Caching::Forbidden;
    }
    if media == Media::Ndjson {
        return stream::respond(plan, job, state).await;
    }

    let written = job.run(plan.effort(), |job| plan.run(job)).await?;
    let warnings = warning_header(&written.warnings).filter(|_| media != Media::Json);
    let answer = Answer::new(accept::content_type(media), written.bytes);
    Ok((warnings, caching.respond(answer, compression, &job).await?).into_response())
}
