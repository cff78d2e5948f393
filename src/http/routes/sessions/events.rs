//! `GET /sessions/{id}/events`. An event is made only when the client has room for it, from the session as it is
//! then, so a slow reader skips ahead and nothing piles up.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;
use tracing::{Instrument, Span};
use uuid::Uuid;

use super::answer;
use super::fields::{self, PRESENTATION, SessionId};
use crate::compute::Job;
use crate::error::{Code, Result};
use crate::http::AppState;
use crate::http::problem::Problem;
use crate::http::request::field::Field;
use crate::http::request::form::{Form, form};
use crate::http::request::scalars::Number;
use crate::http::request::values::Values;
use crate::http::response::board::Presentation;
use crate::http::streams::{Event, UNBUFFERED};
use crate::sessions::{KEEP_ALIVE, Version};
use crate::store::Snapshot;

const DEFAULT_FPS: f64 = 10.0;
/// A higher `fps` is allowed and gives this.
const FASTEST_FPS: f64 = 240.0;
/// A day a frame.
const SLOWEST_FPS: f64 = 1.0 / 86_400.0;
/// Proxies drop a connection that is silent for long.
const HEARTBEAT: Duration = Duration::from_secs(5);

const FPS: Field<Number> =
    Field { name: "fps", kind: Number { zero: false, max: None }, doc: "The most events a second. Default 10." };

form!(EventsQuery = Form::query(&[PRESENTATION, &[&FPS]]));

/// Watch a session
///
/// Server-sent events. A `board` event carries the session and has the id `revision-generation`; the first comes at
/// once, and the others when the session has moved on. A slow reader skips ahead. A `deleted` event ends the stream, as
/// does a `problem` event, which carries a problem document. Comments keep a quiet stream open.
#[utoipa::path(
    get, path = "/sessions/{id}/events", tag = "sessions", params(SessionId, EventsQuery),
    responses((status = OK, description = "The events", body = String, content_type = "text/event-stream")),
)]
pub(crate) async fn watch_session(
    State(state): State<AppState>,
    SessionId(id): SessionId,
    RawQuery(query): RawQuery,
) -> Result<Response> {
    let mut values = Values::from_query(query.as_deref(), &EventsQuery::FORM)?;
    let frame_time = 1.0 / values.take(&FPS).unwrap_or(DEFAULT_FPS).clamp(SLOWEST_FPS, FASTEST_FPS);
    let mut watcher = Watcher {
        id,
        presentation: fields::presentation(&mut values),
        frame_time: Duration::from_secs_f64(frame_time),
        look_interval: Duration::from_secs_f64(frame_time / (frame_time / KEEP_ALIVE.as_secs_f64()).ceil()),
        sent: (0, 0),
        sent_at: Instant::now(),
        latest: None,
        draining: state.streams.draining.child_token(),
        _permit: state.streams.admit()?,
        state,
    };
    let first = watcher.board_event(watcher.state.sessions.snapshot(id).await?).await?;

    let span = Span::current();
    let rest = stream::unfold(Some(watcher), move |watcher| async { watcher?.next().await }.instrument(span.clone()));
    let events = stream::iter([first]).chain(rest).map(Ok::<_, Infallible>);
    let headers = [(CONTENT_TYPE, "text/event-stream"), (CACHE_CONTROL, "no-cache"), UNBUFFERED];
    Ok((headers, Body::from_stream(events)).into_response())
}

struct Watcher {
    state: AppState,
    id: Uuid,
    presentation: Presentation,
    frame_time: Duration,
    /// Divides the frame time, and is short enough to keep the session alive and to notice its deletion soon.
    look_interval: Duration,
    sent: Version,
    sent_at: Instant,
    /// Held until the next look, for watchers that come to the same version a moment later.
    latest: Option<Arc<Event>>,
    draining: CancellationToken,
    _permit: OwnedSemaphorePermit,
}

impl Watcher {
    /// The next piece of the stream, and the watcher unless that piece is the last.
    async fn next(mut self) -> Option<(Bytes, Option<Self>)> {
        let quiet_since = Instant::now();
        while quiet_since.elapsed() < HEARTBEAT {
            let tick = self.state.streams.next_tick(self.look_interval);
            self.draining.run_until_cancelled(sleep_until(tick)).await?;
            self.latest = None;
            match self.look(tick).await {
                Ok(Some(event)) => return Some((event, Some(self))),
                Ok(None) => {}
                // The stream outlasts an outage or an overload, and goes on afterwards.
                Err(error) if error.is_transient() => {}
                Err(error) if error.code == Code::NotFound => {
                    return Some((format!("event: deleted\ndata: {{\"id\":\"{}\"}}\n\n", self.id).into(), None));
                }
                Err(error) => {
                    let problem = serde_json::json!(Problem::from(error));
                    return Some((format!("event: problem\ndata: {problem}\n\n").into(), None));
                }
            }
        }
        Some((": heartbeat\n\n".into(), Some(self)))
    }

    async fn look(&mut self, tick: Instant) -> Result<Option<Bytes>> {
        let snapshot = self.state.sessions.snapshot(self.id).await?;
        // The allowance is for the rounding of the interval.
        let too_soon = tick + Duration::from_micros(100) < self.sent_at + self.frame_time;
        if too_soon || snapshot.version() <= self.sent {
            return Ok(None);
        }
        let event = self.board_event(snapshot).await?;
        self.sent_at = tick;
        Ok(Some(event))
    }

    async fn board_event(&mut self, snapshot: Snapshot) -> Result<Bytes> {
        let (state, presentation) = (&self.state, self.presentation);
        let event = self.latest.insert(state.streams.events.join((self.id, snapshot.version(), presentation)));
        let encode = async || -> Result<_> {
            let job = Job::new(&state.compute).admitted();
            let session = state.sessions.session(snapshot, &job).await?;
            let version @ (revision, generation) = session.version();
            let start = format!("event: board\nid: {revision}-{generation}\ndata: ");
            Ok((
                version,
                answer::write(session, presentation, Vec::new(), [start.into(), "\n\n".into()], &job).await?.finish(),
            ))
        };
        let (version, bytes) = event.get_or_try_init(encode).await?;
        self.sent = *version;
        Ok(bytes.clone())
    }
}
