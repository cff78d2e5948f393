//! Counting and timing requests. Labels come from fixed sets, so no client can make the series
//! grow.

use std::time::Duration;

use axum::http::{Method, StatusCode};
use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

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
        let latency = Family::<_, _>::new_with_constructor(|| {
            Histogram::new(exponential_buckets(0.0001, 4.0, 11))
        });
        Self {
            requests: Family::default(),
            latency,
        }
    }

    pub(super) fn registry(&self) -> Registry {
        let mut registry = Registry::with_prefix("life");
        registry.register("http_requests", "Requests answered", self.requests.clone());
        registry.register(
            "http_request_duration_seconds",
            "Time to the head of the answer",
            self.latency.clone(),
        );
        registry
    }

    pub(super) fn record(
        &self,
        method: &Method,
        route: &str,
        status: StatusCode,
        elapsed: Duration,
    ) {
        let method = METHODS
            .into_iter()
            .find(|known| *known == method.as_str())
            .unwrap_or("other");
        let outcome = Outcome {
            method,
            route: route.to_owned(),
            status: status.as_u16(),
        };
        self.requests.get_or_create(&outcome).inc();
        self.latency
            .get_or_create(&Route {
                route: outcome.route,
            })
            .observe(elapsed.as_secs_f64());
    }
}
