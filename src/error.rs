//! The error of every request, and that of starting. Only `http` knows which status each code has.

use std::fmt;

use life_engine::ErrorKind;
use serde::Serialize;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a server could not start, in words for its operator.
pub type StartError = Box<dyn std::error::Error + Send + Sync>;

/// The stable name of a kind of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    MalformedRequest,
    Unauthorized,
    Forbidden,
    ForbiddenOrigin,
    NotFound,
    MethodNotAllowed,
    Conflict,
    PreconditionFailed,
    BodyTooLarge,
    #[serde(rename = "unsupported")]
    UnsupportedEncoding,
    InvalidRequest,
    InvalidBoard,
    InvalidRule,
    Unsupported,
    LimitExceeded,
    TimeLimit,
    Internal,
    Busy,
    StoreUnavailable,
}

impl Code {
    /// `detail` says what is wrong, where, and what would work. That of an internal error is only
    /// logged.
    pub(crate) fn error(self, detail: impl Into<String>) -> Error {
        Error {
            code: self,
            detail: detail.into(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Error {
    pub(crate) code: Code,
    pub(crate) detail: String,
}

impl Error {
    /// Names the field that the error is about.
    pub(crate) fn in_field(self, field: &str) -> Self {
        self.code.error(format!("`{field}`: {}", self.detail))
    }

    /// Whether the same request may well succeed in a moment.
    pub(crate) fn is_transient(&self) -> bool {
        matches!(self.code, Code::Busy | Code::StoreUnavailable)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Error {}

/// Our own error, if `cause` only carries it back from a budget or a writer that refused.
fn carried(cause: &(dyn std::error::Error + 'static)) -> Option<Error> {
    match cause.downcast_ref::<std::io::Error>() {
        Some(io) => carried(io.get_ref()?),
        None => cause
            .downcast_ref()
            .cloned()
            .or_else(|| carried(cause.source()?)),
    }
}

impl From<life_engine::Error> for Error {
    fn from(error: life_engine::Error) -> Self {
        let code = match error.kind() {
            ErrorKind::InvalidRule => Code::InvalidRule,
            ErrorKind::InvalidPattern => Code::InvalidBoard,
            ErrorKind::InvalidEncoding => Code::MalformedRequest,
            ErrorKind::Unsupported => Code::Unsupported,
            ErrorKind::TooLarge | ErrorKind::OutOfMemory => Code::LimitExceeded,
            _ => Code::Internal,
        };
        carried(&error).unwrap_or_else(|| code.error(error.to_string()))
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        carried(&error).unwrap_or_else(|| Code::Internal.error(error.to_string()))
    }
}

/// Quotes a client's text for a message, escaped and cut short.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text).escape_debug()).replace("\\'", "'")
}

/// The start of a client's text, so that a huge input makes a small error.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
