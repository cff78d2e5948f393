//! What a client says must be true of a session for its change to apply. That makes a retry safe.

use uuid::Uuid;

use super::model::Session;
use crate::error::{Code, Result};

pub(crate) struct Precondition {
    pub(crate) if_revision: Option<u64>,
    /// One of these must name the session as it is.
    pub(crate) if_match: Option<Vec<Tag>>,
}

/// One revision of one session, as an ETag names it.
#[derive(PartialEq)]
pub(crate) struct Tag {
    pub(crate) revision: u64,
    /// See [`Session::distinction`].
    pub(crate) distinction: Option<Uuid>,
}

impl Precondition {
    pub(super) fn at_revision(revision: u64) -> Self {
        Self {
            if_revision: Some(revision),
            if_match: None,
        }
    }

    pub(super) fn is_none(&self) -> bool {
        self.if_revision.is_none() && self.if_match.is_none()
    }

    pub(super) fn check(&self, session: &Session) -> Result<()> {
        let revision = session.revision;
        if let Some(tags) = &self.if_match
            && !tags.contains(&Tag {
                revision,
                distinction: session.distinction(),
            })
        {
            let detail = format!(
                "the session is at revision {revision}, and no ETag in If-Match is of that revision"
            );
            return Err(Code::PreconditionFailed.error(detail));
        }
        if let Some(expected) = self.if_revision
            && expected != revision
        {
            return Err(Code::Conflict.error(format!(
                "the session is at revision {revision}, not {expected}"
            )));
        }
        Ok(())
    }
}
