//! Creating a session. As with a change, the answer is made before anything is stored.

use std::sync::Arc;

use life_engine::AnyWorld;

use super::Sessions;
use super::address::Address;
use super::admission::{admit_rate, admit_reseeding, admit_size};
use super::commit::Stopwatch;
use super::draft::Draft;
use super::keeping::keep_first_board;
use super::model::{Session, Settings, Shape, Snapshot};
use super::search::search_from_here;
use super::shown::Shown;
use super::store::Capacity;
use super::world::{SharedWorld, pass_over};
use crate::compute::{Held, Job};
use crate::config::Limits;
use crate::error::{Code, Error, Result};

pub(crate) struct NewSession {
    pub(crate) id: Option<Arc<str>>,
    pub(crate) world: Held<AnyWorld>,
    pub(crate) generation: u64,
    pub(crate) settings: Settings,
}

impl Sessions {
    /// Stores a new session, and returns what `answer` makes of it. If that fails, nothing is
    /// stored.
    pub(crate) async fn create<T, F>(
        &self,
        new: NewSession,
        job: &Job,
        answer: impl FnOnce(Shown) -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let NewSession {
            id,
            world,
            generation,
            settings,
        } = new;
        let shape = Shape::of(&world);
        let now = self.store.now().await?;
        let stopwatch = Stopwatch::start();

        let mut session = Session::new(id, shape, world.rule(), generation, now);
        session.client = job.share().map(|share| share.id);
        session.apply(&settings);
        session.lifetime.renew(now);
        admit_rate(&session, &self.limits)?;
        admit_reseeding(&session)?;

        let world = job
            .run(pass_over(shape, &session.rule), |job| {
                SharedWorld::new(world, job)
            })
            .await?;
        let mut draft = Draft::new(Shown::present(Snapshot { session, now }, generation, world));
        keep_first_board(&mut draft, job).await?;
        let most_cells = self.room_to_grow(&draft.stored).await?;
        draft.move_checkpoint(most_cells, job).await?;
        admit_size(draft.shown.session(), &self.limits)?;
        search_from_here(&mut draft, job).await?;
        let answer = answer(draft.shown.clone()).await?;

        let record = draft.record(Some(draft.expiry_at(stopwatch.time_since(now))));
        let capacity = Capacity {
            clients_sessions: job.share().map(|share| share.most_sessions()),
            ..self.capacity()
        };
        let insert = async || self.store.insert(&record, capacity).await;
        let mut is_stored = insert().await?;
        if !is_stored {
            // Expired sessions count until they are swept. The first try, or another request, may
            // have swept them just now.
            self.sweep_all().await?;
            is_stored = insert().await?;
        }
        if !is_stored {
            if let Some(share) = job.share()
                && self.store.count_sessions_of(share.id).await? >= share.most_sessions()
            {
                return Err(share.too_many_sessions());
            }
            return Err(self.explain_refusal(&record.session.id).await);
        }
        self.remember(&draft.shown);
        Ok(answer)
    }

    /// The store does not say whether the id was taken or a limit was reached.
    async fn explain_refusal(&self, id: &str) -> Error {
        let Limits {
            max_sessions,
            max_total_cells,
            ..
        } = self.limits;
        match self.snapshots.get(&Address::new(id)).await {
            Err(error) if error.code == Code::NotFound => Code::LimitExceeded.error(format!(
                "the server is at its limit of {max_sessions} sessions (--max-sessions) or of \
                 {max_total_cells} cells in all (--max-total-cells); delete a session first"
            )),
            Err(error) if error.is_transient() => error,
            _ => Code::Conflict.error(format!("there already is a session called {id}")),
        }
    }
}
