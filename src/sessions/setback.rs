//! Work on a session takes several reads and no lock, so another change may get in between them.

use crate::error::Error;

/// The outcome of work that can be tried again from a fresh snapshot.
pub(super) type Attempt<T> = Result<T, Setback>;

pub(super) enum Setback {
    /// Another change was stored first. Nothing of this one was.
    Overtaken,
    Failed(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
