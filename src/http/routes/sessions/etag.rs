//! ETags, and the conditional requests that use them.

use axum::http::header::{CACHE_CONTROL, ETAG, IF_MATCH, IF_NONE_MATCH};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};

use crate::http::response::VARIES;
use crate::sessions::store::Row;

/// Weak, since the expiry and `behind` move while the board stays. A revision's past is fixed, so a
/// tag names one board also when it is of an earlier generation.
pub(super) fn validators(row: &Row, generation: u64) -> [(HeaderName, String); 2] {
    [
        (
            ETAG,
            format!("W/\"{}-{generation}{}\"", row.revision, row.etag_suffix()),
        ),
        (CACHE_CONTROL, "no-cache".into()),
    ]
}

fn tags(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lists = headers
        .get_all(name)
        .into_iter()
        .map(|list| list.to_str().unwrap_or_default());
    lists
        .flat_map(|list| list.split(','))
        .map(|tag| tag.trim().trim_start_matches("W/"))
}

/// A 304, if the client has the board of that generation. It takes no stepping to tell.
pub(super) fn not_modified(headers: &HeaderMap, row: &Row, generation: u64) -> Option<Response> {
    headers.get(IF_NONE_MATCH)?;
    let validators = validators(row, generation);
    let has_it = tags(headers, IF_NONE_MATCH)
        .any(|tag| tag == "*" || tag == validators[0].1.trim_start_matches("W/"));
    has_it.then(|| (StatusCode::NOT_MODIFIED, validators, [VARIES]).into_response())
}

/// What `If-Match` names, unless it is absent or `*`. A weak tag will do, since all of ours are
/// weak.
pub(super) fn if_match(headers: &HeaderMap) -> Option<Vec<(u64, String)>> {
    let parse = |tag: &str| {
        let (revision, rest) = tag.trim_matches('"').split_once('-')?;
        Some((
            revision.parse().ok()?,
            rest.trim_start_matches(|digit: char| digit.is_ascii_digit())
                .to_owned(),
        ))
    };
    let tags: Vec<_> = tags(headers, IF_MATCH).collect();
    (!tags.is_empty() && !tags.contains(&"*")).then(|| tags.into_iter().filter_map(parse).collect())
}
