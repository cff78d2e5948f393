//! The problem documents that the OpenAPI document lists.

use crate::error::Code;
use crate::http::problem::INTERNAL_DETAIL;

/// The answer of one status to a request that fails.
pub(super) struct Failure {
    pub(super) name: &'static str,
    pub(super) description: &'static str,
    pub(super) example: (Code, &'static str),
}

pub(super) const FAILURES: &[Failure] = &[
    Failure {
        name: "MalformedRequest",
        description: "`malformed_request`: an empty or unfinished body, broken JSON or broken gzip",
        example: (
            Code::MalformedRequest,
            "the body is not valid JSON: EOF while parsing a list at line 1 column 12",
        ),
    },
    Failure {
        name: "Unauthorized",
        description: "`unauthorized`: the server has an API key, and it or a token is missing, \
                      wrong or expired",
        example: (Code::Unauthorized, "the API key is wrong"),
    },
    Failure {
        name: "ForbiddenOrigin",
        description: "`forbidden_origin`: sent by a web page from an origin that is not allowed. \
                      `forbidden`: a token does not allow it",
        example: (
            Code::ForbiddenOrigin,
            "pages from this origin may not send changes",
        ),
    },
    Failure {
        name: "NotFound",
        description: "`not_found`",
        example: (Code::NotFound, "there is no such session"),
    },
    Failure {
        name: "NotAcceptable",
        description: "`not_acceptable`: `Accept` rules out JSON, and names no other answer",
        example: (
            Code::NotAcceptable,
            "`Accept` rules out JSON, and names no other answer",
        ),
    },
    Failure {
        name: "Conflict",
        description: "`conflict`: `if_revision` is not the session's revision, or a chosen `id` is \
                      taken",
        example: (Code::Conflict, "the session is at revision 3, not 2"),
    },
    Failure {
        name: "PreconditionFailed",
        description: "`precondition_failed`: no ETag in `If-Match` is of the session's revision, \
                      or one in `If-None-Match` is",
        example: (
            Code::PreconditionFailed,
            "the session is at revision 3, and no ETag in If-Match is of that",
        ),
    },
    Failure {
        name: "UnsupportedEncoding",
        description: "`unsupported`: a `Content-Encoding` other than gzip",
        example: (
            Code::UnsupportedEncoding,
            "Content-Encoding \"br\" is not read; use gzip or none",
        ),
    },
    Failure {
        name: "BodyTooLarge",
        description: "`body_too_large`",
        example: (
            Code::BodyTooLarge,
            "the body, once inflated, is larger than 64 MiB (--max-body)",
        ),
    },
    Failure {
        name: "Refused",
        description: "`invalid_request`, `invalid_board`, `invalid_rule`, `unsupported`, \
                      `limit_exceeded` or `time_limit`",
        example: (
            Code::InvalidBoard,
            "`board`: row 1 has length 1, but row 0 has length 2",
        ),
    },
    Failure {
        name: "RateLimited",
        description: "`rate_limited`: the client of a public server is past its share, with `Retry-After`",
        example: (
            Code::RateLimited,
            "that is more than your share of 50 requests a second (--client-requests); try again later",
        ),
    },
    Failure {
        name: "Internal",
        description: "`internal`: logged under the answer's `X-Request-Id`",
        example: (Code::Internal, INTERNAL_DETAIL),
    },
    Failure {
        name: "Unavailable",
        description: "`busy` or `store_unavailable`, with `Retry-After`",
        example: (
            Code::Busy,
            "the compute queue is full (--max-queue); try again shortly",
        ),
    },
];
