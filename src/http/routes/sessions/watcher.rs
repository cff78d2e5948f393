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
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;
use tracing::{Instrument, Span};

use crate::compute::{Effort, Job};
use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::access::Caller;
use crate::http::streams::{Encoded, Frame, FrameKey, Rendering, StreamPermit, Trace, UNBUFFERED};
use crate::sessions::model::{Snapshot, Version};
use crate::sessions::{Address, KEEP_ALIVE, Shown};
use crate::wire::input::field::Field;
use crate::wire::input::scalars::Number;

const DEFAULT_FPS: f64 = 10.0;
/// A higher `fps` is allowed and gives this.
const FASTEST_FPS: f64 = 240.0;
/// Looking at a session is charged to no share, so a client of a public server looks less often.
const FASTEST_VISITORS_FPS: f64 = 60.0;
/// A day a frame.
const SLOWEST_FPS: f64 = 1.0 / 86_400.0;
/// A frame may be this early, for the rounding of the interval between looks.
const ROUNDING: Duration = Duration::from_micros(100);
/// Proxies drop a connection that is silent for long.
const HEARTBEAT: Duration = Duration::from_secs(5);

pub(super) const FPS: Field<Number> = Field {
    name: "fps",
    kind: Number {
        allows_zero: false,
        max: None,
    },
    doc: "The most frames a second. Default 10.",
};

/// One kind of stream.
pub(super) trait Channel: Clone + Send + Sync + 'static {
    const CONTENT_TYPE: &str;
    /// Whether [`ending`](Self::ending) needs the last frame.
    const KEEPS_FRAME: bool = false;

    /// What comes before the first frame.
    fn opening(&self) -> String {
        String::new()
    }

    /// Equal for channels whose frames are.
    fn rendering(&self) -> Rendering;

    /// `before` is the trace of this watcher's last frame, if that left one.
    fn frame(
        &self,
        shown: Shown,
        before: Option<&Trace>,
        job: &Job,
    ) -> Result<(Bytes, Option<Trace>)>;

    /// That of a frame.
    fn effort(&self, _: &Shown) -> Effort {
        Effort::UNKNOWN
    }

    /// What keeps a quiet stream open, or none to send the board again.
    fn heartbeat(&self) -> Option<&'static str>;

    /// The last piece. The `cause` is why the session can't be shown, and none if the server is
    /// shutting down.
    fn ending(&self, id: &str, cause: Option<Error>, last_frame: &[u8]) -> Vec<u8>;
}

pub(super) async fn watch<C: Channel>(
    channel: C,
    address: &Address,
    fps: Option<f64>,
    caller: Caller,
    state: AppState,
) -> Result<Response> {
    let permit = state.streams.admit(caller.share())?;
    let snapshot = state.sessions.snapshot(address).await?;

    let fastest = caller.share().map_or(FASTEST_FPS, |_| FASTEST_VISITORS_FPS);
    let frame_seconds = 1.0 / fps.unwrap_or(DEFAULT_FPS).clamp(SLOWEST_FPS, fastest);
    let looks_per_frame = (frame_seconds / KEEP_ALIVE.as_secs_f64()).ceil();
    let mut watcher = Watcher {
        address: address.pinned_to(&snapshot.session),
        channel,
        frame_time: Duration::from_secs_f64(frame_seconds),
        look_interval: Duration::from_secs_f64(frame_seconds / looks_per_frame),
        sent: Version::default(),
        sent_at: Instant::now(),
        last_frame: Bytes::new(),
        trace: None,
        latest: None,
        draining: state.streams.draining.child_token(),
        _permit: permit,
        caller,
        state,
    };

    // A failure of the first frame gets a status of its own.
    let first = watcher.frame(snapshot).await?;
    let opening = watcher.channel.opening();
    let span = Span::current();
    let rest = stream::unfold(Some(watcher), move |watcher| {
        async { watcher?.next().await }.instrument(span.clone())
    });
    let pieces = stream::iter([opening.into(), first]).chain(rest);

    let headers = [
        (CONTENT_TYPE, C::CONTENT_TYPE),
        (CACHE_CONTROL, "no-cache"),
        UNBUFFERED,
    ];
    Ok((headers, Body::from_stream(pieces.map(Ok::<_, Infallible>))).into_response())
}

