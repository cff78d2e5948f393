//! `POST /sessions/{id}/tokens`.

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;

use super::answer::timestamp;
use super::fields::SessionId;
use crate::compute::Job;
use crate::error::{Code, Result};
use crate::http::token::{Scope, Token};
use crate::http::{AppState, request};
use crate::sessions::Address;
use crate::sessions::store::{Micros, SECOND, Snapshot};
use crate::wire::input::field::Field;
use crate::wire::input::form::{Form, form};
use crate::wire::input::scalars::{Keyword, Whole};

const SCOPE: Field<Keyword<Scope>> = Field {
    name: "scope",
    kind: Keyword(Scope::ALL, Scope::name),
    doc: "`view` allows the session's GET routes. `edit` also allows PATCH (but not \
          `ttl_seconds`), step, cells and rewind. Default `view`.",
};
const TTL_SECONDS: Field<Whole> = Field {
    name: "ttl_seconds",
    kind: Whole(1, u32::MAX as u64),
    doc: "Default a day.",
};

form!(
    TokenRequest = Form {
        fields: &[&[&SCOPE, &TTL_SECONDS]],
        example: r#"{"scope":"view"}"#,
        body_optional: true
    }
);

#[derive(Serialize, ToSchema)]
struct IssuedToken {
    /// To be sent as `Authorization: Bearer TOKEN`, or as `?token=TOKEN`.
    token: String,
    #[schema(format = DateTime)]
    expires_at: String,
}

/// Make a token for one session
///
/// For a web page, which must not have the API key. It needs that key; a new key revokes all
/// tokens.
#[utoipa::path(
    post, path = "/sessions/{id}/tokens", tag = "sessions", params(SessionId, TokenRequest), request_body = TokenRequest,
    responses((status = CREATED, description = "The token", body = IssuedToken)),
)]
pub(crate) async fn create_token(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<impl IntoResponse> {
    let mut values = request::read(request, &TokenRequest::FORM, &Job::new(&state.compute)).await?;
    let no_key = || {
        Code::InvalidRequest
            .error("this server has no --api-key, so it is open to all and has no use for tokens")
    };
    let (key, Snapshot { row, now }) = (
        state.config.api_key().ok_or_else(no_key)?,
        state.sessions.snapshot(&address).await?,
    );
    let expires_at = now + values.take(&TTL_SECONDS).unwrap_or(86_400) as Micros * SECOND;
    let token = Token {
        scope: values.take(&SCOPE).unwrap_or(Scope::View),
        expires_at,
        uid: row.uid,
        id: row.id,
    };
    let issued = IssuedToken {
        token: token.sign(key),
        expires_at: timestamp(expires_at),
    };
    Ok((
        StatusCode::CREATED,
        [(CACHE_CONTROL, "no-store")],
        Json(issued),
    ))
}
