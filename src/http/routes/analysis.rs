//! `POST /analyze` and `POST /census`: what boards are and become.

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};

use crate::compute::{Effort, Job};
use crate::error::Result;
use crate::http::openapi::form;
use crate::http::response::{Answer, Compression, JSON};
use crate::http::{AppState, request};
use crate::operations::analyze::{self, Analysis};
use crate::operations::census::{self, Census};

form!(AnalyzeRequest = analyze::FORM);
form!(CensusRequest = census::FORM);

/// Find a board's fate
///
/// Tells whether a board repeats, dies, settles or grows, and when and into what. Only `grows` is
/// observed and not proved. The board is given as for `POST /step`, so a grid is `bounded` unless
/// `topology` is `plane`.
#[utoipa::path(
    post,
    path = "/analyze",
    tag = "analysis",
    params(AnalyzeRequest),
    request_body(content(
        (AnalyzeRequest = "application/json"),
        (String = "text/plain", example = "bo$2bo$3o!"),
    )),
    responses((status = OK, description = "The fate, which may be `unknown`", body = Analysis)),
)]
pub(super) async fn analyze(State(state): State<AppState>, request: Request) -> Result<Response> {
    let compression = Compression::negotiate(request.headers(), &state.config);
    let job = Job::new(&state.compute);
    let plan = analyze::Plan::read(request::read(request, &AnalyzeRequest::FORM, &job).await?)?;

    let json = job.run(Effort::UNKNOWN, |job| plan.run(job)).await?;
    Ok(compression
        .apply(Answer::new(JSON, json), &job)
        .await
        .into_response())
}

/// Search soups
///
/// Runs Catagolue's 16×16 soups on the plane until they settle, and counts the objects that they
/// leave. The answer does not depend on the number of threads.
#[utoipa::path(
    post,
    path = "/census",
    tag = "analysis",
    params(CensusRequest),
    request_body = CensusRequest,
    responses((status = OK, description = "The census", body = Census)),
)]
pub(super) async fn census(State(state): State<AppState>, request: Request) -> Result<Response> {
    let compression = Compression::negotiate(request.headers(), &state.config);
    let job = Job::new(&state.compute);
    let plan = census::Plan::read(request::read(request, &CensusRequest::FORM, &job).await?)?;

    let json = job.run(Effort::UNKNOWN, |job| plan.run(job)).await?;
    Ok(compression
        .apply(Answer::new(JSON, json), &job)
        .await
        .into_response())
}
