//! Who may do what, when the server has an API key. The key opens everything, and a token some of
//! one session's routes.

use axum::extract::{Request, State};
use axum::http::Method;
use axum::http::header::AUTHORIZATION;
use axum::middleware::Next;
use axum::response::Response;
use subtle::ConstantTimeEq;

use super::AppState;
use super::request::TOKEN;
use super::token::{Scope, Token};
use crate::error::{Code, Result};
use crate::sessions::token_expired;

/// Lets the key through, and a token for what it allows. A token is left among the request's
/// extensions.
pub(super) async fn require_key(
    State(state): State<AppState>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let key = state.config.api_key().unwrap_or_default();
    let is_key = bearer(&request).is_some_and(|given| given.ct_eq(key.as_bytes()).into());
    if is_key {
        return Ok(next.run(request).await);
    }

    let token = token_of(&request, key)?;
    if token.expires_at <= state.sessions.local_now() {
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

/// What follows `Authorization: Bearer`.
fn bearer(request: &Request) -> Option<&[u8]> {
    const SCHEME: &[u8] = b"Bearer ";
    let header = request.headers().get(AUTHORIZATION)?.as_bytes();
    let (scheme, given) = header.split_at_checked(SCHEME.len())?;
    scheme
        .eq_ignore_ascii_case(SCHEME)
        .then(|| given.trim_ascii())
}

/// A token may also be in the query. The key never is, since a query ends up in logs and histories.
fn token_of(request: &Request, key: &str) -> Result<Token> {
    let query = request.uri().query().unwrap_or_default();
    let in_query = form_urlencoded::parse(query.as_bytes())
        .find(|(name, _)| name == TOKEN)
        .map(|(_, token)| token);

    let Some(given) = bearer(request).or(in_query.as_deref().map(str::as_bytes)) else {
        return Err(Code::Unauthorized
            .error("this server needs `Authorization: Bearer KEY`, or a session's token"));
    };
    Token::verify(given, key)
        .ok_or_else(|| Code::Unauthorized.error("the API key or the token is wrong"))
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
