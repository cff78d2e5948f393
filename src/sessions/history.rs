//! Looking back. Life is deterministic, so any generation is a replay from the last board kept
//! before it.

use super::Sessions;
use super::model::{Session, Snapshot, Version};
use super::setback::{Attempt, Setback};
use super::shown::Shown;
use super::world::{SharedWorld, reserve_stored};
use crate::compute::Job;
use crate::error::{Code, Result};

/// How often a look back starts again because a change came between its reads.
const MOST_ATTEMPTS: usize = 50;

impl Sessions {
    /// The board that was last shown at `generation`, on the line that leads to the present.
    pub(crate) async fn look_back(
        &self,
        mut snapshot: Snapshot,
        generation: u64,
        job: &Job,
    ) -> Result<Shown> {
        for _ in 0..MOST_ATTEMPTS {
            match self.world_at(&snapshot, generation, job).await {
                Ok(world) => return Ok(Shown::past(snapshot, generation, world)),
                Err(Setback::Failed(error)) => return Err(error),
                Err(Setback::Overtaken) => {
                    snapshot = self.snapshots.again(&snapshot.session).await?
                }
            }
        }
        Err(Code::Busy
            .error("the session changes too fast to be looked back on; try again shortly"))
    }

    async fn world_at(
        &self,
        snapshot: &Snapshot,
        generation: u64,
        job: &Job,
    ) -> Attempt<SharedWorld> {
        let session = &snapshot.session;
        check_in_history(session, generation, snapshot.shown_generation())?;

        if generation < session.checkpoint.generation {
            let all = self.kept_versions(session).await?;
            let kept = boards_up_to(&all, generation);
            return self
                .replay(session, kept[kept.len() - 1], generation, job)
                .await;
        }

        let checkpoint = self.load_checkpoint(session, job).await?;
        if checkpoint.session().revision != session.revision || checkpoint.generation > generation {
            return Err(Setback::Overtaken);
        }
        Ok(checkpoint
            .world
            .advanced(generation - checkpoint.generation, job)
            .await?)
    }

    /// The versions of the kept boards, oldest first. There is at least one.
    pub(super) async fn kept_versions(&self, session: &Session) -> Attempt<Vec<Version>> {
        let kept = self.store.kept_versions(session).await?;
        if !kept.is_empty() {
            return Ok(kept);
        }
        if self.snapshots.again(session).await?.session.revision != session.revision {
            return Err(Setback::Overtaken);
        }
        let detail = format!("session {} has lost its history", session.id);
        Err(Code::Internal.error(detail).into())
    }

    /// What the board that was `kept` becomes by `generation`.
    pub(super) async fn replay(
        &self,
        session: &Session,
        kept: Version,
        generation: u64,
        job: &Job,
    ) -> Attempt<SharedWorld> {
        let _copies = reserve_stored(session.shape, 1, job)?;
        let board = self
            .store
            .kept_board(session, kept.revision)
            .await?
            .ok_or(Setback::Overtaken)?;
        let Some(generations) = generation.checked_sub(kept.generation) else {
            let detail = format!("the history of session {} is damaged", session.id);
            return Err(Code::Internal.error(detail).into());
        };

        let world = SharedWorld::of_kept(board, session.shape, job).await?;
        Ok(world.advanced(generations, job).await?)
    }
}

/// Those of `kept` that lead to `generation`, and at least the first.
pub(super) fn boards_up_to(kept: &[Version], generation: u64) -> &[Version] {
    let count = kept.partition_point(|version| version.generation <= generation);
    &kept[..count.max(1)]
}

pub(super) fn check_in_history(session: &Session, generation: u64, present: u64) -> Result<()> {
    let oldest = session.history.oldest_generation;
    if (oldest..=present).contains(&generation) {
        return Ok(());
    }
    Err(Code::InvalidRequest.error(format!(
        "`generation` is {generation}, but the session has only {oldest} (`oldest_generation`) to \
         {present}"
    )))
}
