//! A session on its way to being stored. It starts as what a read shows, and notes which of its
//! parts have become new.

use std::ops::RangeInclusive;

use super::model::{Checkpoint, History, Micros, Repetition, Session, Version};
use super::schedule;
use super::shown::Shown;
use super::store::{HistoryEdit, KeptBoard, Record, SearchUpdate, StoredBoard};
use crate::compute::{Held, Job};
use crate::error::Result;

pub(super) struct Draft {
    /// The session as the database has it.
    pub(super) stored: Session,
    /// The session as it is to become.
    pub(super) shown: Shown,
    board: Option<Held<StoredBoard>>,
    history: Option<NewHistory>,
    search: NewSearch,
}

struct NewHistory {
    /// The revisions of the kept boards.
    stay: RangeInclusive<u64>,
    added: Option<Held<KeptBoard>>,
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
            history: None,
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

    /// Makes the board shown the checkpoint.
    pub(super) async fn move_checkpoint(&mut self, job: &Job) -> Result<()> {
        let Shown {
            snapshot,
            generation,
            world,
            ..
        } = &mut self.shown;
        let session = &mut snapshot.session;
        session.checkpoint =
            Checkpoint::new(*generation, world.period(), session.generations_per_read());

        let description = StoredBoard::describe_checkpoint(session);
        self.board = Some(world.encoded(description, job).await?);
        Ok(())
    }

    /// Adds the board shown to the history, of which only the `earlier` boards stay.
    pub(super) async fn keep_board(&mut self, earlier: &[Version], job: &Job) -> Result<()> {
        let version = self.shown.version();
        let rule = self.shown.session().rule;
        let description = StoredBoard::describe_kept(rule, version.generation);
        let board = self.shown.world.encoded(description, job).await?;

        let added = board.map(|board| KeptBoard {
            version,
            rule,
            board,
        });
        self.set_history(&[earlier, &[version]].concat(), Some(added));
        Ok(())
    }

    /// Drops all of the history but the `kept` boards.
    pub(super) fn cut_history(&mut self, kept: &[Version]) {
        self.set_history(kept, None);
    }

    /// The latest of `kept`, which is never empty, is the origin of a new search for the period.
    fn set_history(&mut self, kept: &[Version], added: Option<Held<KeptBoard>>) {
        let oldest = kept[0];
        let latest = kept[kept.len() - 1];
        self.session().history = History {
            oldest_generation: oldest.generation,
            origin: latest.generation,
            boards: kept.len() as u64,
        };
        self.history = Some(NewHistory {
            stay: oldest.revision..=latest.revision,
            added,
        });
        self.set_repetition(Repetition::unknown(latest.generation), None);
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
        let history = self.history.as_ref().map(|history| HistoryEdit {
            stay: history.stay.clone(),
            added: history.added.as_deref().map_or(&[], std::slice::from_ref),
            grows: session.history.boards > self.stored.history.boards,
        });
        let search = match &self.search {
            NewSearch::Unchanged => SearchUpdate::Unchanged,
            NewSearch::WithoutState => SearchUpdate::New { state: None },
            NewSearch::Suspended(state) => SearchUpdate::New { state: Some(state) },
        };
        Record {
            session,
            visit_at: schedule::next_visit(&self.shown.snapshot),
            expires_at,
            board: self.board.as_deref(),
            search,
            history,
        }
    }
}
