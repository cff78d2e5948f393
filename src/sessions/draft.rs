//! A session on its way to being stored. It starts as what a read shows, and notes which of its
//! parts have become new.

use super::model::{Checkpoint, History, Micros, Repetition, Session, Shape};
use super::shown::Shown;
use super::store::{Dropped, Kept, Record, SearchUpdate, StoredBoard, Waypoint};
use super::{schedule, scout};
use crate::compute::{Held, Job};
use crate::error::Result;

pub(super) struct Draft {
    /// The session as the database has it.
    pub(super) stored: Session,
    /// The session as it is to become.
    pub(super) shown: Shown,
    board: Option<Held<StoredBoard>>,
    dropped: Vec<Dropped>,
    added: Option<Held<Kept>>,
    waypoints: Vec<Held<Waypoint>>,
    search: NewSearch,
}

enum NewSearch {
    Unchanged,
    /// The next search starts from the origin, if there is a next.
    WithoutState,
    Suspended(Held<Vec<u8>>),
}

impl Draft {
    pub(super) fn new(shown: Shown) -> Self {
        Self {
            stored: shown.session().clone(),
            shown,
            board: None,
            dropped: Vec::new(),
            added: None,
            waypoints: Vec::new(),
            search: NewSearch::Unchanged,
        }
    }

    pub(super) fn session(&mut self) -> &mut Session {
        &mut self.shown.snapshot.session
    }

    /// Sets the clock to the generation shown.
    pub(super) fn restart_clock(&mut self) {
        let Shown {
            snapshot,
            generation,
            ..
        } = &mut self.shown;
        snapshot.session.clock.restart(*generation, snapshot.now);
    }

    /// Makes the board shown the checkpoint. A world on the plane may grow until the session counts
    /// `most_cells` towards those of all sessions.
    pub(super) async fn move_checkpoint(&mut self, most_cells: u64, job: &Job) -> Result<()> {
        let is_plane = self.stored.shape == Shape::Plane;
        if is_plane {
            scout::look_for_period(&mut self.shown, job).await?;
        }
        let (generation, period) = (self.shown.generation, self.shown.world.period());
        let table_len = self.shown.world.rule().table_text().map_or(0, str::len) as u64;
        let session = self.session();
        session.checkpoint = Checkpoint {
            reserved_bytes: table_len,
            ..Checkpoint::new(generation, period, session.generations_per_read())
        };
        let description = StoredBoard::describe_checkpoint(session);
        let board = self.shown.world.encoded(description, job).await?;

        if is_plane {
            let scouted = scout::checkpoint(&self.shown, board.len(), most_cells, job).await?;
            let is_same_revision = self.shown.session().revision == self.stored.revision;
            self.session().checkpoint = match is_same_revision {
                true => scouted.after(self.stored.checkpoint),
                false => scouted,
            };
        }
        self.board = Some(board);
        Ok(())
    }

    /// Its latest entry is the origin of a new search for the period.
    pub(super) fn set_history(
        &mut self,
        history: History,
        dropped: Option<Dropped>,
        added: Option<Held<Kept>>,
    ) {
        self.session().history = history;
        self.dropped.extend(dropped);
        self.added = added;
        self.set_repetition(Repetition::unknown(history.origin.generation), None);
    }

    /// Makes the board shown a waypoint.
    pub(super) async fn leave_waypoint(&mut self, job: &Job) -> Result<()> {
        let spacing = self.stored.waypoint_spacing();
        let board = self.encoded_for_history(job).await?;
        let waypoint = board.map(|board| Waypoint::new(self.shown.generation, spacing, board));
        self.waypoints.push(waypoint);
        Ok(())
    }

    pub(super) async fn encoded_for_history(&self, job: &Job) -> Result<Held<StoredBoard>> {
        let description =
            StoredBoard::describe_kept(&self.shown.session().rule, self.shown.generation);
        self.shown.world.encoded(description, job).await
    }

    /// `state` is that of a search that is to go on later.
    pub(super) fn set_repetition(&mut self, repetition: Repetition, state: Option<Held<Vec<u8>>>) {
        self.session().repetition = repetition;
        self.search = state.map_or(NewSearch::WithoutState, NewSearch::Suspended);
    }

    /// The expiry to store when the answer is ready at `now`. It is the one in that answer, unless
    /// that took long to make.
    pub(super) fn expiry_at(&self, now: Micros) -> Micros {
        let mut lifetime = self.shown.session().lifetime;
        if lifetime.needs_renewing(now) {
            lifetime.renew(now);
        }
        lifetime.expires_at
    }

    /// What is to be stored. With no `expires_at`, the stored one stays.
    pub(super) fn record(&self, expires_at: Option<Micros>) -> Record<'_> {
        let session = self.shown.session();
        let search = match &self.search {
            NewSearch::Unchanged => SearchUpdate::Unchanged,
            NewSearch::WithoutState => SearchUpdate::New { state: None },
            NewSearch::Suspended(state) => SearchUpdate::New { state: Some(state) },
        };
        Record {
            session,
            next_visit: schedule::next_visit(&self.shown.snapshot),
            expires_at,
            board: self.board.as_deref(),
            search,
            dropped: &self.dropped,
            added: self.added.as_deref().into_iter().collect(),
            waypoints: self.waypoints.iter().map(|waypoint| &**waypoint).collect(),
        }
    }
}
