//! A session in an answer.

use std::num::NonZeroU64;

use axum::http::header::{CACHE_CONTROL, ETAG, IF_MATCH, IF_NONE_MATCH};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::compute::Job;
use crate::error::Result;
use crate::http::response::board::{Board, Presentation};
use crate::http::response::{Answer, Compression, JSON, Output, VARIES};
use crate::sessions::{Session, Version};
use crate::store::{Micros, NEVER, Row, SECOND, Snapshot};

/// A session's id and settings.
#[derive(Serialize, ToSchema)]
pub(super) struct Summary {
    #[schema(format = "uuid")]
    id: String,
    #[schema(required)]
    name: Option<String>,
    #[schema(example = "B3/S23")]
    rule: String,
    #[schema(example = "torus")]
    topology: &'static str,
    width: u64,
    height: u64,
    /// Starts at 1, and grows by one with each change that a client makes.
    revision: u64,
    /// Generations a second.
    #[serde(serialize_with = "whole_if_possible")]
    rate: f64,
    paused: bool,
    /// Null until the world is seen to repeat; then its smallest period, which is 1 if it is still or empty.
    #[schema(required, value_type = Option<u64>)]
    period: Option<NonZeroU64>,
    ttl_seconds: u64,
    #[schema(format = DateTime)]
    created_at: String,
    /// Null for a session that is kept for good.
    #[schema(required, format = DateTime)]
    expires_at: Option<String>,
}

impl From<&Row> for Summary {
    fn from(row: &Row) -> Self {
        let &Row { width, height, revision, rate, paused, period, ttl_seconds, .. } = row;
        Self {
            id: row.id.to_string(),
            name: row.name.clone(),
            rule: row.rule.to_string(),
            topology: row.edges.topology().name(),
            width,
            height,
            revision,
            rate,
            paused,
            period,
            ttl_seconds,
            created_at: timestamp(row.created_at),
            expires_at: (row.expires_at != NEVER).then(|| timestamp(row.expires_at)),
        }
    }
}

fn timestamp(time: Micros) -> String {
    jiff::Timestamp::from_second(time / SECOND).unwrap_or_default().to_string()
}

/// Writes 10 and not 10.0, for clients that gave an integer and expect one.
fn whole_if_possible<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 { serializer.serialize_u64(*number as u64) } else { serializer.serialize_f64(*number) }
}

/// A session with its board.
#[derive(ToSchema)]
#[expect(dead_code, reason = "describes what `write` writes")]
#[schema(as = Session)]
pub(super) struct SessionBody {
    #[serde(flatten)]
    summary: Summary,
    /// How many generations this answer trails the session's clock: 0 unless the server is catching up.
    behind: u64,
    /// Present only when part of the input was ignored, or could mean something else.
    #[schema(nullable = false)]
    warnings: Option<Vec<String>>,
    #[serde(flatten)]
    board: Board,
}

/// Writes the session as JSON between `before` and `after`.
pub(super) async fn write(
    session: Session,
    presentation: Presentation,
    warnings: Vec<String>,
    [before, after]: [Bytes; 2],
    job: &Job,
) -> Result<Output> {
    job.run(presentation.effort(session.world.view().bounds(), 1), move |job| {
        let mut out = Output::new(job)?;
        out.room_for(presentation.least_len(Some(session.world.view().bounds())))?;
        out.push(before)?;
        out.push("{")?;
        out.push_fields(&Summary::from(&session.snapshot.row))?;
        out.push(r#","behind":"#)?;
        out.push_json(&session.behind())?;
        if !warnings.is_empty() {
            out.push(r#","warnings":"#)?;
            out.push_json(&warnings)?;
        }
        out.push(",")?;
        presentation.write_fields(&session.world, session.generation, &mut out, job)?;
        out.push("}")?;
        out.push(after)?;
        Ok(out)
    })
    .await
}

/// The session as the whole of an answer.
pub(super) async fn respond(
    session: Session,
    presentation: Presentation,
    warnings: Vec<String>,
    compression: Compression,
    job: &Job,
) -> Result<Response> {
    let headers = validators(session.version());
    let body = write(session, presentation, warnings, [Bytes::new(), "\n".into()], job).await?;
    Ok((headers, compression.apply(Answer::new(JSON, body), job).await).into_response())
}

/// Weak, since the expiry and `behind` move while the board stays.
pub(super) fn validators((revision, generation): Version) -> [(HeaderName, String); 2] {
    [(ETAG, format!("W/\"{revision}-{generation}\"")), (CACHE_CONTROL, "no-cache".into())]
}

/// A 304, if the client has what `snapshot` shows. It takes no stepping to tell.
pub(super) fn not_modified(headers: &HeaderMap, snapshot: &Snapshot) -> Option<Response> {
    let held = headers.get(IF_NONE_MATCH)?.to_str().ok()?;
    let validators = validators(snapshot.version());
    let current = validators[0].1.trim_start_matches("W/");
    let has_it = held.split(',').map(str::trim).any(|tag| tag == "*" || tag.trim_start_matches("W/") == current);
    has_it.then(|| (StatusCode::NOT_MODIFIED, validators, [VARIES]).into_response())
}

/// The revisions that `If-Match` names, unless it is absent or `*`. A weak tag will do, since all of ours are weak.
pub(super) fn if_match(headers: &HeaderMap) -> Option<Vec<u64>> {
    let lists = headers.get_all(IF_MATCH).into_iter().map(|list| list.to_str().unwrap_or_default());
    let tags: Vec<_> = lists.flat_map(|list| list.split(',')).map(str::trim).collect();
    let revision = |tag: &&str| tag.trim_start_matches("W/").trim_matches('"').split_once('-')?.0.parse().ok();
    (!tags.is_empty() && !tags.contains(&"*")).then(|| tags.iter().filter_map(revision).collect())
}
