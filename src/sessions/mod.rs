//! Sessions. Life is deterministic, so a session is only a stored board (the *checkpoint*) and a clock. No process
//! owns a world, and a crash loses nothing. Start at [`clock`].

mod cache;
mod change;
mod clock;
mod evolver;
mod heads;
mod read;

use std::sync::Arc;

use cache::Cache;
pub(crate) use change::{Change, Settings};
pub(crate) use clock::SECOND;
use heads::Heads;
use life_engine::{Grid, World};
use tokio::sync::{Mutex, watch};
use uuid::Uuid;

use crate::compute::Compute;
use crate::config::Limits;
use crate::error::{Code, Error, Result};
use crate::store::{Census, Head, Row, Store};
use crate::sync::Rendezvous;

/// A session as one answer shows it.
#[derive(Clone)]
pub(crate) struct Frame {
    pub(crate) head: Head,
    pub(crate) generation: u64,
    pub(crate) world: Arc<World>,
}

impl Frame {
    /// How many generations the frame trails the session's clock.
    pub(crate) fn behind(&self) -> u64 {
        self.head.clock().saturating_sub(self.generation)
    }

    fn grid(&self) -> &Grid {
        self.world.grid().expect("a session's world is finite")
    }
}

/// Where this process's users of one session meet. Other replicas know nothing of it, so it only saves work.
#[derive(Default)]
struct Desk {
    /// Changes queue here, so that a long step is not made to start again by every small edit.
    changing: Mutex<()>,
    /// Readers queue here, so that one steps the world and the others find it done.
    stepping: Mutex<()>,
    changed: watch::Sender<()>,
}

/// Tells of the changes that this process makes to a session. Those of other replicas are found by reading.
pub(crate) struct Subscription {
    _desk: Arc<Desk>,
    changes: watch::Receiver<()>,
}

impl Subscription {
    pub(crate) async fn changed(&mut self) {
        // The sender is in the desk that this holds, so it can't be gone.
        let _ = self.changes.changed().await;
    }
}

pub(crate) struct Sessions {
    store: Arc<Store>,
    compute: Arc<Compute>,
    limits: Limits,
    heads: Heads,
    cache: Cache,
    desks: Rendezvous<Uuid, Desk>,
}

impl Sessions {
    pub(crate) fn new(store: Store, compute: Arc<Compute>, limits: Limits) -> Arc<Self> {
        let store = Arc::new(store);
        let (heads, cache) = (Heads::start(store.clone()), Cache::new(limits.max_cache()));
        Arc::new(Self { store, compute, limits, heads, cache, desks: Rendezvous::default() })
    }

    pub(crate) fn subscribe(&self, id: Uuid) -> Subscription {
        let desk = self.desks.join(id);
        Subscription { changes: desk.changed.subscribe(), _desk: desk }
    }

    pub(crate) async fn delete(&self, id: Uuid) -> Result<()> {
        let existed = self.store.delete(id).await?;
        self.cache.remove(id);
        self.desks.join(id).changed.send_replace(());
        if existed { Ok(()) } else { Err(not_found()) }
    }

    /// Up to `limit` sessions, oldest first, and where the next page starts.
    pub(crate) async fn page(&self, after: Option<Uuid>, limit: u64) -> Result<(Vec<Row>, Option<Uuid>)> {
        self.store.page(after, limit).await
    }

    pub(crate) async fn census(&self) -> Result<Census> {
        self.store.census().await
    }

    pub(crate) async fn ping(&self) -> Result<()> {
        self.store.ping().await
    }

    pub(crate) fn cache_bytes(&self) -> u64 {
        self.cache.bytes()
    }

    pub(crate) async fn close(&self) {
        self.store.close().await;
    }
}

pub(crate) fn not_found() -> Error {
    Code::NotFound.error("there is no such session; it may have expired or been deleted, and GET /sessions lists them")
}
