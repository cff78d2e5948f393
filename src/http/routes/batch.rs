//! `POST /batch`: many boards in, and what each becomes out.

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};

use crate::compute::Effort;
use crate::error::Result;
use crate::http::access::Caller;
use crate::http::openapi::form;
use crate::http::response::{Answer, Compression, accept, warning_header};
use crate::http::{AppState, openapi, request};
use crate::operations::batch::{self, BatchAnswer, Plan};
use crate::wire::media::Media;

form!(BatchRequest = batch::FORM);

/// Step many boards
///
/// Steps finite boards of one size under one rule. Each comes out as `POST /step` gives it.
///
/// Besides a JSON object, the body may be a bare JSON array, which is `boards`, or a `.npy` file of
/// (boards, height, width). The other fields then go in the query. A `.npy` answer is `uint8`, of
/// (boards, generations, height, width).
#[utoipa::path(
    post,
    path = "/batch",
    tag = "step",
    params(BatchRequest),
    request_body(content(
        (BatchRequest = "application/json"),
        (openapi::Binary = "application/octet-stream"),
    )),
    responses((
        status = OK,
        description = "The boards",
        content((BatchAnswer = "application/json"), (openapi::Binary = "application/x-npy")),
    )),
)]
pub(super) async fn batch(
    State(state): State<AppState>,
    caller: Caller,
    request: Request,
) -> Result<Response> {
    let wanted = accept::negotiate(request.headers())?;
    let compression = Compression::negotiate(request.headers(), &state.config);
    let job = caller.job(&state);
    let values = request::read(request, &BatchRequest::FORM, &job).await?;
    let plan = Plan::read(values, wanted, &job)?;

    let media = plan.media();
    let warnings = warning_header(plan.warnings());
    let bytes = job.run(Effort::UNKNOWN, |job| plan.run(job)).await?;
    let answer = Answer::new(accept::content_type(media), bytes);

    // Gzip would take many times as long as all the rest, and Python's clients ask for it unbidden.
    if media == Media::Npy {
        return Ok((warnings, answer).into_response());
    }
    Ok(compression.apply(answer, &job).await.into_response())
}
