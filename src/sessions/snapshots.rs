//! Reading rows in batches: all who ask while one query runs share the next. Each is answered by a
//! query that began after it asked, so a batched read is as fresh as one of its own.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::{Address, not_found};
use crate::compute::shutting_down;
use crate::error::Result;
use crate::sessions::store::{Row, Snapshot, Store};

const LARGEST_BATCH: usize = 2048;

type Question = (Arc<str>, oneshot::Sender<Result<Snapshot>>);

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
        let (sender, answer) = oneshot::channel();
        self.0
            .send((address.id.clone(), sender))
            .await
            .map_err(|_| shutting_down())?;
        let snapshot = answer.await.map_err(|_| shutting_down())??;
        address.check(&snapshot).map(|()| snapshot)
    }

    /// The session of `row` as it is now. A later one with the same id is not it.
    pub(super) async fn again(&self, row: &Row) -> Result<Snapshot> {
        self.get(&Address::new(row.id.clone()).pinned_to(row)).await
    }
}

async fn answer(store: &Store, questions: &mut Vec<Question>) {
    let mut ids: Vec<&str> = questions.iter().map(|(id, _)| &**id).collect();
    ids.sort_unstable();
    ids.dedup();
    let found = store.snapshots(&ids).await;
    for (id, asker) in questions.drain(..) {
        let snapshot = found
            .as_ref()
            .map_err(Clone::clone)
            .and_then(|snapshots| snapshots.get(&*id).cloned().ok_or_else(not_found)?);
        // An asker that has left needs no answer.
        let _ = asker.send(snapshot);
    }
}
