//! The stored board's place in time. Reads step from it, so it also bounds how far ahead they may
//! show.

use std::num::NonZeroU64;

use super::clock::LAST_GENERATION;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    /// That of the stored board.
    pub(crate) generation: u64,
    /// The last generation that a read may show. It never falls within a revision.
    pub(crate) horizon: u64,
    /// Known only if the stored board itself comes back. It spares work, and is never shown.
    pub(crate) period: Option<NonZeroU64>,
}

impl Checkpoint {
    /// A checkpoint whose horizon is as far ahead as one read can pay for.
    pub(crate) fn new(
        generation: u64,
        period: Option<NonZeroU64>,
        generations_per_read: u64,
    ) -> Self {
        // A read that can pay for a whole period can show any generation.
        let horizon = match period {
            Some(period) if period.get() <= generations_per_read => LAST_GENERATION,
            _ => (generation + generations_per_read).min(LAST_GENERATION),
        };
        Self {
            generation,
            horizon,
            period,
        }
    }

    /// The generation at which it should move, if ever. Halfway to the horizon, writes are few and
    /// it still keeps ahead.
    pub(crate) fn due_generation(&self) -> Option<u64> {
        (self.horizon != LAST_GENERATION).then(|| self.generation.midpoint(self.horizon))
    }
}
