//! The parts of a server, put together, started and stopped.

use std::time::Duration;

use axum::Router;
use tokio::net::TcpListener;
use tokio::time::timeout;

use crate::compute::Compute;
use crate::config::Config;
use crate::http::{self, Shared};

/// On shutdown, requests get this long to finish by themselves, and then this long to report that they were stopped.
const FINISHING_TIME: Duration = Duration::from_secs(5);
const REPORTING_TIME: Duration = Duration::from_secs(2);

/// Why a server could not start, in words for its operator.
pub type StartError = Box<dyn std::error::Error + Send + Sync>;

/// A server that is ready to serve.
#[derive(Clone)]
pub struct App {
    shared: Shared,
    router: Router,
}

impl App {
    /// Checks the settings.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        let compute = Compute::new(config.threads(), config.limits);
        let shared = Shared::new(config, compute);
        Ok(Self { router: http::router(shared.clone())?, shared })
    }

    /// The routes, for calling without a socket.
    pub fn router(&self) -> Router {
        self.router.clone()
    }

    /// Serves until `shutdown` completes; then ends streams, lets short requests finish, and returns.
    pub async fn serve(self, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        let Self { shared, router } = self;
        let connections = http::Connections::new(router, shared.config.limits, shared.draining.clone());
        tokio::select! {
            () = connections.accept(listener) => {}
            () = shutdown => {}
        }
        tracing::info!("shutting down");
        shared.draining.cancel();
        if timeout(FINISHING_TIME, connections.closed()).await.is_err() {
            shared.compute.abort();
            let _ = timeout(REPORTING_TIME, connections.closed()).await;
        }
    }
}
