//! Finding when a session first repeats. Only what is stored is shown, so no replica or restart
//! sees it otherwise.
//!
//! A small, slow world is searched ahead of its clock, so that the answer is there when the clock
//! arrives. That costs a few times its stepping. Others wait until stepping them notices the
//! period, and then only its start is sought.

mod instalment;
mod plane;
mod state;

use instalment::Instalment;

use super::draft::Draft;
use super::setback::Attempt;
use super::{Sessions, schedule};
use crate::compute::Job;
use crate::error::Result;

/// A jump may search for as long as this many reads take, so that its answer has the period that it
/// found.
const MOST_READS_PER_JUMP: u64 = 10;

/// Where a search takes up.
pub(super) enum Resume {
    /// The board shown has just become the origin.
    FromHere,
    /// An earlier entry of the history has become the origin again.
    FromOrigin,
    /// Where the stored search left off, after a jump of so many generations.
    AsStored { jumped: u64 },
}

impl Sessions {
    /// Adds one instalment to what the draft knows of its repetition, if one is due.
    pub(super) async fn search(&self, draft: &mut Draft, resume: Resume, job: &Job) -> Attempt<()> {
        if !schedule::is_search_due(&draft.shown.snapshot) {
            return Ok(());
        }

        let stored = &draft.stored;
        let instalment = match resume {
            Resume::FromHere => return Ok(search_from_here(draft, job).await?),
            Resume::FromOrigin => self.instalment_from_origin(draft, job).await?,
            Resume::AsStored { jumped } => {
                let stored_state = self.store.search_state(stored).await?;
                let reads = (1 + jumped / stored.generations_per_read()).min(MOST_READS_PER_JUMP);
                Instalment {
                    stored_state,
                    reads,
                    ..self.instalment_from_origin(draft, job).await?
                }
            }
        };
        Ok(run(instalment, draft, job).await?)
    }

    async fn instalment_from_origin(&self, draft: &Draft, job: &Job) -> Attempt<Instalment> {
        let origin = draft.shown.session().history.origin;
        let world = self.replay(&draft.stored, origin, job).await?;
        Ok(Instalment {
            origin: world,
            origin_is_change: origin.is_change(),
            stored_state: None,
            reads: 1,
            keeps_state: true,
        })
    }
}

/// The first search of a board. It is short, and the next change may void it, so its state is not
/// worth storing.
pub(super) async fn search_from_here(draft: &mut Draft, job: &Job) -> Result<()> {
    if !schedule::is_search_due(&draft.shown.snapshot) {
        return Ok(());
    }
    let instalment = Instalment {
        origin: draft.shown.world.clone(),
        origin_is_change: true,
        stored_state: None,
        reads: 1,
        keeps_state: false,
    };
    run(instalment, draft, job).await
}

async fn run(instalment: Instalment, draft: &mut Draft, job: &Job) -> Result<()> {
    match draft.stored.shape.cost(&draft.shown.session().rule) {
        Some(cost) => instalment.run(cost, draft, job).await,
        None => plane::find_start(instalment, draft, job).await,
    }
}
