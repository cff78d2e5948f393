//! The HTTP face of the service: routes, requests, answers and middleware.

mod connection;
mod health;
mod metrics;
mod middleware;
mod openapi;
mod pages;
mod patterns;
mod problem;
mod request;
mod response;
mod sessions;
mod step;

use std::ops::Deref;
use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderName, Method, Uri};
use axum::middleware::from_fn_with_state;
use axum::routing::get;
pub(crate) use connection::Connections;
pub use openapi::openapi_yaml;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tower_http::catch_panic::CatchPanicLayer;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::compute::Compute;
use crate::config::Config;
use crate::error::{Code, Error, Result, StartError, quote};
use crate::sessions::Sessions;

/// Tells nginx to pass a stream on as it comes.
const UNBUFFERED: (HeaderName, &str) = (HeaderName::from_static("x-accel-buffering"), "no");

/// What the handlers share. They keep no state of their own.
#[derive(Clone)]
pub(crate) struct Shared(Arc<Parts>);

pub(crate) struct Parts {
    pub(crate) config: Config,
    pub(crate) compute: Arc<Compute>,
    pub(crate) sessions: Arc<Sessions>,
    /// Cancelled at shutdown, to end streams.
    pub(crate) draining: CancellationToken,
    streams: Arc<Semaphore>,
    events: sessions::events::SharedEvents,
    /// The origin of the ticks on which watchers wake.
    started: Instant,
    metrics: metrics::Metrics,
}

impl Deref for Shared {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl Shared {
    pub(crate) fn new(config: Config, compute: Arc<Compute>, sessions: Arc<Sessions>) -> Self {
        let streams = Arc::new(Semaphore::new(config.limits.max_streams as usize));
        Self(Arc::new(Parts {
            config,
            compute,
            sessions,
            events: Default::default(),
            started: Instant::now(),
            draining: CancellationToken::new(),
            streams,
            metrics: metrics::Metrics::new(),
        }))
    }

    fn admit_stream(&self) -> Result<OwnedSemaphorePermit> {
        let refusal =
            |_| Code::Busy.error("too many streams and long polls are open (--max-streams); try again shortly");
        self.streams.clone().try_acquire_owned().map_err(refusal)
    }
}

/// The routes that `--api-key` guards.
fn guarded_routes() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(step::step))
        .routes(routes!(sessions::create::create_session, sessions::list::list_sessions))
        .routes(routes!(
            sessions::read::read_session,
            sessions::change::patch_session,
            sessions::change::delete_session
        ))
        .routes(routes!(sessions::events::watch_session))
        .routes(routes!(sessions::change::step_session))
        .routes(routes!(sessions::cells::edit_cells))
        .routes(routes!(sessions::files::board_png))
        .routes(routes!(sessions::files::board_rle))
        .routes(routes!(sessions::files::board_txt))
        .routes(routes!(patterns::list_patterns))
        .routes(routes!(patterns::get_pattern))
        .routes(routes!(metrics::metrics))
}

fn open_routes() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(health::healthz)).routes(routes!(health::readyz))
}

pub(crate) fn router(shared: Shared) -> Result<Router, StartError> {
    let guarded = middleware::require_key(guarded_routes().into(), &shared.config);
    let routes = guarded.merge(open_routes()).merge(pages::routes()).route("/openapi.yaml", get(openapi::serve));
    let routes = routes.fallback(not_found).method_not_allowed_fallback(method_not_allowed);
    let routes = routes.layer(CatchPanicLayer::custom(middleware::answer_panic));
    let routes = middleware::guard_origins(routes, &shared.config)?;
    Ok(routes.layer(from_fn_with_state(shared.clone(), middleware::observe)).with_state(shared))
}

async fn not_found(uri: Uri) -> Error {
    Code::NotFound.error(format!("there is nothing at {}; /docs lists the routes", quote(uri.path())))
}

async fn method_not_allowed(method: Method, uri: Uri) -> Error {
    let (method, path) = (quote(method.as_str()), quote(uri.path()));
    Code::MethodNotAllowed
        .error(format!("{path} does not take the method {method}; the Allow header lists those it does"))
}
