//! On the plane, the [scout](crate::sessions::scout) finds the period. Only its start is left to
//! find, which is done at one go.

use super::instalment::Instalment;
use crate::compute::{Effort, Job};
use crate::error::Result;
use crate::sessions::draft::Draft;
use crate::sessions::model::{COST_PER_READ, Repeat, Repetition};

/// After the work of so many reads the evolver gives up, and the start stays unknown.
const MOST_READS: u64 = 20;

pub(super) async fn find_start(instalment: Instalment, draft: &mut Draft, job: &Job) -> Result<()> {
    let session = draft.shown.session();
    let Some(period) = session.checkpoint.period else {
        return Ok(());
    };
    let reads = if job.is_background() {
        MOST_READS
    } else {
        instalment.reads
    };
    let seek = move |job: &Job| {
        job.with_budget(|budget| {
            instalment
                .origin
                .seek_start_of_cycle(period, reads * COST_PER_READ, budget)
        })
    };
    let age = job.run(Effort::UNKNOWN, seek).await?;
    if age.is_none() && !job.is_background() {
        return Ok(());
    }

    let origin = session.history.origin.generation;
    let settled_at = age.map(|age| origin + age);
    let first = Repeat {
        generation: settled_at.unwrap_or(session.checkpoint.generation) + period.get(),
        period: period.get(),
        settled_at,
    };
    draft.set_repetition(
        Repetition {
            searched_to: origin,
            first: Some(first),
        },
        None,
    );
    Ok(())
}
