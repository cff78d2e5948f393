//! Calls the service's routes with no socket in between.

use axum::Router;
use axum::body::{Body, Bytes, to_bytes};
use axum::http::Request;
use clap::{Args, Command, FromArgMatches};
use life_server::{App, Config};
use tokio::runtime::Runtime;
use tower::ServiceExt;

pub(crate) struct Service {
    runtime: Runtime,
    router: Router,
}

impl Service {
    pub(crate) fn new() -> Self {
        let flags = [
            "life-server",
            "--database-url",
            "sqlite::memory:",
            "--threads",
            "1",
        ];
        let config = Config::from_arg_matches(
            &Config::augment_args(Command::new("bench")).get_matches_from(flags),
        );
        let runtime = Runtime::new().unwrap();
        Self {
            router: runtime
                .block_on(App::start(config.unwrap()))
                .unwrap()
                .router(),
            runtime,
        }
    }

    pub(crate) fn post(&self, path: &str, body: Bytes) -> Bytes {
        self.runtime.block_on(async {
            let response = self
                .router
                .clone()
                .oneshot(Request::post(path).body(Body::from(body)).unwrap())
                .await
                .unwrap();
            assert!(response.status().is_success());
            to_bytes(response.into_body(), usize::MAX).await.unwrap()
        })
    }
}
