//! A session on its way to being stored, and which parts of it are new.

use super::Session;
use super::boards::stored;
use crate::compute::{Job, Reservation};
use crate::error::Result;
use crate::sessions::store::{HistoryEdit, Micros, Record, Row, StoredBoard};

pub(super) struct Draft {
    pub(super) session: Session,
    /// As in [`Record`].
    pub(super) search: Option<Option<Vec<u8>>>,
    pub(super) history: Option<HistoryEdit>,
    board: Option<StoredBoard>,
    /// For the stored forms in it.
    pub(super) memory: Vec<Reservation>,
}

impl Draft {
    pub(super) fn new(session: Session) -> Self {
        Self {
            session,
            search: None,
            history: None,
            board: None,
            memory: Vec::new(),
        }
    }

    pub(super) fn row(&mut self) -> &mut Row {
        &mut self.session.snapshot.row
    }

    /// Makes the session's board the checkpoint.
    pub(super) async fn move_checkpoint(&mut self, job: &Job) -> Result<()> {
        let Session {
            snapshot,
            generation,
            world,
            ..
        } = &mut self.session;
        snapshot.row.period = world.period();
        snapshot.row.move_checkpoint(*generation);
        let board = stored(world, snapshot.row.board_description(), &snapshot.row, job).await?;
        self.board = Some(board.value);
        self.memory.push(board.memory);
        Ok(())
    }

    /// Takes the new parts out. The draft must outlive the record, whose memory it holds.
    pub(super) fn record(&mut self, expires_at: Option<Micros>) -> Record {
        let (row, visit_at) = (
            self.session.snapshot.row.clone(),
            self.session.snapshot.visit_due(),
        );
        Record {
            row,
            visit_at,
            expires_at,
            board: self.board.take(),
            search: self.search.take(),
            history: self.history.take(),
        }
    }
}
