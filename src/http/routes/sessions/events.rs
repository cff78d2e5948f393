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
use tokio::sync::{OnceCell, OwnedSemaphorePermit};
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;
use tracing::{Instrument, Span};
use uuid::Uuid;

use super::{DISPLAY, SessionId, next_tick, session};
use crate::error::{Code, Result};
use crate::http::openapi::form;
use crate::http::problem::Problem;
use crate::http::request::form::{Field, Form, Values};
use crate::http::request::kinds::Number;
use crate::http::response::board::Display;
use crate::http::{Shared, UNBUFFERED};
use crate::store::Head;
use crate::sync::Rendezvous;

const DEFAULT_FPS: f64 = 10.0;
/// A higher `fps` is allowed and gives this.
const FASTEST_FPS: f64 = 240.0;
/// A day a frame.
const SLOWEST_FPS: f64 = 1.0 / 86_400.0;
/// Proxies drop a connection that is silent for long.
const HEARTBEAT: Duration = Duration::from_secs(5);

const FPS: Field<Number> =
    Field { name: "fps", kind: Number { zero: false, max: None }, doc: "The most events a second. Default 10." };

form!(EventsQuery = Form::query(&[DISPLAY, &[&FPS]]));

/// The revision and the generation.
type Position = (u64, u64);
type Event = OnceCell<(Position, Bytes)>;
/// Lets the watchers of one frame share its encoding.
pub(in crate::http) type SharedEvents = Rendezvous<(Uuid, Position, Display), Event>;

/// Watch a session
///
/// Server-sent events. A `board` event carries the session and has the id `revision-generation`; the first comes at
/// once, and the others when the session has moved on. A slow reader skips ahead. A `deleted` event ends the stream, as
/// does a `problem` event, which carries a problem document. Comments keep a quiet stream open.
#[utoipa::path(
    get, path = "/sessions/{id}/events", tag = "sessions", params(SessionId, EventsQuery),
    responses((status = OK, description = "The events", body = String, content_type = "text/event-stream")),
)]
pub(in crate::http) async fn watch_session(
    State(shared): State<Shared>,
    SessionId(id): SessionId,
    RawQuery(query): RawQuery,
) -> Result<Response> {
    let values = Values::from_query(query.as_deref(), &EventsQuery::FORM)?;
    let frame_time = 1.0 / values.get(&FPS)?.unwrap_or(DEFAULT_FPS).clamp(SLOWEST_FPS, FASTEST_FPS);
    let mut watcher = Watcher {
        id,
        display: super::display(&values)?,
        frame_time: Duration::from_secs_f64(frame_time),
        look_interval: Duration::from_secs_f64(frame_time / frame_time.ceil()),
        sent: (0, 0),
        sent_at: Instant::now(),
        latest: None,
        draining: shared.draining.child_token(),
        _permit: shared.admit_stream()?,
        shared,
    };
    let first = watcher.board_event(watcher.shared.sessions.head(id).await?).await?;

    let span = Span::current();
    let rest = stream::unfold(Some(watcher), move |watcher| async { watcher?.next().await }.instrument(span.clone()));
    let events = stream::iter([first]).chain(rest).map(Ok::<_, Infallible>);
    let headers = [(CONTENT_TYPE, "text/event-stream"), (CACHE_CONTROL, "no-cache"), UNBUFFERED];
    Ok((headers, Body::from_stream(events)).into_response())
}

struct Watcher {
    shared: Shared,
    id: Uuid,
    display: Display,
    frame_time: Duration,
    /// Divides the frame time, and is at most a second so that a deletion is noticed soon.
    look_interval: Duration,
    sent: Position,
    sent_at: Instant,
    /// Held until the next look, for watchers that come to the same frame a moment later.
    latest: Option<Arc<Event>>,
    draining: CancellationToken,
    _permit: OwnedSemaphorePermit,
}

impl Watcher {
    /// The next piece of the stream, and the watcher unless that piece is the last.
    async fn next(mut self) -> Option<(Bytes, Option<Self>)> {
        let quiet_since = Instant::now();
        while quiet_since.elapsed() < HEARTBEAT {
            let tick = next_tick(self.shared.started, self.look_interval);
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
        let head = self.shared.sessions.head(self.id).await?;
        // The allowance is for the rounding of the interval.
        let too_soon = tick + Duration::from_micros(100) < self.sent_at + self.frame_time;
        if too_soon || (head.row.revision, head.shown()) <= self.sent {
            return Ok(None);
        }
        let event = self.board_event(head).await?;
        self.sent_at = tick;
        Ok(Some(event))
    }

    async fn board_event(&mut self, head: Head) -> Result<Bytes> {
        let (shared, display) = (&self.shared, self.display);
        let event = self.latest.insert(shared.events.join((self.id, (head.row.revision, head.shown()), display)));
        let encode = async || -> Result<_> {
            let job = shared.compute.job().admitted();
            let frame = shared.sessions.frame(head, &job).await?;
            let position @ (revision, generation) = (frame.head.row.revision, frame.generation);
            let start = format!("event: board\nid: {revision}-{generation}\ndata: ");
            Ok((position, session::write(frame, display, [start.into(), "\n\n".into()], &job).await?.finish()))
        };
        let (position, bytes) = event.get_or_try_init(encode).await?;
        self.sent = *position;
        Ok(bytes.clone())
    }
}
