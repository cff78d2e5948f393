//! Looking back. A generation before the checkpoint is [replayed](super::replay) from the history.

use super::Sessions;
use super::model::{Entry, Session, Snapshot, Version};
use super::setback::{Attempt, Setback};
use super::shown::Shown;
use super::world::SharedWorld;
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
            let end = Version {
                revision: session.revision,
                generation,
            };
            return self.replay(session, end, job).await;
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

    /// Oldest first. There is at least one.
    pub(super) async fn entries(&self, session: &Session) -> Attempt<Vec<Entry>> {
        let entries = self.store.entries(session).await?;
        if entries.is_empty() {
            return Err(self.explain_lost_history(session).await);
        }
        Ok(entries)
    }

    /// The store gives no history of a session that has changed since it was read.
    pub(super) async fn explain_lost_history(&self, session: &Session) -> Setback {
        match self.snapshots.again(session).await {
            Ok(now) if now.session.revision != session.revision => Setback::Overtaken,
            Ok(_) => {
                let detail = format!("session {} has lost its history", session.id);
                Code::Internal.error(detail).into()
            }
            Err(error) => error.into(),
        }
    }
}

pub(super) fn check_in_history(session: &Session, generation: u64, present: u64) -> Result<()> {
    let oldest = session.history.oldest_generation;
    if (oldest..=present).contains(&generation) {
        return Ok(());
    }
    Err(Code::InvalidRequest.error(format!(
        "the session has no generation {generation}, but only {oldest} (`oldest_generation`) to \
         {present}"
    )))
}
