//! Reading and writing a 1024² soup in each format: `cargo bench --bench codecs`.

mod support;

use axum::body::Bytes;
use criterion::{Criterion, Throughput};
use serde_json::{Value, json};
use support::Service;

fn main() {
    let service = Service::new();
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("codecs");
    group
        .throughput(Throughput::Elements(1 << 20))
        .sample_size(20);
    let step = |format: &str, body: &Bytes| {
        service.post(
            &format!("/step?generations=0&width=1024&height=1024&format={format}"),
            body.clone(),
        )
    };
    let send_back = |format: &str, field: &str| {
        let answer: Value =
            serde_json::from_slice(&step(format, &r#"{"random":{}}"#.into())).unwrap();
        Bytes::from(json!({field: answer["boards"][0][field]}).to_string())
    };
    // The cheapest source, so that the writers' figures are mostly their own.
    let packed = send_back("packed", "packed");
    for (format, field) in [
        ("matrix", "board"),
        ("rows", "rows"),
        ("packed", "packed"),
        ("points", "points"),
        ("rle", "text"),
        ("macrocell", "text"),
    ] {
        let body = send_back(format, field);
        group.bench_function(format!("read {format}"), |bencher| {
            bencher.iter(|| step("none", &body))
        });
        group.bench_function(format!("write {format}"), |bencher| {
            bencher.iter(|| step(format, &packed))
        });
    }
    group.finish();
}
