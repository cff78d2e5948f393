//! What answers that stay open have in common: a cap, an end at shutdown, and work that they can
//! share.

use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderName;
use bytes::Bytes;
use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::clients::{Share, Slot};
use crate::error::{Code, Result};
use crate::sessions::model::Version;
use crate::sync::WeakMap;
use crate::wire::format::Format;
use crate::wire::look::Look;
use crate::wire::output::Baseline;
use crate::wire::output::picture::Shades;
use crate::wire::viewport::Viewport;

/// Tells nginx to pass a stream on as it comes.
pub(super) const UNBUFFERED: (HeaderName, &str) =
    (HeaderName::from_static("x-accel-buffering"), "no");

/// How a stream shows a board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Rendering {
    Event {
        format: Option<Format>,
        viewport: Viewport,
    },
    Picture {
        viewport: Viewport,
        look: Look,
        /// Cells' ages depend on all the frames that a watcher has had, so those are its own.
        only_for: Option<Uuid>,
    },
    Terminal(Viewport),
}

/// A session's board, encoded by the first watcher to need it.
pub(super) type Frame = OnceCell<Encoded>;

pub(super) struct Encoded {
    /// It may be later than the one that was asked for.
    pub(super) version: Version,
    pub(super) bytes: Bytes,
    pub(super) trace: Option<Arc<Trace>>,
}

/// What a frame leaves for the next, if that shows how the board has changed.
pub(super) enum Trace {
    Cells(Baseline),
    Shades(Shades),
}

/// Watchers that want the same share one frame.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct FrameKey {
    pub(super) uid: Uuid,
    pub(super) version: Version,
    pub(super) rendering: Rendering,
    /// The frame before, if that left a trace.
    pub(super) since: Option<Version>,
}

/// Counts a stream as open until it is dropped.
pub(super) struct StreamPermit {
    _of_client: Option<Slot>,
    _of_server: OwnedSemaphorePermit,
}

pub(crate) struct Streams {
    /// Cancelled at shutdown.
    pub(crate) draining: CancellationToken,
    pub(super) frames: WeakMap<FrameKey, Frame>,
    limit: u64,
    slots: Arc<Semaphore>,
    started: Instant,
}

impl Streams {
    pub(super) fn new(limit: u64) -> Self {
        let draining = CancellationToken::new();
        let slots = Arc::new(Semaphore::new(limit as usize));
        Self {
            draining,
            frames: WeakMap::default(),
            limit,
            slots,
            started: Instant::now(),
        }
    }

    pub(super) fn admit(&self, share: Option<&Arc<Share>>) -> Result<StreamPermit> {
        let refusal = |_| {
            Code::Busy.error(
                "too many streams and long polls are open (--max-streams); try again shortly",
            )
        };
        Ok(StreamPermit {
            _of_client: share.map(|share| share.admit_stream()).transpose()?,
            _of_server: self.slots.clone().try_acquire_owned().map_err(refusal)?,
        })
    }

    pub(super) fn open(&self) -> u64 {
        self.limit - self.slots.available_permits() as u64
    }

    /// The first multiple of `interval` that is still to come. Watchers that wake together share a
    /// query.
    pub(super) fn next_tick(&self, interval: Duration) -> Instant {
        let now = Instant::now();
        let since_last_tick = (now - self.started).as_nanos() % interval.as_nanos();
        now + interval - Duration::from_nanos(since_last_tick as u64)
    }
}
