//! `POST /step`: a board in, the next boards out.

mod stream;

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};

use crate::compute::Job;
use crate::error::Result;
use crate::http::openapi::form;
use crate::http::response::{Answer, Compression, accept, warning_header};
use crate::http::{AppState, openapi, request};
use crate::operations::step::{self, Boards, Plan};
use crate::wire::media::Media;

form!(StepRequest = step::FORM);

/// Step a board
///
/// Returns the boards that follow the one sent. The same request always gives the same boards.
///
/// Besides a JSON object, the body may be a bare JSON array, which is `board`, or a pattern file,
/// which is `text`, also as a form's upload. The other fields then go in the query. The content
/// decides, not `Content-Type`, and gzip is read.
///
/// `Accept` chooses the answer: JSON; NDJSON, a board a line as it is computed, where a failure
/// midway is a last line `{"error": problem}`; the last board as a file, CSV or a PNG picture; or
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
        ),
    )),
)]
pub(super) async fn step(State(state): State<AppState>, request: Request) -> Result<Response> {
    let media = accept::negotiate(request.headers())?;
    let compression = Compression::negotiate(request.headers(), &state.config);
    let job = Job::new(&state.compute);
    let plan = Plan::read(
        request::read(request, &StepRequest::FORM, &job).await?,
        media,
    )?;
    if media == Media::Ndjson {
        return stream::respond(plan, job, &state).await;
    }

    let written = job.run(plan.effort(), |job| plan.run(job)).await?;
    let answer = Answer::new(accept::content_type(media), written.bytes);
    let answer = compression.apply(answer, &job).await;
    let warnings = warning_header(&written.warnings).filter(|_| media != Media::Json);
    Ok((warnings, answer).into_response())
}
