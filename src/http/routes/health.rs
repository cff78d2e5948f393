//! `GET /healthz` and `GET /readyz`.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::error::{Code, Result};
use crate::http::AppState;
use crate::http::problem::Problem;

#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    #[schema(example = "ok")]
    status: &'static str,
}

/// Whether the process is alive
#[utoipa::path(
    get,
    path = "/healthz",
    tag = "operations",
    responses((status = OK, description = "It is", body = Health)),
)]
pub(super) async fn healthz() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// Whether the database can be reached
#[utoipa::path(
    get,
    path = "/readyz",
    tag = "operations",
    responses(
        (status = OK, description = "It can", body = Health),
        (
            status = SERVICE_UNAVAILABLE,
            description = "It can't",
            body = Problem,
            content_type = "application/problem+json",
            example = json!(
                Problem::new(Code::StoreUnavailable, "the database is down, full or locked".into())
            ),
        ),
    ),
)]
pub(super) async fn readyz(State(state): State<AppState>) -> Result<Json<Health>> {
    state.sessions.ping().await?;
    Ok(healthz().await)
}
