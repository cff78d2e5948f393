//! The `Accept` and `Accept-Encoding` headers.

use axum::http::header::{ACCEPT, ACCEPT_ENCODING};
use axum::http::{HeaderMap, HeaderName};

/// The kinds of answer that `POST /step` has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Media {
    Json,
    Ndjson,
    Text,
    Png,
    Gif,
    Npy,
    Csv,
}

impl Media {
    /// JSON whenever it is acceptable, since client libraries list other types beside it unasked.
    pub(crate) fn negotiate(headers: &HeaderMap) -> Self {
        let mut best = (Self::Json, 0.0);
        for (name, weight) in preferences(headers, &ACCEPT) {
            let media = match name.to_ascii_lowercase().as_str() {
                "application/json" | "application/*" | "*/*" => return Self::Json,
                "application/x-ndjson" | "application/ndjson" | "application/jsonl" => Self::Ndjson,
                "text/plain" | "text/*" => Self::Text,
                "image/png" | "image/*" => Self::Png,
                "image/gif" => Self::Gif,
                "application/x-npy" => Self::Npy,
                "text/csv" => Self::Csv,
                _ => continue,
            };
            if weight > best.1 {
                best = (media, weight);
            }
        }
        best.0
    }
}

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
