//! Errors as RFC 9457 problem documents. This is where a code gets its status, and advice its
//! words.

use axum::Json;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::error::{Advice, Code, Error};

pub(super) const PROBLEM_JSON: &str = "application/problem+json";
pub(super) const INTERNAL_DETAIL: &str =
    "the server failed; its log has the cause under this answer's X-Request-Id";

/// An error, as RFC 9457 describes it.
#[derive(Serialize, ToSchema)]
pub(super) struct Problem {
    r#type: &'static str,
    /// The name of the status.
    title: &'static str,
    status: u16,
    /// The kind of error. Existing codes are stable, and new ones may appear.
    #[schema(value_type = String)]
    code: Code,
    /// What is wrong, where, and what would work.
    detail: String,
}

pub(super) fn status(code: Code) -> StatusCode {
    match code {
        Code::MalformedRequest => StatusCode::BAD_REQUEST,
        Code::Unauthorized => StatusCode::UNAUTHORIZED,
        Code::Forbidden | Code::ForbiddenOrigin => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Code::NotAcceptable => StatusCode::NOT_ACCEPTABLE,
        Code::Conflict => StatusCode::CONFLICT,
        Code::PreconditionFailed => StatusCode::PRECONDITION_FAILED,
        Code::UnsupportedEncoding => StatusCode::UNSUPPORTED_MEDIA_TYPE,
        Code::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::InvalidRequest
        | Code::InvalidBoard
        | Code::InvalidRule
        | Code::Unsupported
        | Code::LimitExceeded
        | Code::TimeLimit => StatusCode::UNPROCESSABLE_ENTITY,
        Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        Code::Busy | Code::StoreUnavailable => StatusCode::SERVICE_UNAVAILABLE,
    }
}

impl Problem {
    pub(super) fn new(code: Code, detail: String) -> Self {
        let status = status(code);
        let title = status.canonical_reason().unwrap_or_default();
        Self {
            r#type: "about:blank",
            title,
            status: status.as_u16(),
            code,
            detail,
        }
    }
}

impl From<Error> for Problem {
    /// Logs the cause of an internal error, which the client does not get.
    fn from(
        Error {
            code,
            detail,
            advice,
            ..
        }: Error,
    ) -> Self {
        if code == Code::Internal {
            tracing::error!(cause = detail, "internal error");
            return Self::new(code, INTERNAL_DETAIL.into());
        }
        match advice {
            Some(advice) => Self::new(code, with_advice(&detail, advice)),
            None => Self::new(code, detail),
        }
    }
}

fn with_advice(detail: &str, advice: Advice) -> String {
    match advice {
        Advice::ListPatterns => format!("{detail}GET /patterns lists them"),
        Advice::Stream => {
            format!("{detail}, or stream it as NDJSON with `Accept: application/x-ndjson`")
        }
        Advice::AskForFile => format!("{detail}, or get it as a file with `Accept: text/plain`"),
        Advice::AskForPicture => {
            format!("{detail}; send `Accept: image/png` or `Accept: image/gif`")
        }
        Advice::BecauseOfFile => format!("with `Accept: text/plain`, {detail}"),
        Advice::KeepLineEnds => format!(
            "{detail}; `curl -d` strips them from a file, so use `curl --data-binary @file`"
        ),
        Advice::KeepBytes => format!("{detail}, as `curl -d` leaves it; use `--data-binary`"),
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let hint = match self.code {
            _ if self.is_transient() => Some([(RETRY_AFTER, self.retry_after.into())]),
            Code::Unauthorized => Some([(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))]),
            Code::UnsupportedEncoding => {
                Some([(ACCEPT_ENCODING, HeaderValue::from_static("gzip"))])
            }
            _ => None,
        };
        (
            status(self.code),
            hint,
            [(CONTENT_TYPE, PROBLEM_JSON)],
            Json(Problem::from(self)),
        )
            .into_response()
    }
}
