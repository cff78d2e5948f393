//! One bounded piece of a session's search. Generations count from the origin here, as they do in
//! the engine.

use life_engine::{AnyWorld, Cost, Known, PeriodSearch};

use super::state;
use crate::compute::{Effort, Job};
use crate::error::Result;
use crate::sessions::draft::Draft;
use crate::sessions::model::{Repeat, Repetition, Session};
use crate::sessions::shown::Shown;
use crate::sessions::store::StoredBoard;
use crate::sessions::world::{SharedWorld, reserve_stored};

/// A search goes a second ahead of the clock, and at least this many generations.
const LEAST_LEAD: u64 = 32;
/// If nobody waits for it, it goes at least as far as this cost takes a world. Most small soups
/// have settled by then, and so need no further visit.
const BACKGROUND_LEAD_COST: u64 = 1 << 26;
/// For a forecast: about the generations that are computed to search one, and the times that a
/// board is converted.
const STEPS_PER_GENERATION: u64 = 11;
const CONVERSIONS: u64 = 8;

pub(super) struct Instalment {
    /// The board after the latest change of cells or rule.
    pub(super) origin: SharedWorld,
    /// If so, no cycle can have begun before it.
    pub(super) origin_is_change: bool,
    pub(super) stored_state: Option<Vec<u8>>,
    /// It may compute as much as this many reads.
    pub(super) reads: u64,
    /// Whether an unfinished search is stored, to go on from there.
    pub(super) keeps_state: bool,
}

struct Outcome {
    repetition: Repetition,
    state: Option<Vec<u8>>,
}

impl Instalment {
    /// For a finite world, which has that `cost`.
    pub(super) async fn run(self, cost: Cost, draft: &mut Draft, job: &Job) -> Result<()> {
        let shown = draft.shown.clone();
        let session = shown.session();
        let goal = goal(&shown, cost, job);
        let most_work = self.reads * session.generations_per_read();

        // With the period known, the search goes to its start wherever that is.
        let steps = match session.checkpoint.period {
            Some(_) => most_work,
            None => STEPS_PER_GENERATION * goal,
        };
        let effort = Effort::stepping(cost, steps, CONVERSIONS);
        let boards_to_store = if self.keeps_state { state::BOARDS } else { 0 };
        let state_memory = reserve_stored(
            boards_to_store * StoredBoard::len_of_checkpoint(session),
            job,
        )?;

        let outcome = job
            .run(effort, move |job| self.search(&shown, goal, most_work, job))
            .await?;
        draft.set_repetition(
            outcome.repetition,
            outcome.state.map(|state| state_memory.hold(state)),
        );
        Ok(())
    }

    fn search(self, shown: &Shown, goal: u64, most_work: u64, job: &Job) -> Result<Outcome> {
        let session = shown.session();
        let origin: &AnyWorld = &self.origin;
        let _mark_and_scout = job.memory().work(2 * origin.memory())?;

        let resumed = self
            .stored_state
            .as_ref()
            .and_then(|bytes| state::resume(bytes, origin, session, job));
        let mut search = resumed.unwrap_or_else(|| PeriodSearch::new(origin));
        if search.period.is_none()
            && let Some(period) = shown.world.period()
        {
            search.skip_to(origin, AnyWorld::clone(&shown.world), shown.age(), period);
        }

        let known = job.with_budget(|budget| search.search_to(origin, goal, most_work, budget))?;
        job.count_cell_updates(
            search
                .work
                .saturating_mul(session.shape.nominal_size().cells()),
        );

        let state = match known {
            Known::NoRepeatUpTo(_) if self.keeps_state => {
                Some(state::suspend(&search, session, job)?)
            }
            _ => None,
        };
        Ok(Outcome {
            repetition: self.repetition(known, session),
            state,
        })
    }

    /// What is known, in the session's own generations.
    fn repetition(&self, known: Known, session: &Session) -> Repetition {
        let origin = session.history.origin.generation;
        match known {
            Known::NoRepeatUpTo(age) => Repetition {
                searched_to: origin + age,
                first: None,
            },
            Known::Cycle(cycle) => {
                let start = origin + cycle.start;
                let is_true_start = self.origin_is_change || cycle.start > 0;
                let first = Repeat {
                    generation: start + cycle.period.get(),
                    period: cycle.period.get(),
                    settled_at: is_true_start.then_some(start),
                };
                Repetition {
                    searched_to: origin,
                    first: Some(first),
                }
            }
        }
    }
}

/// How far to search. Going as far again as the world has come spares visits, but no further ahead
/// than a read would step.
fn goal(shown: &Shown, cost: Cost, job: &Job) -> u64 {
    let session = shown.session();
    let one_second = if session.clock.paused {
        0
    } else {
        session.clock.rate as u64
    };
    let mut lead = one_second.max(LEAST_LEAD);
    if job.is_background() {
        lead = lead.max(BACKGROUND_LEAD_COST / cost.of(1, 0));
    }
    let ahead = shown.age() + lead;
    shown.age() + ahead.min(session.generations_per_read())
}
