//! Where this process's users of one session meet. Other replicas know nothing of it, so it only
//! saves work.

use std::sync::Arc;

use tokio::sync::{Mutex, watch};

#[derive(Default)]
pub(super) struct Locks {
    /// Changes queue here, so that a long step is not made to start again by every small edit.
    pub(super) changing: Mutex<()>,
    /// Readers queue here, so that one steps the world and the others find it done.
    pub(super) stepping: Mutex<()>,
    /// Held by the one read that is writing a new expiry.
    pub(super) renewing: Mutex<()>,
    pub(super) changed: watch::Sender<()>,
}

/// Tells of the changes that this process makes to a session. Those of other replicas are found by
/// reading.
pub(crate) struct Subscription {
    _locks: Arc<Locks>,
    changes: watch::Receiver<()>,
}

impl Subscription {
    pub(super) fn new(locks: Arc<Locks>) -> Self {
        Self {
            changes: locks.changed.subscribe(),
            _locks: locks,
        }
    }

    pub(crate) async fn changed(&mut self) {
        // The sender is with the locks that this holds, so it can't be gone.
        let _ = self.changes.changed().await;
    }
}
