//! Keeping a session alive while it is used.

use std::convert::Infallible;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::{Address, Sessions};
use crate::error::Result;
use crate::sessions::store::Snapshot;

/// How long a read waits for its own write of the expiry. A read is worth answering even if nothing
/// can be written.
const EXTENSION_WAIT: Duration = Duration::from_millis(250);
/// Reads at this interval keep a session of the shortest time to live.
pub(crate) const KEEP_ALIVE: Duration = Duration::from_millis(500);

impl Sessions {
    /// A session's row, for a client: reading it keeps the session alive.
    pub(crate) async fn snapshot(&self, address: &Address) -> Result<Snapshot> {
        let mut snapshot = self.snapshots.get(address).await?;
        if !snapshot.row.needs_extending(snapshot.now) {
            return Ok(snapshot);
        }
        let (row, expiry) = (
            snapshot.row.clone(),
            snapshot.row.expiry_after(snapshot.now),
        );
        let (store, locks, slow_writes) = (
            self.store.clone(),
            self.locks.get_or_create(row.uid),
            self.slow_writes.clone(),
        );
        let extension = tokio::spawn(async move {
            // One at a time, or the reads of a locked database would pile up writes.
            let _extending = locks.extending.try_lock().ok()?;
            store
                .extend(&row, expiry)
                .await
                .ok()
                .map(|()| slow_writes.store(false, Relaxed))
        });
        if !self.slow_writes.load(Relaxed) {
            match timeout(EXTENSION_WAIT, extension).await {
                Ok(Ok(Some(()))) => snapshot.row.expires_at = expiry,
                Ok(_) => {}
                Err(_) => self.slow_writes.store(true, Relaxed),
            }
        }
        Ok(snapshot)
    }

    /// Keeps a session alive until this is dropped.
    pub(super) async fn keep_alive(&self, address: &Address) -> Infallible {
        loop {
            sleep(KEEP_ALIVE).await;
            let _ = self.snapshot(address).await;
        }
    }
}
