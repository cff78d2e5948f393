//! Sessions. Life is deterministic, so a session is only a stored board (the *checkpoint*) and a
//! clock. No process owns a world, and a crash loses nothing. Start at [`clock`].

mod address;
mod boards;
mod cache;
mod change;
mod clock;
mod create;
mod draft;
mod evolver;
mod expiry;
mod history;
mod precondition;
mod read;
mod search;
mod session;
mod settings;
mod snapshots;
pub(crate) mod store;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use address::{Address, not_found, token_expired};
use cache::Cache;
pub(crate) use change::Change;
pub(crate) use create::NewSession;
pub(crate) use expiry::KEEP_ALIVE;
pub(crate) use history::Rewind;
pub(crate) use precondition::Precondition;
pub(crate) use session::{Session, Version};
pub(crate) use settings::Settings;
use snapshots::SnapshotReader;
use tokio::sync::{Mutex, watch};
use uuid::Uuid;

use crate::compute::Compute;
use crate::config::Limits;
use crate::error::Result;
use crate::sessions::store::Store;
use crate::sync::WeakMap;

/// Where this process's users of one session meet. Other replicas know nothing of it, so it only
/// saves work.
#[derive(Default)]
struct Locks {
    /// Changes queue here, so that a long step is not made to start again by every small edit.
    changing: Mutex<()>,
    /// Readers queue here, so that one steps the world and the others find it done.
    stepping: Mutex<()>,
    extending: Mutex<()>,
    changed: watch::Sender<()>,
}

/// Tells of the changes that this process makes to a session. Those of other replicas are found by
/// reading.
pub(crate) struct Subscription {
    _locks: Arc<Locks>,
    changes: watch::Receiver<()>,
}

impl Subscription {
    pub(crate) async fn changed(&mut self) {
        // The sender is with the locks that this holds, so it can't be gone.
        let _ = self.changes.changed().await;
    }
}

pub(crate) struct Sessions {
    pub(crate) store: Arc<Store>,
    compute: Arc<Compute>,
    limits: Limits,
    snapshots: SnapshotReader,
    cache: Cache,
    locks: WeakMap<Uuid, Locks>,
    /// Whether the last write of an expiry was too slow to wait for.
    slow_writes: Arc<AtomicBool>,
}

impl Sessions {
    pub(crate) fn new(store: Store, compute: Arc<Compute>, limits: Limits) -> Arc<Self> {
        let store = Arc::new(store);
        let (snapshots, cache) = (
            SnapshotReader::start(store.clone()),
            Cache::new(limits.max_cache()),
        );
        Arc::new(Self {
            store,
            compute,
            limits,
            snapshots,
            cache,
            locks: WeakMap::default(),
            slow_writes: Arc::default(),
        })
    }

    pub(crate) fn subscribe(&self, uid: Uuid) -> Subscription {
        let locks = self.locks.get_or_create(uid);
        Subscription {
            changes: locks.changed.subscribe(),
            _locks: locks,
        }
    }

    pub(crate) async fn delete(
        &self,
        address: &Address,
        precondition: &Precondition,
    ) -> Result<()> {
        loop {
            // Only a condition needs the row to be read, so a damaged one can be deleted too.
            let seen = if precondition.is_none() {
                None
            } else {
                Some(self.snapshots.get(address).await?.row)
            };
            seen.as_ref()
                .map_or(Ok(()), |row| precondition.check(row))?;
            if let Some(uid) = self.store.delete(&address.id, seen.as_ref()).await? {
                self.cache.remove(uid);
                self.locks.get_or_create(uid).changed.send_replace(());
                return Ok(());
            }
            // With a condition, a change came in between, and may have made it false.
            seen.ok_or_else(not_found)?;
        }
    }

    pub(crate) fn cache_bytes(&self) -> u64 {
        self.cache.bytes()
    }
}
