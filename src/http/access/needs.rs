//! What each route asks of a caller who has no key. A route that is not listed needs the key.

use axum::http::Method;

use super::caller::Guest;
use super::token::Scope;
use crate::error::Result;

#[derive(Clone, Copy)]
pub(super) enum Need {
    Key,
    /// Nothing, if the server is public.
    Nothing,
    /// The same, or else a token of the session that its field `from` names.
    TokenIfPrivate,
    /// A token of the session in the path, of at least that scope.
    Token(Scope),
}

impl Need {
    /// `route` is the path as the router has it.
    pub(super) fn of(method: &Method, route: &str) -> Self {
        let method = if method == Method::HEAD {
            "GET"
        } else {
            method.as_str()
        };
        if let Some(action) = route.strip_prefix("/sessions/{id}") {
            return match (method, action) {
                ("GET", _) => Self::Token(Scope::View),
                ("POST", "/cells") => Self::Token(Scope::Draw),
                ("PATCH", "") | ("POST", "/step" | "/rewind") | ("PUT", "/cells") => {
                    Self::Token(Scope::Edit)
                }
                ("DELETE", "") | ("POST", "/tokens") => Self::Token(Scope::Owner),
                _ => Self::Key,
            };
        }
        match (method, route) {
            (_, "/step" | "/analyze") => Self::TokenIfPrivate,
            (_, "/step.png" | "/step.gif" | "/step.svg" | "/step.rle" | "/step.txt") => {
                Self::TokenIfPrivate
            }
            ("POST", "/batch" | "/census" | "/sessions") => Self::Nothing,
            ("GET", "/patterns" | "/patterns/{name}" | "/rules") => Self::Nothing,
            _ => Self::Key,
        }
    }

    pub(super) fn check(self, guest: &Guest, path: &str) -> Result<()> {
        let id = path.split('/').nth(2).unwrap_or_default();
        let is_met = match (self, &guest.token) {
            (Self::Nothing | Self::TokenIfPrivate, _) if guest.is_visitor() => true,
            // The handler compares it with `from`.
            (Self::TokenIfPrivate, Some(_)) => true,
            (Self::Token(scope), Some(token)) => *token.id == *id && token.scope >= scope,
            _ => false,
        };
        if is_met { Ok(()) } else { Err(guest.refusal()) }
    }
}
