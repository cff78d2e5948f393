//! ETags, and the conditional requests that use them.
//!
//! A tag is `revision-generation`, and for a chosen id also `-uid`. It is weak, since the expiry
//! and `behind` move while the board stays. A revision's past is fixed, so a tag names one board
//! also when it is of an earlier generation.

use axum::http::header::{CACHE_CONTROL, ETAG, IF_MATCH, IF_NONE_MATCH};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use uuid::Uuid;

use crate::http::response::{VARIES, etags};
use crate::sessions::model::Session;
use crate::sessions::{Precondition, Tag, Tags};

/// With its quotes, and without the `W/` that makes it weak.
fn tag_of(session: &Session, generation: u64) -> String {
    let revision = session.revision;
    match session.distinction() {
        Some(uid) => format!("\"{revision}-{generation}-{}\"", uid.simple()),
        None => format!("\"{revision}-{generation}\""),
    }
}

pub(super) fn validators(session: &Session, generation: u64) -> [(HeaderName, String); 2] {
    [
        (ETAG, ["W/", &tag_of(session, generation)].concat()),
        (CACHE_CONTROL, "no-cache".into()),
    ]
}

/// A 304, if the client has the board of that generation. It takes no stepping to tell.
pub(super) fn not_modified(
    headers: &HeaderMap,
    session: &Session,
    generation: u64,
) -> Option<Response> {
    if !headers.contains_key(IF_NONE_MATCH) {
        return None;
    }
    let present = tag_of(session, generation);
    let has_it = etags(headers, IF_NONE_MATCH).any(|tag| tag == "*" || tag == present);
    has_it.then(|| {
        (
            StatusCode::NOT_MODIFIED,
            validators(session, generation),
            [VARIES],
        )
            .into_response()
    })
}

/// What the headers of a change demand. A weak tag will do, since all of ours are weak.
pub(super) fn precondition(headers: &HeaderMap) -> Precondition {
    let named_by = |name| {
        let tags: Vec<_> = etags(headers, name).collect();
        if tags.contains(&"*") {
            return Some(Tags::Any);
        }
        let ours = tags.iter().copied().filter_map(parse);
        (!tags.is_empty()).then(|| Tags::OneOf(ours.collect()))
    };
    Precondition {
        if_revision: None,
        if_match: named_by(IF_MATCH),
        if_none_match: named_by(IF_NONE_MATCH),
    }
}

/// None for a tag that is not one of ours. Its generation does not matter.
fn parse(tag: &str) -> Option<Tag> {
    let (revision, rest) = tag.trim_matches('"').split_once('-')?;
    let distinction = match rest.trim_start_matches(|digit: char| digit.is_ascii_digit()) {
        "" => None,
        after_generation => {
            let text = after_generation.strip_prefix('-')?;
            let uid: Uuid = text.parse().ok()?;
            Some((uid.simple().to_string() == text).then_some(uid)?)
        }
    };
    Some(Tag {
        revision: revision.parse().ok()?,
        distinction,
    })
}
