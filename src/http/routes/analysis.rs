//! `/analyze` and `POST /census`: what boards are and become.

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};

use super::from::{self, FROM, FROM_GENERATION, Original};
use crate::compute::Effort;
use crate::error::Result;
use crate::http::access::Caller;
use crate::http::openapi::form;
use crate::http::response::{Answer, Caching, Compression, JSON};
use crate::http::{AppState, request};
use crate::operations::analyze::{self, Analysis};
use crate::operations::census::{self, Census};
use crate::wire::input::fields::{PLACEMENT, VIEWPORT};
use crate::wire::input::form::Form;
use crate::wire::input::sources::SOURCES;

form!(
    AnalyzeRequest = Form {
        fields: &[
            SOURCES,
            &[&FROM, &FROM_GENERATION],
            PLACEMENT,
            analyze::FIELDS,
            VIEWPORT
        ],
        ..analyze::FORM
    }
);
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
pub(super) async fn analyze(
    State(state): State<AppState>,
    caller: Caller,
    request: Request,
) -> Result<Response> {
    let compression = Compression::negotiate(request.headers(), &state.config);
    let mut caching = Caching::of(request.method(), request.headers());
    let job = caller.job(&state);

    let mut values = request::read(request, &AnalyzeRequest::FORM, &job).await?;
    let original = Original::take(&mut values)?;
    let mut plan = analyze::Plan::read(values)?;
    plan.origin = from::origin(original, &mut plan.blueprint, &caller, &job, &state).await?;
    if plan.origin.is_some() {
        caching = Caching::Forbidden;
    }

    let json = job.run(Effort::UNKNOWN, |job| plan.run(job)).await?;
    caching
        .respond(Answer::new(JSON, json), compression, &job)
        .await
}

/// Find the fate of a board that a URL names
///
/// As `POST /analyze` with only a query. The answer may be cached, unless it uses `from`.
#[utoipa::path(
    get,
    path = "/analyze",
    tag = "analysis",
    params(AnalyzeRequest),
    responses(
        (status = OK, description = "The fate, which may be `unknown`", body = Analysis),
        (status = NOT_MODIFIED, description = "`If-None-Match` names this answer"),
    ),
)]
pub(super) async fn get_analyze(
    state: State<AppState>,
    caller: Caller,
    request: Request,
) -> Result<Response> {
    analyze(state, caller, request).await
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
pub(super) async fn census(
    State(state): State<AppState>,
    caller: Caller,
    request: Request,
) -> Result<Response> {
    let compression = Compression::negotiate(request.headers(), &state.config);
    let job = caller.job(&state);
    let plan = census::Plan::read(request::read(request, &CensusRequest::FORM, &job).await?)?;

    let json = job.run(Effort::UNKNOWN, |job| plan.run(job)).await?;
    Ok(compression
        .apply(Answer::new(JSON, json), &job)
        .await
        .into_response())
}
