//! The arithmetic of a session: which generation it shows, how far ahead it may, and when it
//! expires.

use life_engine::{Algorithm, Cost};

use crate::config::MAX_SAFE_INTEGER as LAST_GENERATION;
use crate::sessions::store::{Micros, NEVER, Row, SECOND, Snapshot};

/// The most work that a read may have to do from the checkpoint: about 100 ms of the vector kernel.
const READ_BUDGET: u64 = 1 << 33;

impl Snapshot {
    /// The generation that the session's clock has reached.
    pub(crate) fn clock(&self) -> u64 {
        let Row {
            anchor_generation,
            anchor_time,
            rate,
            paused,
            ..
        } = self.row;
        let running = if paused {
            0
        } else {
            (self.now - anchor_time).max(0)
        };
        anchor_generation
            .saturating_add((running as f64 * rate / SECOND as f64) as u64)
            .min(LAST_GENERATION)
    }

    /// The generation that a read shows. It depends on the row and the time alone, never on how far
    /// some process has got, which is why no restart and no other replica can show an earlier one.
    pub(crate) fn shown(&self) -> u64 {
        self.clock().min(self.row.horizon).max(self.row.checkpoint)
    }

    pub(crate) fn version(&self) -> (u64, u64) {
        (self.row.revision, self.shown())
    }
}

impl Row {
    /// When the clock reaches `generation`.
    pub(crate) fn time_of(&self, generation: u64) -> Micros {
        if self.paused || generation > LAST_GENERATION {
            return NEVER;
        }
        let wait =
            generation.saturating_sub(self.anchor_generation) as f64 * SECOND as f64 / self.rate;
        // One more, against rounding the other way in `clock`.
        self.anchor_time
            .saturating_add(wait.ceil() as Micros)
            .saturating_add(1)
    }

    pub(super) fn cost(&self) -> Cost {
        Cost::new(
            self.width,
            self.height,
            self.edges,
            self.rule,
            Algorithm::Auto,
        )
    }

    /// The generations that a read's budget pays for.
    pub(super) fn generations_per_read(&self) -> u64 {
        (READ_BUDGET / self.cost().of(1, 0)).max(2)
    }

    /// Puts the checkpoint at `generation` and the horizon a read's budget ahead.
    pub(super) fn move_checkpoint(&mut self, generation: u64) {
        // With a whole period in reach, any generation is.
        let settled = self
            .period
            .is_some_and(|period| period.get() <= self.generations_per_read());
        self.checkpoint = generation;
        self.horizon = if settled {
            LAST_GENERATION
        } else {
            (generation + self.generations_per_read()).min(LAST_GENERATION)
        };
    }

    /// When the checkpoint should move: halfway to the horizon, so that it is written by work done
    /// and still keeps ahead.
    pub(super) fn checkpoint_due(&self) -> Micros {
        if self.horizon == LAST_GENERATION {
            NEVER
        } else {
            self.time_of(self.checkpoint.midpoint(self.horizon))
        }
    }

    /// When the world will have repeated for long enough to be replaced.
    pub(super) fn reseed_due(&self) -> Micros {
        let Some((reseed, repeat)) = self.reseed.zip(self.repeat) else {
            return NEVER;
        };
        self.time_of(repeat.generation)
            .saturating_add((reseed.after_seconds * SECOND as f64) as Micros)
    }

    /// The expiry to store for a use at `now`. It is a little late, so that the next reads need not
    /// write.
    pub(super) fn expiry_after(&self, now: Micros) -> Micros {
        let ttl = self.ttl_seconds as Micros * SECOND;
        if ttl == 0 {
            NEVER
        } else {
            now + ttl + (ttl / 4).min(60 * SECOND)
        }
    }

    /// The row's expiry, or a later one if that falls short for a use at `now`.
    pub(super) fn expiry_at_least(&self, now: Micros) -> Micros {
        if self.needs_extending(now) {
            self.expiry_after(now)
        } else {
            self.expires_at
        }
    }

    /// Whether the stored expiry falls short of the time to live from `now`.
    pub(super) fn needs_extending(&self, now: Micros) -> bool {
        self.expires_at < now + self.ttl_seconds as Micros * SECOND
    }
}