struct Watcher<C> {
    state: AppState,
    caller: Caller,
    address: Address,
    channel: C,
    frame_time: Duration,
    /// Divides the frame time, and is short enough to keep the session alive and to notice its
    /// deletion soon.
    look_interval: Duration,
    sent: Version,
    sent_at: Instant,
    /// Empty unless the channel keeps it.
    last_frame: Bytes,
    /// That of the frame that was sent.
    trace: Option<Arc<Trace>>,
    /// Held until the next look, for watchers that come to the same version a moment later.
    latest: Option<Arc<Frame>>,
    draining: CancellationToken,
    _permit: StreamPermit,
}

/// Which frame a look should send.
#[derive(PartialEq)]
enum Wanted {
    OnlyNew,
    /// The board again, to keep a stream open that has no heartbeat.
    Any,
}

impl<C: Channel> Watcher<C> {
    /// The next piece of the stream, and the watcher unless that piece is the last.
    async fn next(mut self) -> Option<(Bytes, Option<Self>)> {
        let quiet_since = Instant::now();
        loop {
            let is_quiet = quiet_since.elapsed() >= HEARTBEAT;
            if is_quiet && let Some(heartbeat) = self.channel.heartbeat() {
                return Some((heartbeat.into(), Some(self)));
            }

            let tick = self.state.streams.next_tick(self.look_interval);
            if self
                .draining
                .run_until_cancelled(sleep_until(tick))
                .await
                .is_none()
            {
                return Some((self.ending(None), None));
            }
            self.latest = None;

            let wanted = if is_quiet {
                Wanted::Any
            } else {
                Wanted::OnlyNew
            };
            match self.look(tick, wanted).await {
                Ok(Some(frame)) => return Some((frame, Some(self))),
                Ok(None) => {}
                // The stream outlasts an outage or an overload, and goes on afterwards.
                Err(error) if error.is_transient() => {}
                Err(error) => return Some((self.ending(Some(error)), None)),
            }
        }
    }

    fn ending(&self, cause: Option<Error>) -> Bytes {
        self.channel
            .ending(&self.address.id, cause, &self.last_frame)
            .into()
    }

    async fn look(&mut self, tick: Instant, wanted: Wanted) -> Result<Option<Bytes>> {
        let snapshot = self.state.sessions.snapshot(&self.address).await?;
        let is_time = tick + ROUNDING >= self.sent_at + self.frame_time;
        let is_new = is_time && snapshot.version() > self.sent;
        if wanted == Wanted::OnlyNew && !is_new {
            return Ok(None);
        }

        let frame = self.frame(snapshot).await?;
        self.sent_at = tick;
        Ok(Some(frame))
    }

    async fn frame(&mut self, snapshot: Snapshot) -> Result<Bytes> {
        let state = &self.state;
        let channel = self.channel.clone();
        let key = FrameKey {
            uid: snapshot.session.uid,
            version: snapshot.version(),
            rendering: channel.rendering(),
            since: self.trace.as_ref().map(|_| self.sent),
        };
        let frame = self.latest.insert(state.streams.frames.get_or_create(key));

        let before = self.trace.clone();
        let caller = &self.caller;
        let encode = async || -> Result<Encoded> {
            let job = caller.job(state).admitted();
            job.check_share()?;
            let shown = state.sessions.show(snapshot, &job).await?;
            let version = shown.version();
            let effort = channel.effort(&shown);
            let (bytes, trace) = job
                .run(effort, move |job| {
                    channel.frame(shown, before.as_deref(), job)
                })
                .await?;
            Ok(Encoded {
                version,
                bytes,
                trace: trace.map(Arc::new),
            })
        };
        let encoded = frame.get_or_try_init(encode).await?;
        self.sent = encoded.version;
        self.trace = encoded.trace.clone();
        if C::KEEPS_FRAME {
            self.last_frame = encoded.bytes.clone();
        }
        Ok(encoded.bytes.clone())
    }
}
