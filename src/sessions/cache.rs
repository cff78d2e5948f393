//! The latest world computed for each session. It holds only what has been committed, and can be
//! dropped at any time.

use std::sync::Mutex;

use hashlink::LruCache;
use uuid::Uuid;

use super::model::Version;
use super::world::SharedWorld;
use crate::sync::lock;

/// What an entry takes besides its world.
const ENTRY_BYTES: u64 = 1024;

/// A session's world at one version.
#[derive(Clone)]
pub(super) struct CachedWorld {
    pub(super) version: Version,
    pub(super) world: SharedWorld,
}

impl CachedWorld {
    fn bytes(&self) -> u64 {
        self.world.memory() + ENTRY_BYTES
    }
}

pub(super) struct Cache {
    limit: u64,
    state: Mutex<State>,
}

struct State {
    worlds: LruCache<Uuid, CachedWorld>,
    bytes: u64,
}

impl Cache {
    pub(super) fn new(limit: u64) -> Self {
        Self {
            limit,
            state: Mutex::new(State {
                worlds: LruCache::new_unbounded(),
                bytes: 0,
            }),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        lock(&self.state).bytes
    }

    pub(super) fn get(&self, uid: Uuid) -> Option<CachedWorld> {
        lock(&self.state).worlds.get(&uid).cloned()
    }

    /// Keeps `world`, unless a later one is here already or it is too large for the whole cache.
    pub(super) fn put(&self, uid: Uuid, version: Version, world: &SharedWorld) {
        let cached = CachedWorld {
            version,
            world: world.for_the_cache(),
        };
        let mut state = lock(&self.state);
        let has_later = state
            .worlds
            .peek(&uid)
            .is_some_and(|held| held.version > version);
        if has_later || cached.bytes() > self.limit {
            return;
        }

        state.bytes += cached.bytes();
        if let Some(replaced) = state.worlds.insert(uid, cached) {
            state.bytes -= replaced.bytes();
        }
        while state.bytes > self.limit
            && let Some((_, oldest)) = state.worlds.remove_lru()
        {
            state.bytes -= oldest.bytes();
        }
    }

    pub(super) fn remove(&self, uid: Uuid) {
        let mut state = lock(&self.state);
        if let Some(removed) = state.worlds.remove(&uid) {
            state.bytes -= removed.bytes();
        }
    }
}
