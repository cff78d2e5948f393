//! Which session a request means. An id may be used again, so a token or a watcher also names the
//! session's uid.

use std::sync::Arc;

use uuid::Uuid;

use super::model::{Micros, Session, Snapshot};
use crate::error::{Code, Error, Result};

#[derive(Clone)]
pub(crate) struct Address {
    pub(crate) id: Arc<str>,
    pub(crate) grant: Option<Grant>,
    /// The session that was there when a watcher came. A later one with the same id is another.
    pinned: Option<Uuid>,
}

/// The one session that a token opens, and until when.
#[derive(Clone, Copy)]
pub(crate) struct Grant {
    pub(crate) uid: Uuid,
    pub(crate) expires_at: Micros,
}

impl Address {
    pub(crate) fn new(id: impl Into<Arc<str>>) -> Self {
        Self {
            id: id.into(),
            grant: None,
            pinned: None,
        }
    }

    pub(crate) fn is_valid_id(id: &str) -> bool {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
        (1..=64).contains(&id.len()) && id.bytes().all(is_allowed)
    }

    pub(crate) fn pinned_to(&self, session: &Session) -> Self {
        Self {
            pinned: Some(session.uid),
            ..self.clone()
        }
    }

    /// Fails unless `snapshot`, which was found by its id, is the session that is meant.
    pub(super) fn check(&self, snapshot: &Snapshot) -> Result<()> {
        let uid = snapshot.session.uid;
        if self.pinned.is_some_and(|pinned| pinned != uid) {
            return Err(not_found());
        }

        let Some(grant) = self.grant else {
            return Ok(());
        };
        if grant.expires_at <= snapshot.now {
            return Err(token_expired());
        }
        if grant.uid != uid {
            return Err(Code::Forbidden.error("the token is for an earlier session with this id"));
        }
        Ok(())
    }
}

pub(crate) fn token_expired() -> Error {
    Code::Unauthorized.error("the token has expired")
}

pub(crate) fn not_found() -> Error {
    Code::NotFound.error(
        "there is no such session; it may have expired or been deleted, and GET \
         /sessions lists them",
    )
}
