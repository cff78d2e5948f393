//! `GET /metrics`.

use std::sync::atomic::Ordering::Relaxed;

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;

use crate::error::{Code, Result};
use crate::http::AppState;
use crate::sessions::model::SECOND;

/// Prometheus metrics
#[utoipa::path(
    get,
    path = "/metrics",
    tag = "operations",
    responses((
        status = OK,
        description = "The metrics",
        body = String,
        content_type = "application/openmetrics-text",
    )),
)]
pub(super) async fn metrics(State(state): State<AppState>) -> Result<impl IntoResponse> {
    let mut registry = state.metrics.registry();
    let compute = &state.compute;
    registry.register(
        "cell_updates",
        "Cells computed in finite worlds",
        ConstCounter::new(compute.cell_updates.load(Relaxed)),
    );

    for (name, help, value) in [
        (
            "jobs_running",
            "Jobs on a compute thread",
            compute.running(),
        ),
        (
            "jobs_queued",
            "Jobs waiting for a compute thread",
            compute.queued(),
        ),
        (
            "memory_admitted_bytes",
            "Memory admitted for bodies, work and answers",
            compute.memory.used(),
        ),
        (
            "streams_open",
            "Open streams and long polls",
            state.streams.open(),
        ),
        (
            "session_cache_bytes",
            "Memory of the cached worlds",
            state.sessions.cache_bytes(),
        ),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    if let Some(clients) = &state.clients {
        let help = "Clients whose shares are remembered";
        registry.register("clients", help, ConstGauge::new(clients.count()));
    }
    // The other metrics matter most while the database is down.
    if let Ok(totals) = state.sessions.totals().await {
        registry.register(
            "sessions",
            "Sessions in the database",
            ConstGauge::new(totals.sessions),
        );
        registry.register(
            "session_cells",
            "Cells of all sessions' kept boards",
            ConstGauge::new(totals.cells),
        );
        let lag = ConstGauge::new(totals.overdue as f64 / SECOND as f64);
        registry.register(
            "evolver_lag_seconds",
            "How long the most overdue session has waited for the evolver",
            lag,
        );
    }

    let mut text = String::new();
    encode(&mut text, &registry)
        .map_err(|_| Code::Internal.error("encoding the metrics failed"))?;
    Ok((
        [(
            CONTENT_TYPE,
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
        )],
        text,
    ))
}
