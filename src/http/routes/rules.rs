//! `GET /rules`.

use axum::extract::{RawQuery, State};

use crate::compute::Effort;
use crate::error::Result;
use crate::http::access::Caller;
use crate::http::response::{Answer, JSON};
use crate::http::{AppState, request};
use crate::operations::rules::{self, Rules};
use crate::wire::input::form::Form;

const NO_FIELDS: Form = Form::query(&[]);

/// List the named rules
///
/// First those that are built in, and then the tables of `--rules`.
#[utoipa::path(
    get,
    path = "/rules",
    tag = "patterns",
    responses((status = OK, description = "All of them", body = Rules)),
)]
pub(super) async fn list_rules(
    State(state): State<AppState>,
    caller: Caller,
    RawQuery(query): RawQuery,
) -> Result<Answer> {
    request::read_query(query.as_deref(), &NO_FIELDS)?;
    let json = caller.job(&state).run(Effort::UNKNOWN, rules::list).await?;
    Ok(Answer::new(JSON, json))
}
