//! Creating a session.

use std::sync::Arc;
use std::time::Instant;

use life_engine::World;
use uuid::Uuid;

use super::draft::Draft;
use super::settings::admit_rate;
use super::{Address, Session, Sessions, Settings};
use crate::compute::{Held, Job};
use crate::error::{Code, Result};
use crate::sessions::store::{Micros, Row, Snapshot};

const DEFAULT_RATE: f64 = 10.0;
const DEFAULT_TTL_SECONDS: u64 = 7 * 24 * 3600;

pub(crate) struct NewSession {
    pub(crate) id: Option<Arc<str>>,
    pub(crate) world: Held<World>,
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
        answer: impl FnOnce(Session) -> F,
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
        let (bounds, uid, now, start) = (
            world.bounds(),
            Uuid::now_v7(),
            self.store.now().await?,
            Instant::now(),
        );
        let mut row = Row {
            id: id.unwrap_or_else(|| uid.to_string().into()),
            uid,
            name: None,
            rule: world.rule(),
            edges: world.edges().expect("a session's world is finite"),
            width: bounds.width,
            height: bounds.height,
            revision: 1,
            rate: DEFAULT_RATE,
            paused: false,
            anchor_generation: generation,
            anchor_time: now,
            checkpoint: generation,
            horizon: generation,
            period: None,
            origin: generation,
            oldest_generation: generation,
            kept_boards: 0,
            searched_to: generation,
            repeat: None,
            reseed: None,
            reseeds: 0,
            ttl_seconds: DEFAULT_TTL_SECONDS,
            created_at: now,
            expires_at: now,
        };
        settings.apply(&mut row);
        admit_rate(&row, &self.limits)?;
        row.expires_at = row.expiry_after(now);
        let mut draft = Draft::new(Session::new(
            Snapshot { row, now },
            generation,
            world.into(),
        ));
        draft.keep_board(Vec::new(), 1, job).await?;
        draft.move_checkpoint(job).await?;
        draft.search_from_here(job).await?;
        let answer = answer(draft.session.clone()).await?;

        let expires_at = draft
            .row()
            .expiry_at_least(now + start.elapsed().as_micros() as Micros);
        let (record, max_sessions, max_cells) = (
            draft.record(Some(expires_at)),
            self.limits.max_sessions,
            self.limits.max_total_cells,
        );
        if self.store.insert(&record, max_sessions, max_cells).await? {
            self.remember(&draft.session);
            return Ok(answer);
        }
        Err(
            match self
                .snapshots
                .get(&Address::new(record.row.id.clone()))
                .await
            {
                Err(error) if error.code == Code::NotFound => Code::LimitExceeded.error(format!(
                    "the server is at its limit of {max_sessions} sessions (--max-sessions) or of \
                 {max_cells} cells in all (--max-total-cells); delete a session first"
                )),
                Err(error) if error.is_transient() => error,
                _ => Code::Conflict.error(format!(
                    "there already is a session called {}",
                    record.row.id
                )),
            },
        )
    }
}
