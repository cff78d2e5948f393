//! Who has sent a request, for the handlers whose fields need more than their route does.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::Extensions;
use axum::http::request::Parts;

use super::token::Token;
use crate::clients::Share;
use crate::compute::Job;
use crate::error::{Code, Error, Result};
use crate::http::AppState;
use crate::sessions::{Address, Grant};

/// By default the operator, who has the key or whose server has none.
#[derive(Clone, Default)]
pub(crate) struct Caller(Option<Arc<Guest>>);

/// A caller without the key.
pub(super) struct Guest {
    pub(super) token: Option<Token>,
    /// Everyone has one on a public server, and nobody on another.
    pub(super) share: Option<Arc<Share>>,
}

impl Guest {
    pub(super) fn is_visitor(&self) -> bool {
        self.share.is_some()
    }

    /// It says nothing of whether a session exists.
    pub(super) fn refusal(&self) -> Error {
        match &self.token {
            None => Code::Unauthorized.error("this needs `Authorization: Bearer KEY`, or a session's token"),
            Some(token) => Code::Forbidden.error(format!(
                "the token has the scope `{}` of its one session; this needs another token, or the API key",
                token.scope.name()
            )),
        }
    }
}

impl Caller {
    pub(super) fn guest(guest: Guest) -> Self {
        Self(Some(Arc::new(guest)))
    }

    pub(in crate::http) fn of(extensions: &Extensions) -> Self {
        extensions.get().cloned().unwrap_or_default()
    }

    pub(in crate::http) fn is_operator(&self) -> bool {
        self.0.is_none()
    }

    pub(in crate::http) fn token(&self) -> Option<&Token> {
        self.0.as_ref()?.token.as_ref()
    }

    pub(in crate::http) fn share(&self) -> Option<&Arc<Share>> {
        self.0.as_ref()?.share.as_ref()
    }

    /// A job that is paid for from this caller's share.
    pub(in crate::http) fn job(&self, state: &AppState) -> Job {
        Job::within(&state.compute, self.share().cloned())
    }

    /// The session called `id`, if the caller may see it. This is the only way from a request to a
    /// session.
    pub(in crate::http) fn address_of(&self, id: &str) -> Result<Address> {
        let mut address = Address::new(id);
        if let Some(guest) = &self.0 {
            let token = guest.token.as_ref().filter(|token| *token.id == *id);
            let Token {
                uid, expires_at, ..
            } = *token.ok_or_else(|| guest.refusal())?;
            address.grant = Some(Grant { uid, expires_at });
        }
        Ok(address)
    }

    /// Fails unless the caller may compute with boards of its own.
    pub(in crate::http) fn check_own_boards(&self) -> Result<()> {
        match &self.0 {
            Some(guest) if !guest.is_visitor() => Err(guest.refusal()),
            _ => Ok(()),
        }
    }
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(&parts.extensions))
    }
}
