//! A session's row, without its board.

use std::num::NonZeroU64;
use std::sync::Arc;

use life_engine::{Edges, Enclosure, Rule};
use uuid::Uuid;

use super::Micros;
use super::board::StoredBoard;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// What clients call it. A later session may have the same.
    pub(crate) id: Arc<str>,
    /// No other session ever has it, and it sorts by age.
    pub(crate) uid: Uuid,
    pub(crate) name: Option<String>,
    pub(crate) rule: Rule,
    pub(crate) edges: Edges,
    pub(crate) width: u64,
    pub(crate) height: u64,
    pub(crate) revision: u64,
    pub(crate) rate: f64,
    pub(crate) paused: bool,
    /// The clock read `anchor_generation` at `anchor_time`.
    pub(crate) anchor_generation: u64,
    pub(crate) anchor_time: Micros,
    /// The generation of the stored board.
    pub(crate) checkpoint: u64,
    /// The last generation that a read may show. It never falls within a revision.
    pub(crate) horizon: u64,
    /// Known only if the stored board itself comes back. It spares work, and is never shown.
    pub(crate) period: Option<NonZeroU64>,
    /// The generations of the latest and of the oldest kept board, and how many there are.
    pub(crate) origin: u64,
    pub(crate) oldest_generation: u64,
    pub(crate) kept_boards: u64,
    /// From the origin up to this generation, no board comes back.
    pub(crate) searched_to: u64,
    /// It may be known before the clock gets there.
    pub(crate) repeat: Option<Repeat>,
    pub(crate) reseed: Option<Reseed>,
    pub(crate) reseeds: u64,
    pub(crate) ttl_seconds: u64,
    pub(crate) created_at: Micros,
    pub(crate) expires_at: Micros,
}

/// The first time since the origin that a board comes back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Repeat {
    pub(crate) generation: u64,
    pub(crate) period: u64,
    /// Unknown if the cycle may have begun before a checkpoint of release 1.
    pub(crate) settled_at: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reseed {
    pub(crate) after_seconds: f64,
    pub(crate) density: f64,
    pub(crate) seed: u64,
}

/// A row, and the time at which it was read.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub(crate) row: Row,
    pub(crate) now: Micros,
}

impl Row {
    pub(crate) fn cells(&self) -> u64 {
        self.width * self.height
    }

    /// The bytes of one of its boards, as stored.
    pub(crate) fn board_len(&self) -> u64 {
        StoredBoard::len(self.width, self.height)
    }

    /// Golly's suffix, if the edges have a shift or a twist that their topology does not tell.
    pub(crate) fn grid(&self) -> Option<String> {
        Enclosure::new(self.edges, self.width, self.height)
            .ok()?
            .detail()
    }

    /// The edges as they are stored.
    pub(super) fn stored_edges(&self) -> String {
        self.grid()
            .unwrap_or_else(|| self.edges.topology().to_string())
    }

    /// What the checksum of the stored board covers besides its cells.
    pub(crate) fn board_description(&self) -> String {
        let Self {
            rule,
            width,
            height,
            checkpoint,
            ..
        } = self;
        format!(
            "{rule} {} {width} {height} {checkpoint} {}",
            self.stored_edges(),
            self.period.map_or(0, NonZeroU64::get)
        )
    }
}
