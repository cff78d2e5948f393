//! Reading sessions in batches: all who ask while one query runs share the next. Each is answered
//! by a query that began after it asked, so a batched read is as fresh as one of its own.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::address::{Address, not_found};
use super::model::{Session, Snapshot};
use super::store::Store;
use crate::compute::shutting_down;
use crate::error::Result;

const LARGEST_BATCH: usize = 2048;

struct Question {
    id: Arc<str>,
    asker: oneshot::Sender<Result<Snapshot>>,
}

pub(super) struct SnapshotReader(mpsc::Sender<Question>);

impl SnapshotReader {
    /// Starts the task that queries, which ends when this is dropped.
    pub(super) fn start(store: Arc<Store>) -> Self {
        let (sender, mut receiver) = mpsc::channel(LARGEST_BATCH);
        tokio::spawn(async move {
            let mut questions = Vec::new();
            while receiver.recv_many(&mut questions, LARGEST_BATCH).await > 0 {
                answer(&store, &mut questions).await;
            }
        });
        Self(sender)
    }

    pub(super) async fn get(&self, address: &Address) -> Result<Snapshot> {
        let (asker, answer) = oneshot::channel();
        let question = Question {
            id: address.id.clone(),
            asker,
        };
        self.0.send(question).await.map_err(|_| shutting_down())?;

        let snapshot = answer.await.map_err(|_| shutting_down())??;
        address.check(&snapshot)?;
        Ok(snapshot)
    }

    /// `session` as it is now. A later one with the same id is not it.
    pub(super) async fn again(&self, session: &Session) -> Result<Snapshot> {
        self.get(&Address::new(session.id.clone()).pinned_to(session))
            .await
    }
}

async fn answer(store: &Store, questions: &mut Vec<Question>) {
    let mut ids: Vec<&str> = questions.iter().map(|question| &*question.id).collect();
    ids.sort_unstable();
    ids.dedup();
    let found = store.snapshots(&ids).await;

    for Question { id, asker } in questions.drain(..) {
        let snapshot = match &found {
            Ok(snapshots) => snapshots
                .get(&*id)
                .cloned()
                .unwrap_or_else(|| Err(not_found())),
            Err(error) => Err(error.clone()),
        };
        // An asker that has left needs no answer.
        let _ = asker.send(snapshot);
    }
}
