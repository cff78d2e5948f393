//! Which session a request means.

use std::sync::Arc;

use uuid::Uuid;

use crate::error::{Code, Error, Result};
use crate::sessions::store::{Micros, NEVER, Row, Snapshot};

#[derive(Clone)]
pub(crate) struct Address {
    pub(crate) id: Arc<str>,
    /// The one session that a token opens, and until when.
    pub(crate) grant: Option<(Uuid, Micros)>,
    /// The session that was there when a watcher came. A later one with the same id is another.
    seen: Option<Uuid>,
}

impl Address {
    pub(crate) fn new(id: impl Into<Arc<str>>) -> Self {
        Self {
            id: id.into(),
            grant: None,
            seen: None,
        }
    }

    pub(crate) fn is_valid_id(id: &str) -> bool {
        (1..=64).contains(&id.len())
            && id
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    }

    pub(crate) fn pinned_to(&self, row: &Row) -> Self {
        Self {
            seen: Some(row.uid),
            ..self.clone()
        }
    }

    pub(super) fn check(&self, snapshot: &Snapshot) -> Result<()> {
        let (uid, (granted, until)) = (
            snapshot.row.uid,
            self.grant.unwrap_or((snapshot.row.uid, NEVER)),
        );
        match () {
            () if self.seen.is_some_and(|seen| seen != uid) => Err(not_found()),
            () if until <= snapshot.now => Err(token_expired()),
            () if granted != uid => {
                Err(Code::Forbidden.error("the token is for an earlier session with this id"))
            }
            () => Ok(()),
        }
    }
}

pub(crate) fn token_expired() -> Error {
    Code::Unauthorized.error("the token has expired")
}

pub(crate) fn not_found() -> Error {
    Code::NotFound.error("there is no such session; it may have expired or been deleted, and GET /sessions lists them")
}
