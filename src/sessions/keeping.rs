//! What the history keeps of a change, and what it drops to make room. A small edit is kept as its
//! cells. It needs the board before it, so a board and the edits after it are dropped together.

use std::sync::Arc;

use super::Sessions;
use super::change::Edit;
use super::draft::Draft;
use super::model::{COST_PER_REPLAY, Entry, EntryKind, History, Session, Shape};
use super::setback::Attempt;
use super::store::{Dropped, Kept, KeptCells, StoredBoard, StoredEdit};
use super::world::pass_over;
use crate::compute::{Held, Job};
use crate::error::Result;

/// An edit of more cells than this is kept as a board.
const MOST_CELLS_OF_AN_EDIT: u64 = 256;
/// After this many edits a board is kept, which bounds what a replay reads.
const MOST_EDITS_IN_A_ROW: u64 = 255;

/// Whether a session may grow among the cells of all sessions. Finding out takes a query.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Room {
    /// The commit fails if it may not.
    Assume,
    Check,
}

/// The most that one history may hold.
struct Quota {
    boards: u64,
    bytes: u64,
    cells: u64,
}

impl Quota {
    fn allows(&self, history: History) -> bool {
        history.boards <= self.boards && history.bytes <= self.bytes && history.cells <= self.cells
    }
}

/// A history that has made room for a new entry, and has it.
struct Extended {
    history: History,
    dropped: Option<Dropped>,
}

impl Sessions {
    /// Adds the board shown to the history. If an `edit` made it, its cells may do.
    pub(super) async fn keep(
        &self,
        draft: &mut Draft,
        edit: Option<Arc<Edit>>,
        most_cells: u64,
        job: &Job,
    ) -> Attempt<()> {
        let quota = Quota {
            boards: self.limits.max_history.into(),
            bytes: self.limits.max_history_bytes.0,
            cells: most_cells - (draft.stored.counted_cells() - draft.stored.history.cells),
        };
        if let Some(edit) = edit
            && quota.boards > 1
            && let Some(kept) = as_small_edit(edit, draft, job).await?
            && let Some(extended) = self.extend(draft, kept.entry(), &quota).await?
        {
            draft.set_history(extended.history, extended.dropped, Some(kept));
            return Ok(());
        }

        let kept = as_board(draft, job).await?;
        match self.extend(draft, kept.entry(), &quota).await? {
            Some(extended) => draft.set_history(extended.history, extended.dropped, Some(kept)),
            None => keep_only(kept, draft),
        }
        Ok(())
    }

    /// The most that `session` may count towards the cells of all sessions, as far as `room` asks.
    pub(super) async fn find_room(&self, session: &Session, room: Room) -> Result<u64> {
        if room == Room::Assume {
            return Ok(u64::MAX);
        }
        // A commit counts expired sessions until they are swept.
        self.sweep_all().await?;
        self.most_cells_of(session).await
    }

    /// The same for a checkpoint that moves. Only that of the plane grows, so only that one is worth
    /// a query.
    pub(super) async fn room_to_grow(&self, session: &Session) -> Result<u64> {
        match session.shape {
            Shape::Plane => self.most_cells_of(session).await,
            Shape::Finite(_) => Ok(u64::MAX),
        }
    }

    async fn most_cells_of(&self, session: &Session) -> Result<u64> {
        let free = self
            .limits
            .max_total_cells
            .saturating_sub(self.store.totals().await?.cells);
        Ok(session.counted_cells() + free)
    }

    /// Drops as few of the oldest entries as will make room for `new`. None if all would have to
    /// go.
    async fn extend(&self, draft: &Draft, new: Entry, quota: &Quota) -> Attempt<Option<Extended>> {
        let session = draft.shown.session();
        let whole = session.history.and(new, session.shape);
        if quota.allows(whole) {
            return Ok(Some(Extended {
                history: whole,
                dropped: None,
            }));
        }

        let mut entries = self.entries(&draft.stored).await?;
        // The draft may have returned to the past.
        entries.retain(|entry| entry.version.revision <= session.history.origin.revision);
        let mut shortened = (1..entries.len())
            .filter(|&first| entries[first].kind == EntryKind::Board)
            .map(|first| Extended {
                history: History::of(&entries[first..], session.shape).and(new, session.shape),
                dropped: Some(Dropped::Before(entries[first].version.revision)),
            });
        Ok(shortened.find(|extended| quota.allows(extended.history)))
    }
}

/// Makes the board shown the history of a new session.
pub(super) async fn keep_first_board(draft: &mut Draft, job: &Job) -> Result<()> {
    let kept = as_board(draft, job).await?;
    let history = History::of(&[kept.entry()], draft.stored.shape);
    draft.set_history(history, None, Some(kept));
    Ok(())
}

/// The latest board is kept whatever the limits say.
fn keep_only(board: Held<Kept>, draft: &mut Draft) {
    let history = History::of(&[board.entry()], draft.stored.shape);
    let dropped = Dropped::Before(board.version.revision);
    draft.set_history(history, Some(dropped), Some(board));
}

async fn as_board(draft: &Draft, job: &Job) -> Result<Held<Kept>> {
    let board = draft.encoded_for_history(job).await?;
    Ok(board.map(|board| Kept {
        version: draft.shown.version(),
        rule: draft.shown.session().rule.clone(),
        cells: KeptCells::Board(board),
    }))
}

/// None if the edit is large, or if it would be too far a replay from the latest board.
async fn as_small_edit(edit: Arc<Edit>, draft: &Draft, job: &Job) -> Result<Option<Held<Kept>>> {
    let session = draft.shown.session();
    let Session { shape, history, .. } = *session;
    let rule = session.rule.clone();
    let version = draft.shown.version();
    let generations = version
        .generation
        .saturating_sub(history.latest_board_generation);
    let replay = session.cost_of_replay(generations, history.edits_since_board);
    if history.edits_since_board >= MOST_EDITS_IN_A_ROW || replay > COST_PER_REPLAY {
        return Ok(None);
    }

    job.run(pass_over(shape, &rule), move |job| {
        let Some(cells) = edit.cells_if_at_most(MOST_CELLS_OF_AN_EDIT)? else {
            return Ok(None);
        };
        let description = StoredBoard::describe_kept(&rule, version.generation);
        let kept = Kept {
            version,
            rule,
            cells: KeptCells::Edit(StoredEdit::encode(&cells, &description)),
        };
        Ok(Some(job.memory().work(kept.entry().bytes)?.hold(kept)))
    })
    .await
}
