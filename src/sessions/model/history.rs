//! A session's past. A board is kept after each change of cells or rule, and any other generation
//! is a replay.

/// A revision and a generation. They name exactly one board, and are ordered in that way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Version {
    pub(crate) revision: u64,
    pub(crate) generation: u64,
}

impl Version {
    /// Whether a change made the board that was kept at this version. If not, it is a checkpoint of
    /// release 1, which had a past of its own.
    pub(crate) fn is_change(self) -> bool {
        self.revision > 0
    }
}

/// What a session knows of its kept boards without reading them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct History {
    /// The generation of the oldest.
    pub(crate) oldest_generation: u64,
    /// The generation of the latest. The world has evolved undisturbed since.
    pub(crate) origin: u64,
    pub(crate) boards: u64,
}
