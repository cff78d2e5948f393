//! The OpenAPI document, generated from the handlers and their forms.

use utoipa::openapi::path::Operation;
use utoipa::openapi::schema::{KnownFormat, SchemaFormat, Type};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{Content, ObjectBuilder, OpenApi as Document, Ref, RefOr, ResponseBuilder, Schema};
use utoipa::{OpenApi, PartialSchema, ToSchema};

use super::problem::{INTERNAL_DETAIL, PROBLEM_JSON, Problem, status};
use crate::error::Code;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "life-server",
        description = "Conway's Game of Life, and every other Life-like rule, over HTTP.\n\n\
            New response fields and new `code` or `algorithm` values may appear. Every integer in an answer is within \
            ±(2^53 - 1). In a request, `null` is the same as absent, keywords are read in any letter case, and a plain \
            field may be in the query or in the body, but not in both. The query parameter `_` is ignored.",
    ),
    tags(
        (name = "step", description = "Boards in, boards out; nothing is stored"),
        (name = "sessions", description = "Finite worlds that keep evolving whether or not anyone looks"),
        (name = "patterns", description = "Classic patterns, by name"),
        (name = "operations", description = "Health and metrics"),
    ),
    components(schemas(Problem)),
)]
struct Preamble;

/// The answer of one status to a request that fails.
struct Failure {
    name: &'static str,
    description: &'static str,
    example: (Code, &'static str),
}

const FAILURES: &[Failure] = &[
    Failure {
        name: "MalformedRequest",
        description: "`malformed_request`: an empty or unfinished body, broken JSON or broken gzip",
        example: (Code::MalformedRequest, "the body is not valid JSON: EOF while parsing a list at line 1 column 12"),
    },
    Failure {
        name: "Unauthorized",
        description: "`unauthorized`: the server has an API key, and it is missing or wrong",
        example: (Code::Unauthorized, "the API key is wrong"),
    },
    Failure {
        name: "ForbiddenOrigin",
        description: "`forbidden_origin`: sent by a web page from an origin that is not allowed",
        example: (Code::ForbiddenOrigin, "pages from this origin may not send changes"),
    },
    Failure { name: "NotFound", description: "`not_found`", example: (Code::NotFound, "there is no such session") },
    Failure {
        name: "Conflict",
        description: "`conflict`: `if_revision` is not the session's revision",
        example: (Code::Conflict, "the session is at revision 3, not 2"),
    },
    Failure {
        name: "PreconditionFailed",
        description: "`precondition_failed`: no ETag in `If-Match` is of the session's revision",
        example: (Code::PreconditionFailed, "the session is at revision 3, and no ETag in If-Match is of that"),
    },
    Failure {
        name: "UnsupportedEncoding",
        description: "`unsupported`: a `Content-Encoding` other than gzip",
        example: (Code::UnsupportedEncoding, "Content-Encoding \"br\" is not read; use gzip or none"),
    },
    Failure {
        name: "BodyTooLarge",
        description: "`body_too_large`",
        example: (Code::BodyTooLarge, "the body, once inflated, is larger than 64 MiB (--max-body)"),
    },
    Failure {
        name: "Refused",
        description: "`invalid_request`, `invalid_board`, `invalid_rule`, `unsupported`, `limit_exceeded` or `time_limit`",
        example: (Code::InvalidBoard, "`board`: row 1 has length 1, but row 0 has length 2"),
    },
    Failure {
        name: "Internal",
        description: "`internal`: logged under the answer's `X-Request-Id`",
        example: (Code::Internal, INTERNAL_DETAIL),
    },
    Failure {
        name: "Unavailable",
        description: "`busy` or `store_unavailable`, with `Retry-After`",
        example: (Code::Busy, "the compute queue is full (--max-queue); try again shortly"),
    },
];

pub(super) fn document(mut guarded: Document, open: Document) -> Document {
    for (path, item) in &mut guarded.paths.paths {
        for (operation, changes) in
            [(&mut item.get, false), (&mut item.post, true), (&mut item.patch, true), (&mut item.delete, true)]
        {
            operation.iter_mut().for_each(|operation| add_common_answers(operation, path, changes));
        }
    }
    let mut document = Preamble::openapi().merge_from(guarded).merge_from(open);
    let components = document.components.get_or_insert_default();
    components.add_security_scheme("api_key", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    for &Failure { name, description, example: (code, detail) } in FAILURES {
        let mut content = Content::new(Some(Ref::from_schema_name(Problem::name())));
        content.example = Some(serde_json::json!(Problem::new(code, detail.into())));
        let response = ResponseBuilder::new().description(description).content(PROBLEM_JSON, content);
        components.responses.insert(name.into(), response.into());
    }
    document
}

/// Adds the problems that follow from an operation's shape, and the optional key.
fn add_common_answers(operation: &mut Operation, path: &str, changes: bool) {
    let (has_body, names_one) = (operation.request_body.is_some(), path.contains('{'));
    for &Failure { name, example: (code, _), .. } in FAILURES {
        let status = status(code);
        let applies = match status.as_u16() {
            400 | 413 | 415 => has_body,
            403 => changes,
            404 => names_one,
            409 | 412 => changes && names_one,
            422 | 503 => !path.starts_with("/patterns") && path != "/metrics",
            _ => true,
        };
        if applies {
            operation.responses.responses.insert(status.as_str().into(), Ref::from_response_name(name).into());
        }
    }
    let no_scopes: [&str; 0] = [];
    operation.security = Some(vec![SecurityRequirement::default(), SecurityRequirement::new("api_key", no_scopes)]);
}

/// A body that is not text.
pub(super) struct Binary;

impl ToSchema for Binary {}

impl PartialSchema for Binary {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary)))
            .into()
    }
}
