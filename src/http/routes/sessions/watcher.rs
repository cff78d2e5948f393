//! A stream of a session's boards. A frame is made only when the client has room for it, from the
//! session as it is then, so a slow reader skips ahead and nothing piles up.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;
use tracing::{Instrument, Span};

use crate::compute::Job;
use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::streams::{Frame, Rendering, UNBUFFERED};
use crate::sessions::store::Snapshot;
use crate::sessions::{Address, KEEP_ALIVE, Session, Version};
use crate::wire::input::field::Field;
use crate::wire::input::scalars::Number;

const DEFAULT_FPS: f64 = 10.0;
/// A higher `fps` is allowed and gives this.
const FASTEST_FPS: f64 = 240.0;
/// A day a frame.
const SLOWEST_FPS: f64 = 1.0 / 86_400.0;
/// Proxies drop a connection that is silent for long.
const HEARTBEAT: Duration = Duration::from_secs(5);

pub(super) const FPS: Field<Number> = Field {
    name: "fps",
    kind: Number {
        zero: false,
        max: None,
    },
    doc: "The most frames a second. Default 10.",
};

/// One kind of stream.
pub(super) trait Channel: Copy + Send + Sync + 'static {
    const CONTENT_TYPE: &str;
    const OPENING: &str = "";

    /// Equal for channels whose frames are.
    fn rendering(self) -> Rendering;

    fn frame(self, session: Session, job: &Job) -> impl Future<Output = Result<Bytes>> + Send;

    /// What keeps a quiet stream open, or none to send the board again.
    fn heartbeat(self) -> Option<&'static str>;

    /// The last piece, when the session is gone or the stream fails.
    fn ending(self, id: &str, cause: Error) -> String;
}

pub(super) async fn watch<C: Channel>(
    channel: C,
    address: &Address,
    fps: Option<f64>,
    state: AppState,
) -> Result<Response> {
    let (frame_time, permit) = (
        1.0 / fps.unwrap_or(DEFAULT_FPS).clamp(SLOWEST_FPS, FASTEST_FPS),
        state.streams.admit()?,
    );
    let snapshot = state.sessions.snapshot(address).await?;
    let mut watcher = Watcher {
        address: address.pinned_to(&snapshot.row),
        channel,
        frame_time: Duration::from_secs_f64(frame_time),
        look_interval: Duration::from_secs_f64(
            frame_time / (frame_time / KEEP_ALIVE.as_secs_f64()).ceil(),
        ),
        sent: (0, 0),
        sent_at: Instant::now(),
        latest: None,
        draining: state.streams.draining.child_token(),
        _permit: permit,
        state,
    };
    let (first, span) = (watcher.frame(snapshot).await?, Span::current());
    let rest = stream::unfold(Some(watcher), move |watcher| {
        async { watcher?.next().await }.instrument(span.clone())
    });
    let pieces = stream::iter([C::OPENING.into(), first])
        .chain(rest)
        .map(Ok::<_, Infallible>);
    Ok((
        [
            (CONTENT_TYPE, C::CONTENT_TYPE),
            (CACHE_CONTROL, "no-cache"),
            UNBUFFERED,
        ],
        Body::from_stream(pieces),
    )
        .into_response())
}

struct Watcher<C> {
    state: AppState,
    address: Address,
    channel: C,
    frame_time: Duration,
    /// Divides the frame time, and is short enough to keep the session alive and to notice its
    /// deletion soon.
    look_interval: Duration,
    sent: Version,
    sent_at: Instant,
    /// Held until the next look, for watchers that come to the same version a moment later.
    latest: Option<Arc<Frame>>,
    draining: CancellationToken,
    _permit: OwnedSemaphorePermit,
}

impl<C: Channel> Watcher<C> {
    /// The next piece of the stream, and the watcher unless that piece is the last.
    async fn next(mut self) -> Option<(Bytes, Option<Self>)> {
        let quiet_since = Instant::now();
        loop {
            let is_quiet = quiet_since.elapsed() >= HEARTBEAT;
            if let Some(heartbeat) = self.channel.heartbeat().filter(|_| is_quiet) {
                return Some((heartbeat.into(), Some(self)));
            }
            let tick = self.state.streams.next_tick(self.look_interval);
            self.draining.run_until_cancelled(sleep_until(tick)).await?;
            self.latest = None;
            match self.look(tick, is_quiet).await {
                Ok(Some(frame)) => return Some((frame, Some(self))),
                Ok(None) => {}
                // The stream outlasts an outage or an overload, and goes on afterwards.
                Err(error) if error.is_transient() => {}
                Err(error) => {
                    return Some((self.channel.ending(&self.address.id, error).into(), None));
                }
            }
        }
    }

    async fn look(&mut self, tick: Instant, even_if_unchanged: bool) -> Result<Option<Bytes>> {
        let snapshot = self.state.sessions.snapshot(&self.address).await?;
        // The allowance is for the rounding of the interval.
        let too_soon = tick + Duration::from_micros(100) < self.sent_at + self.frame_time;
        if !even_if_unchanged && (too_soon || snapshot.version() <= self.sent) {
            return Ok(None);
        }
        let frame = self.frame(snapshot).await?;
        self.sent_at = tick;
        Ok(Some(frame))
    }

    async fn frame(&mut self, snapshot: Snapshot) -> Result<Bytes> {
        let (state, channel) = (&self.state, self.channel);
        let frame = self.latest.insert(state.streams.frames.get_or_create((
            snapshot.row.uid,
            snapshot.version(),
            channel.rendering(),
        )));
        let encode = async || -> Result<_> {
            let job = Job::new(&state.compute).admitted();
            let session = state.sessions.session(snapshot, &job).await?;
            Ok((session.version(), channel.frame(session, &job).await?))
        };
        let (version, bytes) = frame.get_or_try_init(encode).await?;
        self.sent = *version;
        Ok(bytes.clone())
    }
}
