//! Servers, databases and clients for the tests.

mod client;
mod database;
pub(crate) mod naive;
mod process;

use std::ops::Deref;
use std::time::Duration;

use clap::Parser;
pub(crate) use client::{Client, Reply, Stream};
pub(crate) use database::{Database, on_both_databases};
use life_server::{App, Config, ManualClock};
pub(crate) use process::{Daemon, Process, command, free_port};
use tokio::net::TcpListener;
use tokio::sync::oneshot;

/// A request that computes until it is stopped.
pub(crate) const ENDLESS: &str = r#"{"random":{},"width":2048,"height":2048,"rule":"B2/S","generations":1e15,"last_only":true,"format":"none"}"#;

/// A server in this process, which shuts down when dropped.
pub(crate) struct Server {
    pub(crate) app: App,
    client: Client,
    _stop: oneshot::Sender<()>,
}

impl Server {
    /// A server with a database in memory.
    pub(crate) async fn new(flags: &str) -> Self {
        Self::serve(App::start(config("sqlite::memory:", flags)).await.unwrap()).await
    }

    pub(crate) async fn on(database: &Database, flags: &str) -> Self {
        Self::serve(App::start(config(&database.url, flags)).await.unwrap()).await
    }

    /// A server whose time and evolver move only when the test says.
    pub(crate) async fn simulated(database: &Database, clock: &ManualClock, flags: &str) -> Self {
        Self::serve(
            App::start_simulated(config(&database.url, flags), clock.clone())
                .await
                .unwrap(),
        )
        .await
    }

    async fn serve(app: App) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = Client::new(listener.local_addr().unwrap());
        let (stop, stopped) = oneshot::channel();
        tokio::spawn(app.clone().serve(listener, async { drop(stopped.await) }));
        Self {
            app,
            client,
            _stop: stop,
        }
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

fn config(database_url: &str, flags: &str) -> Config {
    #[derive(Parser)]
    struct Cli {
        #[command(flatten)]
        config: Config,
    }
    Cli::parse_from(
        ["life-server", "--database-url", database_url]
            .into_iter()
            .chain(flags.split_whitespace()),
    )
    .config
}

/// A clock at 2026-12-25T12:00:00Z.
pub(crate) fn clock() -> ManualClock {
    ManualClock::new(Duration::from_secs(1_798_200_000))
}

/// Waits for a condition that must come about. The deadline only keeps a failing test from hanging.
pub(crate) async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), wait)
        .await
        .unwrap_or_else(|_| panic!("never happened: {what}"));
}
