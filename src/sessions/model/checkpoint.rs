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
    /// On the plane, the stored size of this board or of that at the horizon, whichever is larger.
    /// A finite board's size follows from its shape and its states, and this is that of its table.
    pub(crate) reserved_bytes: u64,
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
            reserved_bytes: 0,
        }
    }

    /// With the horizon of an `earlier` checkpoint, if that is further.
    pub(crate) fn after(self, earlier: Self) -> Self {
        if self.horizon >= earlier.horizon {
            return self;
        }
        Self {
            horizon: earlier.horizon,
            reserved_bytes: self.reserved_bytes.max(earlier.reserved_bytes),
            ..self
        }
    }

    /// How many generations there are to the horizon.
    pub(crate) fn reach(&self) -> u64 {
        self.horizon.saturating_sub(self.generation)
    }

    /// Whether not even the next generation is within the limits.
    pub(crate) fn is_stalled(&self) -> bool {
        self.reach() == 0 && self.horizon != LAST_GENERATION
    }

    /// The generation at which it should move, if ever. Halfway to the horizon, writes are few and
    /// it still keeps ahead.
    pub(crate) fn due_generation(&self) -> Option<u64> {
        let is_final = self.horizon == LAST_GENERATION || self.is_stalled();
        (!is_final).then(|| self.generation + (self.reach() / 2).max(1))
    }
}
