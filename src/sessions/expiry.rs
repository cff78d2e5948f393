//! A session's time to live. Each read by a client starts it again, and a session whose time is up
//! is swept away.

use std::convert::Infallible;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::Sessions;
use super::address::Address;
use super::model::{Lifetime, Snapshot};
use crate::error::Result;

/// How long a read waits for its own write of the expiry. A read is worth answering even if nothing
/// can be written.
const RENEWAL_WAIT: Duration = Duration::from_millis(250);
/// Reads at this interval keep a session of the shortest time to live.
pub(crate) const KEEP_ALIVE: Duration = Duration::from_millis(500);
/// Expired sessions are already invisible, so sweeping them is not urgent.
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

impl Sessions {
    /// A session without its board, for a client: reading it keeps the session alive.
    pub(crate) async fn snapshot(&self, address: &Address) -> Result<Snapshot> {
        let mut snapshot = self.snapshots.get(address).await?;
        let mut lifetime = snapshot.session.lifetime;
        if !lifetime.needs_renewing(snapshot.now) {
            return Ok(snapshot);
        }

        lifetime.renew(snapshot.now);
        let write = self.start_renewal(snapshot.session.uid, lifetime);
        if self.writes_are_slow.load(Relaxed) {
            return Ok(snapshot);
        }
        match timeout(RENEWAL_WAIT, write).await {
            Ok(Ok(true)) => snapshot.session.lifetime = lifetime,
            Ok(_) => {}
            Err(_) => self.writes_are_slow.store(true, Relaxed),
        }
        Ok(snapshot)
    }

    /// Stores `lifetime` in a task that outlives the read, and says whether it did.
    fn start_renewal(&self, uid: Uuid, lifetime: Lifetime) -> JoinHandle<bool> {
        let store = self.store.clone();
        let locks = self.locks.get_or_create(uid);
        let writes_are_slow = self.writes_are_slow.clone();
        tokio::spawn(async move {
            // One at a time, or the reads of a locked database would pile up writes.
            let Ok(_renewing) = locks.renewing.try_lock() else {
                return false;
            };
            let is_stored = store.renew(uid, lifetime).await.is_ok();
            if is_stored {
                writes_are_slow.store(false, Relaxed);
            }
            is_stored
        })
    }

    /// The store logs its own failures, after which this simply tries again.
    pub(super) async fn sweep_forever(&self) {
        loop {
            let _ = self.sweep_all().await;
            sleep(SWEEP_INTERVAL).await;
        }
    }

    /// Deletes the expired sessions, a few at a time, and says how many.
    pub(crate) async fn sweep_all(&self) -> Result<usize> {
        let mut count = 0;
        loop {
            let expired = self.store.sweep().await?;
            if expired.is_empty() {
                return Ok(count);
            }
            count += expired.len();
            for uid in expired {
                self.cache.remove(uid);
            }
        }
    }

    /// Keeps a session alive until this is dropped.
    pub(super) async fn keep_alive(&self, address: &Address) -> Infallible {
        loop {
            sleep(KEEP_ALIVE).await;
            let _ = self.snapshot(address).await;
        }
    }
}
