//! Looking back and rewinding. Life is deterministic, so any generation is a replay from the last
//! board kept before it.

use super::boards::{advanced, kept_world, reserve_stored, stored};
use super::draft::Draft;
use super::session::SharedWorld;
use super::{Session, Sessions, Version};
use crate::compute::Job;
use crate::config::Limits;
use crate::error::{Code, Result};
use crate::sessions::store::{HistoryEdit, KeptBoard, Row, Snapshot};

/// How often a look back starts again because a change came between its reads.
const MOST_ATTEMPTS: usize = 50;

#[derive(Clone, Copy)]
pub(crate) enum Rewind {
    To(u64),
    /// To just before the last change of cells or rule.
    Undo,
}

impl Row {
    pub(super) fn most_kept(&self, limits: &Limits) -> u64 {
        (limits.max_history_bytes.0 / self.board_len())
            .min(limits.max_history.into())
            .max(1)
    }

    fn check_in_history(&self, generation: u64, present: u64) -> Result<()> {
        let oldest = self.oldest_generation;
        let fault = || {
            format!(
                "`generation` is {generation}, but the session has only {oldest} \
                 (`oldest_generation`) to {present}"
            )
        };
        (oldest..=present)
            .contains(&generation)
            .then_some(())
            .ok_or_else(|| Code::InvalidRequest.error(fault()))
    }
}

impl Draft {
    /// Adds the session's board to those that are `kept`, of which the oldest go to leave `most`.
    pub(super) async fn keep_board(
        &mut self,
        mut kept: Vec<Version>,
        most: u64,
        job: &Job,
    ) -> Result<()> {
        let Session {
            snapshot: Snapshot { row, .. },
            generation,
            world,
            ..
        } = &self.session;
        let board = stored(
            world,
            KeptBoard::description(row.rule, *generation),
            row,
            job,
        )
        .await?;
        let added = KeptBoard {
            revision: row.revision,
            generation: *generation,
            rule: row.rule,
            board: board.value,
        };
        self.memory.push(board.memory);
        kept.push(self.session.version());
        self.set_history(
            &kept[kept.len().saturating_sub(most as usize)..],
            vec![added],
        );
        Ok(())
    }

    /// The latest of `kept` is the origin of a new search for the period.
    fn set_history(&mut self, kept: &[Version], added: Vec<KeptBoard>) {
        let (first, last, row) = (kept[0], kept[kept.len() - 1], self.row());
        let grows = kept.len() as u64 > row.kept_boards;
        (row.oldest_generation, row.origin, row.kept_boards) = (first.1, last.1, kept.len() as u64);
        (row.searched_to, row.repeat) = (last.1, None);
        (self.history, self.search) = (
            Some(HistoryEdit {
                stay: first.0..=last.0,
                added,
                grows,
            }),
            Some(None),
        );
    }
}

impl Sessions {
    /// The versions of the kept boards, oldest first; none if the session has changed since `row`
    /// was read.
    pub(super) async fn kept_versions(&self, row: &Row) -> Result<Option<Vec<Version>>> {
        let kept = self.store.kept_versions(row).await?;
        if kept.is_empty() && self.snapshots.again(row).await?.row.revision == row.revision {
            return Err(Code::Internal.error(format!("session {} has lost its history", row.id)));
        }
        Ok(Some(kept).filter(|kept| !kept.is_empty()))
    }

    /// The world of the board that was `kept`, at `generation`; none if the session has changed.
    pub(super) async fn replay(
        &self,
        row: &Row,
        kept: Version,
        generation: u64,
        job: &Job,
    ) -> Result<Option<SharedWorld>> {
        let _copies = reserve_stored(row, job)?;
        let Some(board) = self.store.kept_boards(row, Some(kept.0)).await?.pop() else {
            return Ok(None);
        };
        let damaged =
            || Code::Internal.error(format!("the history of session {} is damaged", row.id));
        let (row, generations) = (
            Row {
                rule: board.rule,
                ..row.clone()
            },
            generation.checked_sub(kept.1).ok_or_else(damaged)?,
        );
        advanced(
            &kept_world(row.clone(), board, job).await?,
            generations,
            &row,
            job,
        )
        .await
        .map(Some)
    }

    /// The board that was last shown at `generation`, on the line that leads to the present.
    pub(crate) async fn look_back(
        &self,
        mut snapshot: Snapshot,
        generation: u64,
        job: &Job,
    ) -> Result<Session> {
        for _ in 0..MOST_ATTEMPTS {
            let row = &snapshot.row;
            row.check_in_history(generation, snapshot.shown())?;
            let world = if generation >= row.checkpoint {
                let (loaded, start) = self.load_checkpoint(&snapshot, job).await?;
                match generation
                    .checked_sub(start.version.1)
                    .filter(|_| loaded.row.revision == row.revision)
                {
                    Some(generations) => Some(advanced(&start.world, generations, row, job).await?),
                    None => None,
                }
            } else if let Some(kept) = self.kept_versions(row).await? {
                self.replay(
                    row,
                    kept[kept.partition_point(|kept| kept.1 <= generation).max(1) - 1],
                    generation,
                    job,
                )
                .await?
            } else {
                None
            };
            if let Some(world) = world {
                snapshot.row.rule = world.rule();
                return Ok(Session {
                    snapshot,
                    generation,
                    world,
                    is_past: true,
                });
            }
            snapshot = self.snapshots.again(row).await?;
        }
        Err(Code::Busy
            .error("the session changes too fast to be looked back on; try again shortly"))
    }

    /// None if the session was changed meanwhile.
    pub(super) async fn rewind(
        &self,
        draft: &mut Draft,
        before: &Row,
        rewind: Rewind,
        job: &Job,
    ) -> Result<Option<()>> {
        let Some(mut kept) = self.kept_versions(before).await? else {
            return Ok(None);
        };
        let generation = match rewind {
            Rewind::To(generation) => {
                before.check_in_history(generation, draft.session.generation)?;
                kept.truncate(kept.partition_point(|kept| kept.1 <= generation).max(1));
                generation
            }
            Rewind::Undo if kept.len() < 2 => {
                return Err(
                    Code::InvalidRequest.error("there is no change of cells or rule left to undo")
                );
            }
            Rewind::Undo => kept.remove(kept.len() - 1).1,
        };
        let Some(world) = self
            .replay(before, kept[kept.len() - 1], generation, job)
            .await?
        else {
            return Ok(None);
        };

        let Session {
            snapshot: Snapshot { row, now },
            ..
        } = &mut draft.session;
        (row.rule, row.anchor_generation, row.anchor_time) = (world.rule(), generation, *now);
        (draft.session.generation, draft.session.world) = (generation, world);
        draft.set_history(&kept, Vec::new());
        draft.move_checkpoint(job).await?;
        self.search_again(draft, before, kept[kept.len() - 1], job)
            .await
    }
}
