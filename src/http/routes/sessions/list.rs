//! `GET /sessions`, a page at a time. The cursor is the uid of the last session listed.

use axum::Json;
use axum::extract::{RawQuery, State};
use serde::Serialize;
use utoipa::ToSchema;

use super::answer::Summary;
use crate::error::{Code, Result};
use crate::http::openapi::form;
use crate::http::{AppState, request};
use crate::sessions::model::Order;
use crate::wire::input::field::Field;
use crate::wire::input::form::Form;
use crate::wire::input::scalars::{Keyword, Text, Whole};

const DEFAULT_LIMIT: u64 = 100;

const LIMIT: Field<Whole> = Field {
    name: "limit",
    kind: Whole::between(1, 1000),
    doc: "The most to list. Default 100.",
};
const CURSOR: Field<Text> = Field {
    name: "cursor",
    kind: Text(200),
    doc: "The `next` of the page before.",
};
const ORDER: Field<Keyword<(&str, Order)>> = Field {
    name: "order",
    kind: Keyword::new(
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
    get,
    path = "/sessions",
    tag = "sessions",
    params(ListQuery),
    responses((status = OK, description = "A page of sessions", body = SessionPage)),
)]
pub(crate) async fn list_sessions(
    State(state): State<AppState>,
    RawQuery(query): RawQuery,
) -> Result<Json<SessionPage>> {
    let mut values = request::read_query(query.as_deref(), &ListQuery::FORM)?;
    let order = values
        .take(&ORDER)
        .map_or(Order::OldestFirst, |(_, order)| order);
    let limit = values.take(&LIMIT).unwrap_or(DEFAULT_LIMIT);
    let after = match values.take(&CURSOR).as_deref() {
        None | Some("") => None,
        Some(cursor) => Some(cursor.parse().map_err(|_| {
            Code::InvalidRequest.error("`cursor` must be the `next` of an earlier page")
        })?),
    };

    let page = state.sessions.list(order, after, limit).await?;
    let mut sessions = Vec::new();
    for snapshot in page.sessions {
        match snapshot {
            Ok(snapshot) => {
                sessions.push(Summary::at(&snapshot.session, snapshot.shown_generation()))
            }
            // A damaged session is left out.
            Err(cause) => tracing::error!(%cause),
        }
    }
    Ok(Json(SessionPage {
        sessions,
        next: page.next.map(|uid| uid.to_string()),
    }))
}
