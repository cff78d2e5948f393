//! The `Accept` and `Accept-Encoding` headers: lists of names, each with a weight.

use axum::http::header::{ACCEPT, ACCEPT_ENCODING};
use axum::http::{HeaderMap, HeaderName};

use crate::wire::media::Media;

/// JSON whenever it is acceptable, since client libraries list other types beside it unasked.
pub(crate) fn negotiate(headers: &HeaderMap) -> Media {
    let mut best = Media::Json;
    let mut best_weight = 0.0;
    for (name, weight) in preferences(headers, &ACCEPT) {
        let media = match name.to_ascii_lowercase().as_str() {
            "application/json" | "application/*" | "*/*" => return Media::Json,
            "application/x-ndjson" | "application/ndjson" | "application/jsonl" => Media::Ndjson,
            "text/plain" | "text/*" => Media::Text,
            "image/png" | "image/*" => Media::Png,
            "image/gif" => Media::Gif,
            "application/x-npy" => Media::Npy,
            "text/csv" => Media::Csv,
            _ => continue,
        };
        if weight > best_weight {
            best = media;
            best_weight = weight;
        }
    }
    best
}

pub(crate) fn content_type(media: Media) -> &'static str {
    match media {
        Media::Json => JSON,
        Media::Ndjson => "application/x-ndjson",
        Media::Text => TEXT,
        Media::Png => PNG,
        Media::Gif => "image/gif",
        Media::Npy => "application/x-npy",
        Media::Csv => "text/csv",
    }
}

pub(crate) const JSON: &str = "application/json";
pub(crate) const TEXT: &str = "text/plain; charset=utf-8";
pub(crate) const PNG: &str = "image/png";
pub(crate) const BYTES: &str = "application/octet-stream";

pub(super) fn takes_gzip(headers: &HeaderMap) -> bool {
    preferences(headers, &ACCEPT_ENCODING).any(|(name, _)| name.eq_ignore_ascii_case("gzip"))
}

/// The items of a list header that are not ruled out by `q=0`, with their weights.
fn preferences<'a>(
    headers: &'a HeaderMap,
    header: &HeaderName,
) -> impl Iterator<Item = (&'a str, f32)> {
    let items = headers
        .get_all(header)
        .into_iter()
        .filter_map(|value| value.to_str().ok())
        .flat_map(|list| list.split(','));
    items.filter_map(|item| {
        let mut parts = item.split(';').map(str::trim);
        let name = parts.next()?;
        let weight = parts
            .find_map(|part| part.strip_prefix("q=")?.parse().ok())
            .unwrap_or(1.0);
        (weight > 0.0).then_some((name, weight))
    })
}
