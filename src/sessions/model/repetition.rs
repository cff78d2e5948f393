//! What is known of when a world repeats. It may be known ahead of the clock, and is shown only
//! once the clock is there.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Repetition {
    /// From the history's origin up to this generation, no board comes back.
    pub(crate) searched_to: u64,
    pub(crate) first: Option<Repeat>,
}

/// The first time since the history's origin that a board comes back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Repeat {
    pub(crate) generation: u64,
    pub(crate) period: u64,
    /// Unknown if the cycle may have begun before a checkpoint of release 1.
    pub(crate) settled_at: Option<u64>,
}

impl Repetition {
    /// Of a world that has evolved undisturbed only since `origin`.
    pub(crate) fn unknown(origin: u64) -> Self {
        Self {
            searched_to: origin,
            first: None,
        }
    }

    /// The first repeat, if it has happened by `generation`.
    pub(crate) fn seen_by(&self, generation: u64) -> Option<Repeat> {
        self.first.filter(|repeat| repeat.generation <= generation)
    }
}
