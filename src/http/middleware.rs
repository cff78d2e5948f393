//! What stands around every handler: the request's id and its measurement, and the origin guards.

use std::any::Any;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{ETAG, LOCATION, RETRY_AFTER};
use axum::http::{HeaderName, HeaderValue, Method};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tower_http::csrf::CsrfLayer;
use tracing::Instrument;
use uuid::Uuid;

use super::AppState;
use super::response::{GENERATION, REVISION, WARNING};
use crate::config::Config;
use crate::error::{Code, StartError};

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// Gives the request an id, under which it is logged, and counts it.
pub(super) async fn observe(
    State(state): State<AppState>,
    request: Request,
    next: Next,
) -> Response {
    let start = Instant::now();
    let id = request_id(&request);
    let method = request.method().clone();
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("unmatched", MatchedPath::as_str);
    // At the error level, so that the id is there at any log level.
    let span = tracing::error_span!("request", id = id.to_str().unwrap_or_default());
    let mut response = next.run(request).instrument(span.clone()).await;

    let status = response.status();
    let elapsed = start.elapsed();
    tracing::debug!(parent: &span, %method, route, status = status.as_u16(), ?elapsed, "answered");
    state.metrics.record(&method, route, status, elapsed);
    response.headers_mut().insert(REQUEST_ID, id);
    response
}

/// A proxy's id if it is harmless in a log, else a new one.
fn request_id(request: &Request) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=64).contains(&id.len())
            && id
                .as_bytes()
                .iter()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte))
    };
    request
        .headers()
        .get(REQUEST_ID)
        .filter(is_plain)
        .cloned()
        .unwrap_or_else(|| {
            let mut digits = Uuid::encode_buffer();
            HeaderValue::from_str(Uuid::new_v4().simple().encode_lower(&mut digits))
                .expect("hex digits make a header")
        })
}

pub(super) fn answer_panic(_payload: Box<dyn Any + Send>) -> Response {
    Code::Internal.error("a handler panicked").into_response()
}

/// CORS decides which pages may read answers. A page can send a plain POST without asking, so
/// changes are also refused outright unless the page's origin is allowed.
pub(super) fn guard_origins(
    mut routes: Router<AppState>,
    config: &Config,
) -> Result<Router<AppState>, StartError> {
    let origins: Vec<_> = config
        .cors_origin
        .iter()
        .map(|origin| origin.trim().trim_end_matches('/').to_lowercase())
        .collect();
    let origins: Vec<_> = origins
        .into_iter()
        .filter(|origin| !origin.is_empty())
        .collect();
    let allowed = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        let mut guard = CsrfLayer::new();
        for origin in &origins {
            let fault = |cause| {
                format!("--cors-origin {origin:?} is not like https://example.com: {cause}")
            };
            guard = guard.add_trusted_origin(origin).map_err(fault)?;
        }
        let detail =
            "pages from this origin may not send changes; the server's --cors-origin allows one";
        routes =
            routes.layer(guard.with_rejection_response(move |_| {
                Code::ForbiddenOrigin.error(detail).into_response()
            }));
        AllowOrigin::list(
            origins
                .iter()
                .map(|origin| origin.parse())
                .collect::<Result<Vec<_>, _>>()?,
        )
    };
    let cors = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([
            Method::GET,
            Method::POST,
            Method::PUT,
            Method::PATCH,
            Method::DELETE,
        ])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([
            ETAG,
            LOCATION,
            RETRY_AFTER,
            REQUEST_ID,
            WARNING,
            GENERATION,
            REVISION,
        ])
        .max_age(Duration::from_secs(3600));
    Ok(if origins.is_empty() {
        routes
    } else {
        routes.layer(cors)
    })
}
