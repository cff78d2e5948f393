//! A session to its columns. They are in groups, each of which is written as a whole or left as it
//! is.

use std::num::NonZeroU64;

use super::board::{StoredBoard, edges_as_text};
use super::history::{Dropped, Kept};
use super::statement::{Named, Statement};
use super::waypoints::Waypoint;
use crate::sessions::model::{Micros, Session, Visit};

/// What is to be stored of a session. What is `None` stays as it is.
pub(crate) struct Record<'a> {
    pub(crate) session: &'a Session,
    pub(crate) next_visit: Visit,
    pub(crate) expires_at: Option<Micros>,
    /// That of a new checkpoint.
    pub(crate) board: Option<&'a StoredBoard>,
    pub(crate) search: SearchUpdate<'a>,
    pub(crate) dropped: &'a [Dropped],
    pub(crate) added: Vec<&'a Kept>,
    pub(crate) waypoints: Vec<&'a Waypoint>,
}

#[derive(Clone, Copy)]
pub(crate) enum SearchUpdate<'a> {
    Unchanged,
    /// The session's repetition is new. An unfinished search may have a state that is worth
    /// keeping.
    New {
        state: Option<&'a [u8]>,
    },
}

impl<'a> Record<'a> {
    /// These never change.
    pub(super) fn identity(&self) -> Vec<Named<'a>> {
        let Session {
            id,
            uid,
            client,
            shape,
            lifetime,
            ..
        } = self.session;
        vec![
            ("id", (**id).into()),
            ("uid", (*uid).into()),
            ("client", client.map(|client| client.0).into()),
            ("topology", edges_as_text(*shape).into()),
            ("width", shape.nominal_size().width.into()),
            ("height", shape.nominal_size().height.into()),
            ("created_at", lifetime.created_at.into()),
        ]
    }

    /// Every revision writes these.
    pub(super) fn settings(&self) -> Vec<Named<'a>> {
        let session = self.session;
        let Session { clock, history, .. } = session;
        let reseed = session.reseeding.if_on();
        vec![
            ("name", session.name.as_deref().into()),
            ("revision", session.revision.into()),
            ("rate", clock.rate.into()),
            ("paused", clock.paused.into()),
            ("anchor_generation", clock.anchor_generation.into()),
            ("anchor_time", clock.anchor_time.into()),
            ("origin_generation", history.origin.generation.into()),
            ("origin_revision", history.origin.revision.into()),
            ("oldest_generation", history.oldest_generation.into()),
            (
                "latest_board_generation",
                history.latest_board_generation.into(),
            ),
            ("edits_since_board", history.edits_since_board.into()),
            ("kept_boards", history.boards.into()),
            ("kept_bytes", history.bytes.into()),
            (
                "reseed_after",
                reseed.map(|reseed| reseed.after_seconds).into(),
            ),
            ("reseed_density", reseed.map(|reseed| reseed.density).into()),
            ("reseed_seed", reseed.map(|reseed| reseed.seed).into()),
            ("reseeds", session.reseeds.into()),
            ("ttl_seconds", session.lifetime.ttl_seconds.into()),
        ]
    }

    /// The second is part of the first, so they are written together.
    pub(super) fn weight(&self) -> Vec<Named<'a>> {
        vec![
            ("kept_cells", self.session.counted_cells().into()),
            (
                "reserved_bytes",
                self.session.checkpoint.reserved_bytes.into(),
            ),
        ]
    }

    /// What may also change within a revision, as far as it is new.
    pub(super) fn progress(&self) -> Vec<Named<'a>> {
        let Session {
            rule,
            checkpoint,
            repetition,
            ..
        } = self.session;
        let mut columns = vec![
            ("queue", (self.next_visit.queue as u64).into()),
            ("next_visit", self.next_visit.at.into()),
        ];
        if let Some(expires_at) = self.expires_at {
            columns.push(("expires_at", expires_at.into()));
        }
        if let Some(board) = self.board {
            columns.extend([
                ("rule", rule.stable_spelling().into()),
                ("checkpoint_generation", checkpoint.generation.into()),
                ("horizon", checkpoint.horizon.into()),
                ("period", checkpoint.period.map(NonZeroU64::get).into()),
                ("board", board.as_bytes().into()),
            ]);
        }
        if let SearchUpdate::New { state } = self.search {
            let first = repetition.first;
            columns.extend([
                ("searched_to", repetition.searched_to.into()),
                ("cycle_period", first.map(|repeat| repeat.period).into()),
                ("repeats_at", first.map(|repeat| repeat.generation).into()),
                (
                    "settled_at",
                    first.and_then(|repeat| repeat.settled_at).into(),
                ),
                ("search", state.into()),
            ]);
        }
        columns
    }

    /// `session`, which writes the session's own row, and the statements for its other tables.
    pub(super) fn with_other_tables(&self, session: Statement<'a>) -> Vec<Statement<'a>> {
        let uid = self.session.uid;
        let mut statements = vec![session];
        statements.extend(self.dropped.iter().flat_map(|part| part.deletions(uid)));
        statements.extend(self.added.iter().map(|kept| kept.insertion(uid)));
        statements.extend(self.waypoints.iter().map(|point| point.insertion(uid)));
        statements
    }
}
