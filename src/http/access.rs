//! Who may do what, when the server has an API key.

use axum::extract::{Request, State};
use axum::http::Method;
use axum::http::header::AUTHORIZATION;
use axum::middleware::Next;
use axum::response::Response;
use subtle::ConstantTimeEq;

use super::AppState;
use super::token::{Scope, Token};
use crate::error::{Code, Result};
use crate::sessions::token_expired;
use crate::wire::input::values::TOKEN;

/// Lets the key through, and a token for what it allows. A token is left among the request's
/// extensions.
pub(super) async fn require_key(
    State(state): State<AppState>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let key = state.config.api_key().unwrap_or_default();
    let header = request
        .headers()
        .get(AUTHORIZATION)
        .and_then(|value| value.as_bytes().split_at_checked(7));
    let bearer = header
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case(b"Bearer "))
        .map(|(_, given)| given.trim_ascii());
    // The key itself is never taken from a query, which ends up in logs and histories.
    if bearer.is_some_and(|given| given.ct_eq(key.as_bytes()).into()) {
        return Ok(next.run(request).await);
    }
    let mut query = form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
    let in_query = query
        .find(|(name, _)| name == TOKEN)
        .map(|(_, token)| token);
    let given = bearer.or(in_query.as_deref().map(str::as_bytes));
    let given = given.ok_or_else(|| {
        Code::Unauthorized
            .error("this server needs `Authorization: Bearer KEY`, or a session's token")
    })?;
    let token = Token::verify(given, key)
        .ok_or_else(|| Code::Unauthorized.error("the API key or the token is wrong"))?;
    if token.expires_at <= state.sessions.store.local_now() {
        return Err(token_expired());
    }
    if !allows(&token, request.method(), request.uri().path()) {
        let scope = token.scope.name();
        return Err(Code::Forbidden.error(format!(
            "the token allows only to {scope} its one session; this needs the API key"
        )));
    }
    request.extensions_mut().insert(token);
    Ok(next.run(request).await)
}

fn allows(token: &Token, method: &Method, path: &str) -> bool {
    let own = path
        .strip_prefix("/sessions/")
        .and_then(|rest| rest.strip_prefix(&*token.id));
    let Some(action) = own.filter(|action| action.is_empty() || action.starts_with('/')) else {
        return false;
    };
    match (method.as_str(), action) {
        ("GET" | "HEAD", _) => true,
        ("PATCH", "") | ("POST", "/step" | "/cells" | "/rewind") | ("PUT", "/cells") => {
            token.scope == Scope::Edit
        }
        _ => false,
    }
}
