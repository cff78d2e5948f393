//! The evolver's visits that are under way.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::task::{self, JoinError, JoinSet};

#[derive(Default)]
pub(super) struct Visits {
    tasks: JoinSet<()>,
    session_of_task: HashMap<task::Id, Arc<str>>,
}

impl Visits {
    pub(super) fn count(&self) -> usize {
        self.tasks.len()
    }

    /// Does nothing if the session still has a visit, which has outlasted its lease.
    pub(super) fn start(&mut self, id: Arc<str>, visit: impl Future<Output = ()> + Send + 'static) {
        if self.session_of_task.values().all(|visited| *visited != id) {
            let task = self.tasks.spawn(visit);
            self.session_of_task.insert(task.id(), id);
        }
    }

    pub(super) async fn wait_until_at_most(&mut self, most: usize) {
        while self.count() > most
            && let Some(ended) = self.tasks.join_next_with_id().await
        {
            self.forget(ended);
        }
        while let Some(ended) = self.tasks.try_join_next_with_id() {
            self.forget(ended);
        }
    }

    fn forget(&mut self, ended: Result<(task::Id, ()), JoinError>) {
        let task = ended.map_or_else(|panic| panic.id(), |(task, ())| task);
        self.session_of_task.remove(&task);
    }
}
