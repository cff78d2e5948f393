//! `POST /batch`: many boards in, and what each becomes out.

mod answer;
mod generations;
mod plan;

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use plan::{BatchFormat, BatchRequest, Plan};

use crate::compute::{Effort, Job};
use crate::error::Result;
use crate::http::response::accept::Media;
use crate::http::response::{Compression, warning_header};
use crate::http::{AppState, openapi, request};

/// Step many boards
///
/// Steps finite boards of one size under one rule. Each comes out as `POST /step` gives it.
///
/// Besides a JSON object, the body may be a bare JSON array, which is `boards`, or a `.npy` file of
/// (boards, height, width). The other fields then go in the query. A `.npy` answer is `uint8`, of
/// (boards, generations, height, width).
#[utoipa::path(
    post, path = "/batch", tag = "step", params(BatchRequest),
    request_body(content((BatchRequest = "application/json"), (openapi::Binary = "application/octet-stream"))),
    responses((status = OK, description = "The boards", content(
        (answer::BatchAnswer = "application/json"),
        (openapi::Binary = "application/x-npy"),
    ))),
)]
pub(super) async fn batch(State(state): State<AppState>, request: Request) -> Result<Response> {
    let wants_npy = Media::negotiate(request.headers()) == Media::Npy;
    let compression = Compression::negotiate(request.headers(), &state.config);
    let job = Job::new(&state.compute);
    let mut values = request::read(request, &BatchRequest::FORM, &job).await?;
    let (warnings, plan) = (values.take_warnings(), Plan::read(values, wants_npy, &job)?);
    let (is_npy, header) = (plan.format == BatchFormat::Npy, warning_header(&warnings));
    let answer = job
        .run(Effort::UNKNOWN, move |job| {
            answer::write(plan, warnings, job)
        })
        .await?;
    // Gzip would take many times as long as all the rest, and Python's clients ask for it unbidden.
    Ok(if is_npy {
        (header, answer).into_response()
    } else {
        compression.apply(answer, &job).await.into_response()
    })
}
