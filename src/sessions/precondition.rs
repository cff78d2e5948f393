//! What a client says must be true of a session for its change to apply.

use crate::error::{Code, Result};
use crate::sessions::store::Row;

pub(crate) struct Precondition {
    pub(crate) if_revision: Option<u64>,
    /// The revisions that `If-Match` names, each with its [`Row::etag_suffix`], unless it is absent
    /// or `*`.
    pub(crate) if_match: Option<Vec<(u64, String)>>,
}

impl Precondition {
    pub(super) fn is_none(&self) -> bool {
        self.if_revision.is_none() && self.if_match.is_none()
    }

    pub(super) fn check(&self, row: &Row) -> Result<()> {
        let revision = row.revision;
        if self
            .if_match
            .as_ref()
            .is_some_and(|named| !named.contains(&(revision, row.etag_suffix())))
        {
            let detail = format!(
                "the session is at revision {revision}, and no ETag in If-Match is of that revision"
            );
            return Err(Code::PreconditionFailed.error(detail));
        }
        match self.if_revision.filter(|&expected| expected != revision) {
            Some(expected) => Err(Code::Conflict.error(format!(
                "the session is at revision {revision}, not {expected}"
            ))),
            None => Ok(()),
        }
    }
}

impl Row {
    /// What keeps its ETags from those of an earlier session with the same id. One that was not
    /// chosen needs none.
    pub(crate) fn etag_suffix(&self) -> String {
        let is_chosen = *self
            .uid
            .hyphenated()
            .encode_lower(&mut uuid::Uuid::encode_buffer())
            != *self.id;
        if is_chosen {
            format!("-{}", self.uid.simple())
        } else {
            String::new()
        }
    }
}
