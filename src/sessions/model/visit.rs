//! A session's appointment with the evolver.

use super::Micros;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub(crate) queue: Queue,
    pub(crate) at: Micros,
}

/// Each queue is served by itself and in order of time, so no session waits behind dearer ones. The
/// numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Queue {
    /// The visit takes about a millisecond and little memory, so many can be under way at once.
    Quick = 0,
    Long = 1,
    /// One visit was not enough for the session to catch up, or takes very long.
    Backlog = 2,
}

impl Queue {
    pub(crate) const ALL: [Self; 3] = [Self::Quick, Self::Long, Self::Backlog];
}
