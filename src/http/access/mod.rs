//! Who may do what, when the server has an API key. The key opens everything, and a token some of
//! one session's routes. On a public server, anyone may use the routes that name no session.

mod caller;
mod forwarded;
mod needs;
mod token;

use std::sync::Arc;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{AUTHORIZATION, CONNECTION};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
pub(super) use caller::Caller;
use caller::Guest;
use needs::Need;
use subtle::ConstantTimeEq;
pub(super) use token::{Scope, Token};

use super::AppState;
use super::connection::Peer;
use super::request::TOKEN;
use crate::clients::Share;
use crate::error::{Code, Result};
use crate::sessions::token_expired;

/// Refuses a request, or leaves its [`Caller`] among its extensions.
pub(super) async fn guard(
    State(state): State<AppState>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let key = state.config.api_key().unwrap_or_default();
    let peer = request.extensions_mut().remove::<Arc<Peer>>();
    if bearer(&request).is_some_and(|given| given.ct_eq(key.as_bytes()).into()) {
        peer.inspect(|peer| peer.exempt());
        return Ok(next.run(request).await);
    }

    // The share comes first, so that it also limits guesses at the key.
    let share = state
        .clients
        .as_ref()
        .map(|clients| forwarded::share_of(peer.as_deref(), request.headers(), clients));
    if let Some(Err(refusal)) = share.as_deref().map(Share::check_connections) {
        return Ok(([(CONNECTION, "close")], refusal).into_response());
    }
    let _under_way = share.as_deref().map(Share::admit_request).transpose()?;

    let token = token_of(&request, key)?;
    if token
        .as_ref()
        .is_some_and(|token| token.expires_at <= state.sessions.local_now())
    {
        return Err(token_expired());
    }
    let guest = Guest { token, share };
    let route = request
        .extensions()
        .get::<MatchedPath>()
        .map_or("", MatchedPath::as_str);
    Need::of(request.method(), route).check(&guest, request.uri().path())?;

    request.extensions_mut().insert(Caller::guest(guest));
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
fn token_of(request: &Request, key: &str) -> Result<Option<Token>> {
    let query = request.uri().query().unwrap_or_default();
    let in_query = form_urlencoded::parse(query.as_bytes())
        .find(|(name, _)| name == TOKEN)
        .map(|(_, token)| token);

    let given = bearer(request).or(in_query.as_deref().map(str::as_bytes));
    let wrong = || Code::Unauthorized.error("the API key or the token is wrong");
    given
        .map(|given| Token::verify(given, key).ok_or_else(wrong))
        .transpose()
}
