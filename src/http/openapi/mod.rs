//! The OpenAPI document, generated from the handlers and their forms.

mod failures;
pub(crate) mod forms;
mod headers;
mod media;

use failures::{FAILURES, Failure};
pub(super) use forms::form;
pub(super) use media::Binary;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{
    ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityRequirement, SecurityScheme,
};
use utoipa::openapi::{Content, OpenApi as Document, Ref, RefOr, ResponseBuilder};
use utoipa::{OpenApi, ToSchema};

use super::problem::{PROBLEM_JSON, Problem, status};
use crate::http::request::TOKEN;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "life-server",
        description = "Conway's Game of Life, and every other two-state rule on the 3×3 block, \
            over HTTP.\n\n\
            New response fields and new `code` or `algorithm` values may appear. Every integer in \
            an answer is within ±(2^53 - 1). In a request, `null` is the same as absent, keywords \
            are read in any letter case, and a plain field may be in the query or in the body, but \
            not in both. The query parameter `_` is ignored.",
    ),
    tags(
        (name = "step", description = "Boards in, boards out; nothing is stored"),
        (name = "analysis", description = "What a board is and becomes, and what soups leave"),
        (
            name = "sessions",
            description = "Finite worlds that keep evolving whether or not anyone looks",
        ),
        (name = "patterns", description = "Classic patterns and rules, by name"),
        (name = "operations", description = "Health and metrics"),
    ),
    components(schemas(Problem)),
)]
struct Preamble;

pub(super) fn document(mut guarded: Document, open: Document) -> Document {
    for (path, item) in &mut guarded.paths.paths {
        if let Some(operation) = &mut item.get {
            add_common_answers(operation, path, Effect::Reads);
        }
        let changing = [
            &mut item.post,
            &mut item.put,
            &mut item.patch,
            &mut item.delete,
        ];
        for operation in changing.into_iter().flatten() {
            add_common_answers(operation, path, Effect::Changes);
        }
    }
    let mut document = Preamble::openapi().merge_from(guarded).merge_from(open);
    let components = document.components.get_or_insert_default();
    components.add_security_scheme(
        "api_key",
        SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)),
    );
    components.add_security_scheme(
        "token",
        SecurityScheme::ApiKey(ApiKey::Query(ApiKeyValue::new(TOKEN))),
    );
    for &Failure {
        name,
        description,
        example: (code, detail),
    } in FAILURES
    {
        let mut content = Content::new(Some(Ref::from_schema_name(Problem::name())));
        content.example = Some(serde_json::json!(Problem::new(code, detail.into())));
        let mut response = ResponseBuilder::new()
            .description(description)
            .content(PROBLEM_JSON, content)
            .build();
        headers::describe(&mut response, "", status(code).as_str());
        components.responses.insert(name.into(), response.into());
    }
    document
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Reads,
    Changes,
}

/// Adds the problems that follow from an operation's shape, and the optional key.
fn add_common_answers(operation: &mut Operation, path: &str, effect: Effect) {
    let changes = effect == Effect::Changes;
    let has_body = operation.request_body.is_some();
    let names_one = path.contains('{');
    let has_from =
        path.starts_with("/step") || path == "/analyze" || (changes && path == "/sessions");
    for &Failure {
        name,
        example: (code, _),
        ..
    } in FAILURES
    {
        let status = status(code);
        let applies = match status.as_u16() {
            400 => has_body || has_from,
            413 | 415 => has_body,
            404 => names_one || has_from,
            406 => path == "/step" || path == "/batch",
            409 => changes && path.starts_with("/sessions") && !path.ends_with("/tokens"),
            412 => changes && names_one && !path.ends_with("/tokens"),
            422 | 503 => path != "/metrics",
            _ => true,
        };
        if applies {
            operation
                .responses
                .responses
                .insert(status.as_str().into(), Ref::from_response_name(name).into());
        }
    }
    for (status, response) in &mut operation.responses.responses {
        if let RefOr::T(response) = response {
            headers::describe(response, path, status);
            media::suit_generators(response);
        }
    }
    // A query may say all that is needed.
    if let Some(RefOr::T(body)) = &mut operation.request_body {
        body.required = None;
    }
    let no_scopes: [&str; 0] = [];
    let schemes = ["api_key"]
        .into_iter()
        .chain((has_from || path.starts_with("/sessions/")).then_some("token"));
    let requirements = schemes.map(|scheme| SecurityRequirement::new(scheme, no_scopes));
    operation.security = Some(
        [SecurityRequirement::default()]
            .into_iter()
            .chain(requirements)
            .collect(),
    );
}
