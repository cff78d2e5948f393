//! `GET /patterns` and `GET /patterns/{name}`.

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, RawQuery, State};

use crate::compute::Effort;
use crate::error::Result;
use crate::http::AppState;
use crate::http::access::Caller;
use crate::http::openapi::form;
use crate::http::response::{Answer, JSON};
use crate::operations::patterns::{self, Pattern, Patterns, Plan};
use crate::wire::input::values::Values;

form!(PatternsQuery = patterns::FORM);

/// List the named patterns
///
/// First those that are built in, by family, and then those of `--patterns`, by name.
#[utoipa::path(
    get,
    path = "/patterns",
    tag = "patterns",
    params(PatternsQuery),
    responses((status = OK, description = "A page of them", body = Patterns)),
)]
pub(super) async fn list_patterns(
    State(state): State<AppState>,
    caller: Caller,
    RawQuery(query): RawQuery,
) -> Result<Answer> {
    let mut values = Values::new(&PatternsQuery::FORM);
    for (name, text) in form_urlencoded::parse(query.unwrap_or_default().as_bytes()) {
        // Programs that were written when the route had no fields may send anything.
        if PatternsQuery::FORM.find(&name).is_ok() {
            values.read_text(&name, &text)?;
        }
    }

    let plan = Plan::read(values);
    let job = caller.job(&state);
    let json = job.run(Effort::UNKNOWN, |job| plan.run(job)).await?;
    Ok(Answer::new(JSON, json))
}

/// Get a named pattern
#[utoipa::path(
    get,
    path = "/patterns/{name}",
    tag = "patterns",
    params(("name" = String, Path, example = "glider")),
    responses((status = OK, description = "The pattern", body = Pattern)),
)]
pub(super) async fn get_pattern(
    State(state): State<AppState>,
    caller: Caller,
    name: Result<Path<String>, PathRejection>,
) -> Result<Answer> {
    let name = name.map(|Path(name)| name).unwrap_or_default();
    let job = caller.job(&state);
    let json = job
        .run(Effort::UNKNOWN, move |job| patterns::describe(&name, job))
        .await?;
    Ok(Answer::new(JSON, json))
}
