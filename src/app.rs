//! The parts of a server, put together, started and stopped.

use std::time::Duration;

use axum::Router;
use tokio::net::TcpListener;
use tokio::time::timeout;

use crate::clients::Clients;
use crate::collection::Collection;
use crate::compute::Compute;
use crate::config::Config;
use crate::error::StartError;
use crate::http::{self, AppState, Services};
use crate::sessions::{ManualClock, Sessions};

/// On shutdown, requests get this long to finish by themselves, and then this long to report that
/// they were stopped.
const FINISHING_TIME: Duration = Duration::from_secs(5);
const REPORTING_TIME: Duration = Duration::from_secs(2);
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// A server that is ready to serve.
#[derive(Clone)]
pub struct App {
    state: AppState,
    router: Router,
    simulated: bool,
}

impl App {
    /// Opens the database, creating or migrating it if need be.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        Self::start_with(config, None).await
    }

    /// As [`start`](Self::start), with `clock` for the database's. The evolver then runs only in
    /// [`evolve`](Self::evolve), so that a test decides all that happens.
    pub async fn start_simulated(config: Config, clock: ManualClock) -> Result<Self, StartError> {
        Self::start_with(config, Some(clock)).await
    }

    async fn start_with(config: Config, clock: Option<ManualClock>) -> Result<Self, StartError> {
        let simulated = clock.is_some();
        let clients = Clients::new(&config)?;
        let collection = Collection::open(
            config.patterns.as_deref(),
            config.rules.as_deref(),
            &config.limits,
        )?;
        let compute = Compute::new(config.threads(), config.limits, collection);
        if config.patterns.is_some() {
            let compute = compute.clone();
            std::thread::Builder::new().spawn(move || compute.collection.prepare())?;
        }
        let url = config.database_url.expose();
        let sessions =
            Sessions::open(url, clock, compute.clone(), config.limits, clients.clone()).await?;
        let state = Services::new(config, compute, sessions, clients);
        Ok(Self {
            router: http::router(state.clone())?,
            state,
            simulated,
        })
    }

    /// Runs one round of the evolver, and says how many sessions it evolved or swept.
    pub async fn evolve(&self) -> usize {
        let sessions = &self.state.sessions;
        let evolved = sessions.evolve_due().await.unwrap_or(0);
        let swept = sessions.sweep_all().await.unwrap_or(0);
        evolved + swept
    }

    /// The routes, for calling without a socket.
    pub fn router(&self) -> Router {
        self.router.clone()
    }

    /// Serves until `shutdown` completes; then ends streams, lets short requests finish, and
    /// returns.
    pub async fn serve(self, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        let Self {
            state,
            router,
            simulated,
        } = self;
        let connections = http::Connections::new(
            router,
            state.config.limits,
            state.clients.clone(),
            state.streams.draining.clone(),
        );
        tokio::select! {
            () = connections.accept(listener) => {}
            () = state.sessions.evolve_forever(), if !simulated => {}
            () = shutdown => {}
        }

        tracing::info!("shutting down");
        state.streams.draining.cancel();
        if timeout(FINISHING_TIME, connections.closed()).await.is_err() {
            state.compute.aborted.cancel();
            let _ = timeout(REPORTING_TIME, connections.closed()).await;
        }
        // Every commit is durable already. Closing only tidies away SQLite's log.
        let _ = timeout(CLOSING_TIME, state.sessions.close()).await;
    }
}
