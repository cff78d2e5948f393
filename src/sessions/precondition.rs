//! What a client says must be true of a session for its change to apply. That makes a retry safe.

use uuid::Uuid;

use super::model::Session;
use crate::error::{Code, Result};

#[derive(Default)]
pub(crate) struct Precondition {
    pub(crate) if_revision: Option<u64>,
    /// These must name the session as it is.
    pub(crate) if_match: Option<Tags>,
    /// These must not.
    pub(crate) if_none_match: Option<Tags>,
}

pub(crate) enum Tags {
    Any,
    OneOf(Vec<Tag>),
}

impl Tags {
    fn name(&self, session: &Session) -> bool {
        let own = Tag {
            revision: session.revision,
            distinction: session.distinction(),
        };
        match self {
            Self::Any => true,
            Self::OneOf(tags) => tags.contains(&own),
        }
    }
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
            ..Self::default()
        }
    }

    pub(super) fn is_none(&self) -> bool {
        let matches_any = matches!(self.if_match, None | Some(Tags::Any));
        self.if_revision.is_none() && matches_any && self.if_none_match.is_none()
    }

    pub(super) fn check(&self, session: &Session) -> Result<()> {
        let revision = session.revision;
        if let Some(tags) = &self.if_match
            && !tags.name(session)
        {
            let detail = format!(
                "the session is at revision {revision}, and no ETag in If-Match is of that revision"
            );
            return Err(Code::PreconditionFailed.error(detail));
        }
        if self
            .if_none_match
            .as_ref()
            .is_some_and(|tags| tags.name(session))
        {
            let detail =
                format!("the session is at revision {revision}, which If-None-Match rules out");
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
