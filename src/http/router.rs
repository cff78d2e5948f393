//! The routes, with the middleware around them.

use std::sync::LazyLock;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, Uri};
use axum::middleware::from_fn_with_state;
use axum::routing::get;
use tower_http::catch_panic::CatchPanicLayer;

use super::{AppState, access, middleware, openapi, routes};
use crate::error::{Code, Error, StartError, quote};

/// The OpenAPI 3.1 document of the service, as YAML.
pub(crate) fn openapi_yaml() -> &'static str {
    static YAML: LazyLock<String> = LazyLock::new(|| {
        let document = openapi::document(
            routes::guarded().into_openapi(),
            routes::open().into_openapi(),
        );
        document
            .to_yaml()
            .expect("the document has string keys only")
    });
    &YAML
}

pub(crate) fn router(state: AppState) -> Result<Router, StartError> {
    let mut guarded = Router::from(routes::guarded());
    if state.config.api_key().is_some() {
        guarded = guarded.route_layer(from_fn_with_state(state.clone(), access::guard));
    }
    let document = get(async || ([(CONTENT_TYPE, "application/yaml")], openapi_yaml()));
    let routes = guarded
        .merge(routes::open())
        .merge(routes::pages::routes())
        .route("/openapi.yaml", document);
    let routes = routes
        .fallback(not_found)
        .method_not_allowed_fallback(method_not_allowed);
    let routes = routes.layer(CatchPanicLayer::custom(middleware::answer_panic));
    let routes = middleware::guard_origins(routes, &state.config)?;
    Ok(routes
        .layer(from_fn_with_state(state.clone(), middleware::observe))
        .with_state(state))
}

/// The path, or its end, which is the part that is most often wrong.
fn shown(uri: &Uri) -> String {
    let path = uri.path();
    let start = path.ceil_char_boundary(path.len().saturating_sub(120));
    format!(
        "\"{}{}\"",
        if start > 0 { "…" } else { "" },
        path[start..].escape_debug()
    )
}

async fn not_found(uri: Uri) -> Error {
    Code::NotFound.error(format!(
        "there is nothing at {}; /docs lists the routes",
        shown(&uri)
    ))
}

async fn method_not_allowed(method: Method, uri: Uri) -> Error {
    let method = quote(method.as_str());
    let path = shown(&uri);
    Code::MethodNotAllowed.error(format!(
        "{path} does not take the method {method}; the Allow header lists those it does"
    ))
}
