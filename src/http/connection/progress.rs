//! Where a connection is in its round of request and answer. Its socket and its timer act on that.

use tokio::time::Instant;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// Between requests, with nothing of the next one read.
    Idle,
    /// Reading a request's head, or waiting for the first.
    Head,
    /// The handler has the request.
    Handling,
    /// The handler has given its answer to the request that came at that time.
    Answering(Instant),
}

pub(super) type Progress = std::sync::Arc<std::sync::Mutex<Phase>>;
