//! The crate's one error type. It also carries a budget's own reason for refusing back to the
//! caller.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. It displays as a sentence meant for the person who gave the
/// input.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    line: Option<usize>,
    message: String,
    /// The caller's own error, handed back untouched.
    source: Option<Arc<AssertUnwindSafe<Reason>>>,
}

type Reason = Box<dyn std::error::Error + Send + Sync>;

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not a rule.
    InvalidRule,
    /// A pattern file is damaged or ambiguous.
    InvalidPattern,
    /// The gzip or UTF-16 around a text is broken.
    InvalidEncoding,
    /// The input is understood, but this crate does not run or read it.
    Unsupported,
    /// A size or a coordinate is out of range.
    TooLarge,
    /// The [`Budget`](crate::Budget) refused memory.
    OutOfMemory,
    /// The [`Budget`](crate::Budget) said to stop.
    Stopped,
    /// The destination of a file refused a write.
    Write,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            line: None,
            message: message.into(),
            source: None,
        }
    }

    /// An [`ErrorKind::Stopped`] whose [`source`](std::error::Error::source) is `reason`.
    pub fn stopped(reason: impl Into<Reason>) -> Self {
        Self::caused(ErrorKind::Stopped, reason.into())
    }

    /// An [`ErrorKind::OutOfMemory`] whose [`source`](std::error::Error::source) is `reason`.
    pub fn out_of_memory(reason: impl Into<Reason>) -> Self {
        Self::caused(ErrorKind::OutOfMemory, reason.into())
    }

    fn caused(kind: ErrorKind, reason: Reason) -> Self {
        Self {
            kind,
            line: None,
            message: reason.to_string(),
            source: Some(Arc::new(AssertUnwindSafe(reason))),
        }
    }

    pub(crate) fn invalid_pattern(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidPattern, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn too_little_memory() -> Self {
        Self::new(
            ErrorKind::OutOfMemory,
            "the work needs more memory than it may use",
        )
    }

    #[must_use]
    pub(crate) fn at_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    /// For a fault in a text that the input only names or includes. Its line is then not the
    /// input's.
    #[must_use]
    pub(crate) fn within(self, text: &str) -> Self {
        if matches!(self.kind, ErrorKind::Stopped | ErrorKind::OutOfMemory) {
            return self;
        }
        let line = self
            .line
            .map_or(String::new(), |line| format!("line {line} of "));
        Self::new(self.kind, format!("{line}{text}: {}", self.message))
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the pattern file at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.line, &self.message) == (other.kind, other.line, &other.message)
    }
}

impl Eq for Error {}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.source.as_ref()?.0.as_ref())
    }
}

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::caused(ErrorKind::Write, cause.into())
    }
}

/// Quotes a piece of input for a message, cut short so that a huge input makes a small error.
pub(crate) fn quote(text: impl AsRef<[u8]>) -> String {
    const SHOWN: usize = 40;
    let text = text.as_ref();
    let shown = String::from_utf8_lossy(&text[..text.len().min(SHOWN)]);
    let cut = if text.len() > SHOWN { "…" } else { "" };
    format!(
        "\"{}{cut}\"",
        shown.escape_debug().to_string().replace("\\'", "'")
    )
}
