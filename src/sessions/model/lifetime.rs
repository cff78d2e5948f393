//! When a session expires. The stored time is a little late, so that most reads need not write.

use super::clock::{Micros, NEVER, SECOND};

/// The stored time is late by a quarter of the time to live, and by at most this.
const MOST_SLACK: Micros = 60 * SECOND;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lifetime {
    /// 0 keeps the session for good.
    pub(crate) ttl_seconds: u64,
    pub(crate) created_at: Micros,
    pub(crate) expires_at: Micros,
}

impl Lifetime {
    fn ttl(&self) -> Micros {
        self.ttl_seconds as Micros * SECOND
    }

    /// Starts the time to live again.
    pub(crate) fn renew(&mut self, now: Micros) {
        let ttl = self.ttl();
        self.expires_at = if ttl == 0 {
            NEVER
        } else {
            now + ttl + (ttl / 4).min(MOST_SLACK)
        };
    }

    /// Whether the expiry is nearer than the time to live, for a use at `now`.
    pub(crate) fn needs_renewing(&self, now: Micros) -> bool {
        self.expires_at < now + self.ttl()
    }
}
