//! The headers of answers, which follow from what an answer is.

use utoipa::PartialSchema;
use utoipa::openapi::schema::{Schema, SchemaType, Type};
use utoipa::openapi::{HeaderBuilder, ObjectBuilder, Ref, RefOr, Response};

struct Header {
    name: &'static str,
    schema: fn() -> RefOr<Schema>,
    description: &'static str,
}

const ETAG: Header = Header {
    name: "ETag",
    schema: String::schema,
    description: "Weak. That of a session names its revision and generation. Elsewhere only a GET has one",
};
const REVISION: Header = Header {
    name: "Life-Revision",
    schema: u64::schema,
    description: "The session's revision",
};
const GENERATION: Header = Header {
    name: "Life-Generation",
    schema: u64::schema,
    description: "The board's generation",
};
const WARNING: Header = Header {
    name: "Life-Warning",
    schema: || {
        let text_or_none = SchemaType::from_iter([Type::String, Type::Null]);
        ObjectBuilder::new().schema_type(text_or_none).into()
    },
    description: "The `warnings` of an answer that is not JSON",
};
const RETRY_AFTER: Header = Header {
    name: "Retry-After",
    schema: u64::schema,
    description: "The seconds to wait",
};
const WWW_AUTHENTICATE: Header = Header {
    name: "WWW-Authenticate",
    schema: String::schema,
    description: "`Bearer`",
};

/// `path` is empty for a problem that many routes share.
pub(super) fn describe(response: &mut Response, path: &str, status: &str) {
    let is_session = path.starts_with("/sessions") && has_schema(response, "Session");
    let headers = match status {
        "304" => vec![ETAG],
        "401" => vec![WWW_AUTHENTICATE],
        "429" | "503" => vec![RETRY_AFTER],
        "200" | "201" if is_session => vec![ETAG],
        "200" if path.contains("/board.") => vec![ETAG, REVISION, GENERATION],
        "200" if path.starts_with("/step") => vec![ETAG, WARNING],
        "200" if path == "/analyze" => vec![ETAG],
        "200" if path == "/batch" => vec![WARNING],
        _ => Vec::new(),
    };
    for Header {
        name,
        schema,
        description,
    } in headers
    {
        let header = HeaderBuilder::new()
            .schema(Some(schema()))
            .description(Some(description));
        response.headers.insert(name.into(), header.build().into());
    }
}

fn has_schema(response: &Response, name: &str) -> bool {
    let wanted = Some(RefOr::Ref(Ref::from_schema_name(name)));
    let mut media = response.content.values();
    media.any(|content| matches!(content, RefOr::T(content) if content.schema == wanted))
}
