//! What every source's reader returns.

use crate::placement::Source;
use crate::wire::format::Format;

pub(crate) struct Given {
    pub(crate) source: Source,
    /// The format that would send the cells back as they came. That of a file depends on what it
    /// holds.
    pub(crate) format: Option<Format>,
    pub(crate) warning: Option<String>,
}

impl Given {
    pub(super) fn as_file(source: Source) -> Self {
        Self {
            source,
            format: None,
            warning: None,
        }
    }

    pub(super) fn new(source: Source, format: Format) -> Self {
        Self {
            source,
            format: Some(format),
            warning: None,
        }
    }
}
