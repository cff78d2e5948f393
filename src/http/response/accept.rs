//! The `Accept` and `Accept-Encoding` headers: lists of names, each with a weight.

use axum::http::header::{ACCEPT, ACCEPT_ENCODING};
use axum::http::{HeaderMap, HeaderName};

use crate::error::{Code, Result};
use crate::wire::media::Media;

/// The names of each kind of answer. Of those that one wildcard accepts, the first is chosen.
const NAMES: [(Media, &[&str]); 8] = [
    (Media::Json, &[JSON]),
    (Media::Text, &["text/plain"]),
    (Media::Png, &[PNG]),
    (
        Media::Ndjson,
        &[
            "application/x-ndjson",
            "application/ndjson",
            "application/jsonl",
        ],
    ),
    (Media::Gif, &["image/gif"]),
    (Media::Npy, &["application/x-npy"]),
    (Media::Csv, &["text/csv"]),
    (Media::Svg, &[SVG]),
];

/// JSON whenever it is acceptable, since client libraries list other types beside it unasked. It is
/// also the answer to a header that accepts nothing here, unless that rules it out.
pub(crate) fn negotiate(headers: &HeaderMap) -> Result<Media> {
    let mut best: Option<(Media, Preference)> = None;
    let mut allows_json = true;
    for (media, names) in NAMES {
        let Some(preference) = preference_for(names, headers) else {
            continue;
        };
        match media {
            Media::Json if preference.weight > 0.0 => return Ok(Media::Json),
            Media::Json => allows_json = false,
            _ if preference.weight > 0.0 && best.is_none_or(|(_, best)| preference.beats(best)) => {
                best = Some((media, preference));
            }
            _ => {}
        }
    }
    match best {
        Some((media, _)) => Ok(media),
        None if allows_json => Ok(Media::Json),
        None => {
            Err(Code::NotAcceptable.error("`Accept` rules out JSON, and names no other answer"))
        }
    }
}

/// What the header says of one kind of answer.
#[derive(Clone, Copy)]
struct Preference {
    weight: f32,
    /// Of the item that says it.
    position: usize,
}

impl Preference {
    fn beats(self, other: Self) -> bool {
        self.weight > other.weight
            || (self.weight == other.weight && self.position < other.position)
    }
}

/// An item with the very name counts, else one such as `text/*`, and else `*/*`.
fn preference_for(names: &[&str], headers: &HeaderMap) -> Option<Preference> {
    let find = |matches: &dyn Fn(&str) -> bool| {
        let mut items = items(headers, &ACCEPT).enumerate();
        items.find_map(|(position, (item, weight))| {
            matches(item).then_some(Preference { weight, position })
        })
    };
    let (family, _) = names[0].split_once('/')?;
    let is_family = |item: &str| {
        item.strip_suffix("/*")
            .is_some_and(|own| own.eq_ignore_ascii_case(family))
    };

    find(&|item| names.iter().any(|name| item.eq_ignore_ascii_case(name)))
        .or_else(|| find(&is_family))
        .or_else(|| find(&|item| item == "*/*"))
}

pub(crate) fn content_type(media: Media) -> &'static str {
    match media {
        Media::Json => JSON,
        Media::Ndjson => "application/x-ndjson",
        Media::Text => TEXT,
        Media::Png => PNG,
        Media::Gif => "image/gif",
        Media::Svg => SVG,
        Media::Npy => "application/x-npy",
        Media::Csv => "text/csv",
    }
}

pub(crate) const JSON: &str = "application/json";
pub(crate) const TEXT: &str = "text/plain; charset=utf-8";
pub(crate) const PNG: &str = "image/png";
pub(super) const SVG: &str = "image/svg+xml";
pub(crate) const BYTES: &str = "application/octet-stream";

pub(super) fn takes_gzip(headers: &HeaderMap) -> bool {
    items(headers, &ACCEPT_ENCODING)
        .any(|(name, weight)| name.eq_ignore_ascii_case("gzip") && weight > 0.0)
}

/// The items of a list header, with their weights.
fn items<'a>(headers: &'a HeaderMap, header: &HeaderName) -> impl Iterator<Item = (&'a str, f32)> {
    let items = headers
        .get_all(header)
        .into_iter()
        .filter_map(|value| value.to_str().ok())
        .flat_map(|list| list.split(','));
    items.filter_map(|item| {
        let mut parts = item.split(';').map(str::trim);
        let name = parts.next()?;
        let weight = parts
            .filter_map(|part| part.split_once('='))
            .find(|(key, _)| key.trim().eq_ignore_ascii_case("q"))
            .and_then(|(_, weight)| weight.trim().parse().ok());
        Some((name, weight.unwrap_or(1.0)))
    })
}
