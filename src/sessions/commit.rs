//! The way of every change. It is worked out on a draft and its answer is made. Only then is it
//! stored, in one transaction. So a change that is refused for any reason has changed nothing.

use std::time::Instant;

use tokio::time::timeout;

use super::Sessions;
use super::address::Address;
use super::admission::{admit_rate, admit_reseeding, admit_size};
use super::change::{Change, Effect};
use super::draft::Draft;
use super::keeping::Room;
use super::model::{Micros, Shape, Snapshot};
use super::precondition::Precondition;
use super::search::Resume;
use super::setback::{Attempt, Setback};
use super::shown::Shown;
use crate::compute::Job;
use crate::error::{Code, Error, Result};

/// The database's time, carried on by this machine's clock.
pub(super) struct Stopwatch {
    started: Instant,
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self {
            started: Instant::now(),
        }
    }

    /// The time now, if it was `start` when this was started.
    pub(super) fn time_since(&self, start: Micros) -> Micros {
        start + self.started.elapsed().as_micros() as Micros
    }
}

impl Sessions {
    /// Applies `change` at the generation shown, and returns what `answer` makes of the result.
    pub(crate) async fn change<T, F>(
        &self,
        address: &Address,
        change: &Change,
        precondition: &Precondition,
        job: &Job,
        answer: impl Fn(Shown) -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        tokio::select! {
            outcome = self.change_in_turn(address, change, precondition, job, answer) => outcome,
            never = self.keep_alive(address) => match never {},
        }
    }

    /// Waits for this process's other changes of the session, and tries again if another replica's
    /// comes first.
    async fn change_in_turn<T, F>(
        &self,
        address: &Address,
        change: &Change,
        precondition: &Precondition,
        job: &Job,
        answer: impl Fn(Shown) -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let arrival = Instant::now();
        // Enough for another change to wait for a thread and then use all of its time.
        let patience = 2 * self.limits.max_compute_time;

        let session = self.snapshot(address).await?.session;
        let address = address.pinned_to(&session);
        let locks = self.locks.get_or_create(session.uid);
        let _changing = timeout(patience, locks.changing.lock())
            .await
            .map_err(|_| contended())?;

        let mut room = Room::Assume;
        loop {
            let snapshot = self.snapshots.get(&address).await?;
            match self
                .try_change(snapshot, change, precondition, room, job, &answer)
                .await
            {
                Ok(answer) => return Ok(answer),
                Err(Setback::Failed(error)) => return Err(error),
                Err(Setback::Overtaken) if arrival.elapsed() > patience => return Err(contended()),
                // The store does not say whether it was another change that stopped it, or want of
                // room.
                Err(Setback::Overtaken) => room = Room::Check,
            }
        }
    }

    pub(super) async fn try_change<T, F>(
        &self,
        snapshot: Snapshot,
        change: &Change,
        precondition: &Precondition,
        room: Room,
        job: &Job,
        answer: impl Fn(Shown) -> F,
    ) -> Attempt<T>
    where
        F: Future<Output = Result<T>>,
    {
        let stopwatch = Stopwatch::start();
        let mut draft = Draft::new(self.step_to_present(snapshot, job).await?.shown);
        let began = draft.shown.snapshot.now;
        precondition.check(&draft.stored)?;

        draft.session().revision += 1;
        // A world that can go on again should not rush to make up for the time that it stood.
        if draft.stored.checkpoint.is_stalled() {
            draft.restart_clock();
        }
        let effect = self.apply(change, &mut draft, job).await?;
        let session = draft.shown.session();
        if session.rule != draft.stored.rule || session.clock.rate != draft.stored.clock.rate {
            admit_rate(session, &self.limits)?;
        }
        admit_reseeding(session)?;
        let most_cells = self.find_room(&draft.stored, room).await?;
        self.follow_up(effect, &mut draft, most_cells, job).await?;
        let cells = draft.shown.session().counted_cells();
        if cells > most_cells {
            return Err(self.full().into());
        }

        // The time to live counts from the end of a long step.
        draft.session().lifetime.renew(stopwatch.time_since(began));
        let answer = answer(draft.shown.clone()).await?;
        let expires_at = match change {
            // A reseed is no use of the session.
            Change::Reseed(_) => None,
            _ => Some(draft.expiry_at(stopwatch.time_since(began))),
        };

        let grows = cells > draft.stored.counted_cells();
        let capacity = grows.then(|| self.capacity());
        if !self
            .store
            .commit(&draft.record(expires_at), capacity)
            .await?
        {
            return Err(Setback::Overtaken);
        }
        self.remember(&draft.shown);
        self.announce_change(draft.stored.uid);
        Ok(answer)
    }

    /// What follows every change: the history, the checkpoint and the search for the period are
    /// brought up to date.
    async fn follow_up(
        &self,
        effect: Effect,
        draft: &mut Draft,
        most_cells: u64,
        job: &Job,
    ) -> Attempt<()> {
        let has_new_world = !matches!(effect, Effect::Nothing);
        let is_unseen = has_new_world && !matches!(effect, Effect::Rewound);
        let resume = match effect {
            Effect::Nothing => Resume::AsStored { jumped: 0 },
            Effect::Jumped(jumped) => Resume::AsStored { jumped },
            Effect::NewBoard => {
                self.keep(draft, None, most_cells, job).await?;
                Resume::FromHere
            }
            Effect::Edited(edit) => {
                self.keep(draft, Some(edit), most_cells, job).await?;
                Resume::FromHere
            }
            Effect::Rewound => Resume::FromOrigin,
        };

        if has_new_world || draft.shown.has_new_period() || needs_scouting(draft) {
            draft.move_checkpoint(most_cells, job).await?;
        }
        if is_unseen {
            admit_size(draft.shown.session(), &self.limits)?;
        }
        self.search(draft, resume, job).await
    }

    fn full(&self) -> Error {
        let limit = self.limits.max_total_cells;
        Code::LimitExceeded.error(format!(
            "the server is at its limit of {limit} cells in all (--max-total-cells); delete a \
             session first"
        ))
    }
}

/// On the plane, a horizon is for the rate and the limits of its time.
fn needs_scouting(draft: &Draft) -> bool {
    let stored = &draft.stored;
    let is_faster = draft.shown.session().clock.rate > stored.clock.rate;
    stored.shape == Shape::Plane && (is_faster || stored.checkpoint.is_stalled())
}

fn contended() -> Error {
    Code::Busy.error("other changes to this session kept coming first; try again shortly")
}
