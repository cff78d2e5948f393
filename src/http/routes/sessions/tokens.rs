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

use crate::error::{Code, Result};
use crate::http::access::{Caller, Scope, Token};
use crate::http::openapi::form;
use crate::http::{AppState, request};
use crate::sessions::Address;
use crate::sessions::model::{Micros, NEVER, SECOND, Snapshot};
use crate::wire::input::field::Field;
use crate::wire::input::form::Form;
use crate::wire::input::scalars::{Keyword, Whole};

const DEFAULT_TTL_SECONDS: u64 = 24 * 3600;

const SCOPE: Field<Keyword<Scope>> = Field {
    name: "scope",
    kind: Keyword::new(Scope::ALL, Scope::name),
    doc: "`view` allows the session's GET routes, and naming it in `from`. `draw` also allows POST \
          of up to 4,096 cells. `edit` also allows any change of cells, PATCH (but not \
          `ttl_seconds`), step and rewind. `owner` allows all of its routes. Default `view`.",
};
const TTL_SECONDS: Field<Whole> = Field {
    name: "ttl_seconds",
    kind: Whole::between(1, u32::MAX as u64),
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
/// For a web page, which must not have the API key. It needs that key, or the owner's token,
/// which makes only lesser ones. A new key revokes all tokens.
#[utoipa::path(
    post,
    path = "/sessions/{id}/tokens",
    tag = "sessions",
    params(SessionId, TokenRequest),
    request_body = TokenRequest,
    responses((status = CREATED, description = "The token", body = IssuedToken)),
)]
pub(crate) async fn create_token(
    State(state): State<AppState>,
    caller: Caller,
    address: Address,
    request: Request,
) -> Result<impl IntoResponse> {
    let mut values = request::read(request, &TokenRequest::FORM, &caller.job(&state)).await?;
    let scope = values.take(&SCOPE).unwrap_or(Scope::View);
    let ttl_seconds = values.take(&TTL_SECONDS).unwrap_or(DEFAULT_TTL_SECONDS);
    let Some(key) = state.config.api_key() else {
        return Err(Code::InvalidRequest.error(
            "this server has no --api-key, so it is open to all and has no use for tokens",
        ));
    };

    if scope == Scope::Owner && !caller.is_operator() {
        return Err(Code::Forbidden.error("a token of the scope `owner` needs the API key"));
    }

    let Snapshot { session, now } = state.sessions.snapshot(&address).await?;
    let makers_expiry = caller.token().map_or(NEVER, |token| token.expires_at);
    let expires_at = makers_expiry.min(now + ttl_seconds as Micros * SECOND);
    let token = Token {
        scope,
        expires_at,
        uid: session.uid,
        id: session.id,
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
