//! `GET /sessions`.

use axum::Json;
use axum::extract::{RawQuery, State};
use serde::Serialize;
use utoipa::ToSchema;

use super::answer::Summary;
use crate::error::{Code, Result};
use crate::http::AppState;
use crate::sessions::store::Order;
use crate::wire::input::field::Field;
use crate::wire::input::form::{Form, form};
use crate::wire::input::scalars::{Keyword, Text, Whole};
use crate::wire::input::values::Values;

const DEFAULT_LIMIT: u64 = 100;

const LIMIT: Field<Whole> = Field {
    name: "limit",
    kind: Whole(1, 1000),
    doc: "The most to list. Default 100.",
};
const CURSOR: Field<Text> = Field {
    name: "cursor",
    kind: Text(200),
    doc: "The `next` of the page before.",
};
const ORDER: Field<Keyword<(&str, Order)>> = Field {
    name: "order",
    kind: Keyword(
        &[
            ("oldest", Order::OldestFirst),
            ("newest", Order::NewestFirst),
        ],
        |(name, _)| name,
    ),
    doc: "Which come first. Default `oldest`. Give the same with each page.",
};

form!(ListQuery = Form::query(&[&[&LIMIT, &CURSOR, &ORDER]]));

#[derive(Serialize, ToSchema)]
pub(crate) struct SessionPage {
    sessions: Vec<Summary>,
    /// The `cursor` of the next page; null on the last.
    #[schema(required)]
    next: Option<String>,
}

/// List sessions
///
/// Ids and settings. Listing steps no world and keeps none from expiring.
#[utoipa::path(
    get, path = "/sessions", tag = "sessions", params(ListQuery),
    responses((status = OK, description = "A page of sessions", body = SessionPage)),
)]
pub(crate) async fn list_sessions(
    State(state): State<AppState>,
    RawQuery(query): RawQuery,
) -> Result<Json<SessionPage>> {
    let mut values = Values::from_query(query.as_deref(), &ListQuery::FORM)?;
    let after = values
        .take(&CURSOR)
        .filter(|cursor| !cursor.is_empty())
        .map(|cursor| cursor.parse())
        .transpose();
    let after = after.map_err(|_| {
        Code::InvalidRequest.error("`cursor` must be the `next` of an earlier page")
    })?;
    let order = values
        .take(&ORDER)
        .map_or(Order::OldestFirst, |(_, order)| order);
    let (rows, next) = state
        .sessions
        .store
        .page(order, after, values.take(&LIMIT).unwrap_or(DEFAULT_LIMIT))
        .await?;
    // A damaged row is logged and left out.
    let sound = rows
        .into_iter()
        .filter_map(|snapshot| snapshot.inspect_err(|cause| tracing::error!(%cause)).ok());
    let sessions = sound
        .map(|snapshot| Summary::at(&snapshot.row, snapshot.shown()))
        .collect();
    Ok(Json(SessionPage {
        sessions,
        next: next.map(|uid| uid.to_string()),
    }))
}
