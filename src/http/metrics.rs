//! `GET /metrics`. Labels come from fixed sets, so no client can make the series grow.

use std::time::Duration;

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, StatusCode};
use axum::response::IntoResponse;
use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::Shared;
use crate::error::{Code, Result};
use crate::sessions::SECOND;

const METHODS: [&str; 7] = ["GET", "POST", "PATCH", "DELETE", "HEAD", "OPTIONS", "PUT"];

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Outcome {
    method: &'static str,
    route: String,
    status: u16,
}

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Route {
    route: String,
}

pub(super) struct Metrics {
    requests: Family<Outcome, Counter>,
    latency: Family<Route, Histogram>,
}

impl Metrics {
    pub(super) fn new() -> Self {
        let latency = Family::<_, _>::new_with_constructor(|| Histogram::new(exponential_buckets(0.0001, 4.0, 11)));
        Self { requests: Family::default(), latency }
    }

    pub(super) fn record(&self, method: &Method, route: &str, status: StatusCode, elapsed: Duration) {
        let method = METHODS.into_iter().find(|known| *known == method.as_str()).unwrap_or("other");
        let outcome = Outcome { method, route: route.to_owned(), status: status.as_u16() };
        self.requests.get_or_create(&outcome).inc();
        self.latency.get_or_create(&Route { route: outcome.route }).observe(elapsed.as_secs_f64());
    }
}

/// Prometheus metrics
#[utoipa::path(get, path = "/metrics", tag = "operations", responses(
    (status = OK, description = "The metrics", body = String, content_type = "application/openmetrics-text"),
))]
pub(super) async fn metrics(State(shared): State<Shared>) -> Result<impl IntoResponse> {
    let (Metrics { requests, latency }, compute) = (&shared.metrics, &shared.compute);
    let mut registry = Registry::with_prefix("life");
    registry.register("http_requests", "Requests answered", requests.clone());
    registry.register("http_request_duration_seconds", "Time to the head of the answer", latency.clone());
    registry.register("cell_updates", "Cells computed in finite worlds", ConstCounter::new(compute.cell_updates()));

    let streams = shared.config.limits.max_streams - shared.streams.available_permits() as u64;
    for (name, help, value) in [
        ("jobs_running", "Jobs on a compute thread", compute.running()),
        ("jobs_queued", "Jobs waiting for a compute thread", compute.queued()),
        ("memory_admitted_bytes", "Memory admitted for bodies, work and answers", compute.memory_used()),
        ("streams_open", "Open streams and long polls", streams),
        ("session_cache_bytes", "Memory of the cached worlds", shared.sessions.cache_bytes()),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    // The other metrics matter most while the database is down.
    if let Ok(census) = shared.sessions.census().await {
        registry.register("sessions", "Sessions in the database", ConstGauge::new(census.sessions));
        registry.register("session_cells", "Cells of all sessions", ConstGauge::new(census.cells));
        let lag = ConstGauge::new(census.overdue as f64 / SECOND as f64);
        registry.register("evolver_lag_seconds", "How long the most overdue session has waited for the evolver", lag);
    }

    let mut text = String::new();
    encode(&mut text, &registry).map_err(|_| Code::Internal.error("encoding the metrics failed"))?;
    Ok(([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text))
}
