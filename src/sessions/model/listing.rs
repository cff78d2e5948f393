//! Sessions in bulk, without their boards.

use uuid::Uuid;

use super::clock::Micros;
use super::session::Snapshot;
use crate::error::Result;

#[derive(Clone, Copy)]
pub(crate) enum Order {
    OldestFirst,
    NewestFirst,
}

pub(crate) struct Page {
    /// A damaged one is an error of its own.
    pub(crate) sessions: Vec<Result<Snapshot>>,
    /// What the next page starts after, if there is one.
    pub(crate) next: Option<Uuid>,
}

/// Figures of all sessions together.
pub(crate) struct Totals {
    pub(crate) sessions: u64,
    /// Those of all histories.
    pub(crate) cells: u64,
    /// How long the most overdue session has been waiting for the evolver.
    pub(crate) overdue: Micros,
}
