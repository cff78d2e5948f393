//! The error of every request, and that of starting. It knows nothing of HTTP: `http` gives each
//! code its status, and puts each piece of advice in its own words.

use std::fmt;
use std::time::Duration;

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
    NotAcceptable,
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
    RateLimited,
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
            advice: None,
            retry_after: 1,
        }
    }
}

/// A way out that only the caller can put in words, since it depends on how the request was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advice {
    /// Look the name up in the list of patterns.
    ListPatterns,
    /// Have the boards sent one at a time.
    Stream,
    /// Ask for a file and not for JSON.
    AskForFile,
    AskForPicture,
    /// What was said holds because a file was asked for.
    BecauseOfFile,
    /// Send the file in a way that keeps its line ends.
    KeepLineEnds,
    /// Send the file in a way that keeps all of its bytes.
    KeepBytes,
}

#[derive(Clone, Debug)]
pub(crate) struct Error {
    pub(crate) code: Code,
    pub(crate) detail: String,
    pub(crate) advice: Option<Advice>,
    /// If it is transient, the seconds after which it is worth trying again.
    pub(crate) retry_after: u32,
}

impl Error {
    /// Names the field that the error is about.
    pub(crate) fn in_field(self, field: &str) -> Self {
        Self {
            detail: format!("`{field}`: {}", self.detail),
            ..self
        }
    }

    pub(crate) fn with_advice(self, advice: Advice) -> Self {
        Self {
            advice: Some(advice),
            ..self
        }
    }

    pub(crate) fn with_retry_after(self, wait: Duration) -> Self {
        Self {
            retry_after: wait.as_secs_f64().ceil().max(1.0) as u32,
            ..self
        }
    }

    /// Whether the same request may well succeed in a moment.
    pub(crate) fn is_transient(&self) -> bool {
        matches!(
            self.code,
            Code::Busy | Code::StoreUnavailable | Code::RateLimited
        )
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
    if let Some(own) = cause.downcast_ref::<Error>() {
        return Some(own.clone());
    }
    // An I/O error's `source` skips the error that it wraps.
    match cause.downcast_ref::<std::io::Error>() {
        Some(io) => carried(io.get_ref()?),
        None => carried(cause.source()?),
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
