//! Sessions. Life is deterministic, so a session is only a stored board (the *checkpoint*) and a
//! clock. No process owns a world, and a crash loses nothing.
//!
//! Start at [`model`] for what a session is. [`read`] shows one, [`commit`] changes one, and
//! [`evolver`] keeps them all up with their clocks. The [`store`] is private to this module.

mod address;
mod admission;
mod cache;
mod change;
mod commit;
mod create;
mod delete;
mod draft;
mod evolver;
mod expiry;
mod history;
mod keeping;
mod locks;
pub(crate) mod model;
mod precondition;
mod read;
mod replay;
mod schedule;
mod scout;
mod search;
mod setback;
mod shown;
mod snapshots;
mod store;
mod visits;
mod world;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use address::{Address, Grant, not_found, token_expired};
use cache::Cache;
pub(crate) use change::{Change, Edit, Rewind};
pub(crate) use create::NewSession;
pub(crate) use expiry::KEEP_ALIVE;
use locks::{Locks, Subscription};
use model::{Micros, Order, Page, Session, Totals};
pub(crate) use precondition::{Precondition, Tag, Tags};
pub(crate) use shown::Shown;
use snapshots::SnapshotReader;
pub use store::ManualClock;
use store::{Capacity, Store};
pub(crate) use store::{Copied, Copier, has_own_authority};
use uuid::Uuid;

use crate::clients::{Clients, Share};
use crate::compute::Compute;
use crate::config::Limits;
use crate::error::{Result, StartError};
use crate::sync::WeakMap;

pub(crate) struct Sessions {
    store: Arc<Store>,
    compute: Arc<Compute>,
    limits: Limits,
    /// None unless the server is public.
    clients: Option<Arc<Clients>>,
    snapshots: SnapshotReader,
    cache: Cache,
    locks: WeakMap<Uuid, Locks>,
    /// Whether the last write of an expiry was too slow to wait for.
    writes_are_slow: Arc<AtomicBool>,
}

impl Sessions {
    /// Opens the database, creating or migrating it if need be. A `clock` stands in for the
    /// database's.
    pub(crate) async fn open(
        url: &str,
        clock: Option<ManualClock>,
        compute: Arc<Compute>,
        limits: Limits,
        clients: Option<Arc<Clients>>,
    ) -> Result<Arc<Self>, StartError> {
        let store = Arc::new(Store::open(url, clock).await?);
        Ok(Arc::new(Self {
            snapshots: SnapshotReader::start(store.clone()),
            store,
            compute,
            limits,
            clients,
            cache: Cache::new(limits.max_cache()),
            locks: WeakMap::default(),
            writes_are_slow: Arc::default(),
        }))
    }

    pub(crate) async fn close(&self) {
        self.store.close().await;
    }

    /// Fails unless sessions can be read.
    pub(crate) async fn ping(&self) -> Result<()> {
        self.store.ping().await
    }

    /// This machine's time, which needs no query.
    pub(crate) fn local_now(&self) -> Micros {
        self.store.local_now()
    }

    /// Up to `limit` sessions. Listing steps no world and keeps none alive.
    pub(crate) async fn list(&self, order: Order, after: Option<Uuid>, limit: u64) -> Result<Page> {
        self.store.page(order, after, limit).await
    }

    pub(crate) async fn totals(&self) -> Result<Totals> {
        self.store.totals().await
    }

    pub(crate) fn cache_bytes(&self) -> u64 {
        self.cache.bytes()
    }

    pub(crate) fn subscribe(&self, uid: Uuid) -> Subscription {
        Subscription::new(self.locks.get_or_create(uid))
    }

    fn capacity(&self) -> Capacity {
        Capacity {
            sessions: self.limits.max_sessions,
            cells: self.limits.max_total_cells,
            clients_sessions: None,
        }
    }

    /// The one that pays for the work that `session` does by itself.
    fn share_of(&self, session: &Session) -> Option<Arc<Share>> {
        Some(self.clients.as_ref()?.share_of(session.client?))
    }

    fn announce_change(&self, uid: Uuid) {
        self.locks.get_or_create(uid).changed.send_replace(());
    }
}
