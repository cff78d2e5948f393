//! What a client may set on a session.

/// The settings that a client gave. The others stay as they are.
pub(crate) struct Settings {
    pub(crate) paused: Option<bool>,
    pub(crate) rate: Option<f64>,
    /// An empty name is no name.
    pub(crate) name: Option<String>,
    pub(crate) ttl_seconds: Option<u64>,
    pub(crate) reseeding: Option<Reseeding>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Reseeding {
    Off,
    On(Reseed),
}

/// How a world that has repeated for `after_seconds` is replaced by a soup.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reseed {
    pub(crate) after_seconds: f64,
    pub(crate) density: f64,
    pub(crate) seed: u64,
}

impl Settings {
    /// These, and for those that were not given, `others`.
    pub(crate) fn or(self, others: Self) -> Self {
        Self {
            paused: self.paused.or(others.paused),
            rate: self.rate.or(others.rate),
            name: self.name.or(others.name),
            ttl_seconds: self.ttl_seconds.or(others.ttl_seconds),
            reseeding: self.reseeding.or(others.reseeding),
        }
    }
}

impl Reseeding {
    pub(crate) fn if_on(self) -> Option<Reseed> {
        match self {
            Self::Off => None,
            Self::On(reseed) => Some(reseed),
        }
    }
}
