//! The latest world computed for each session. It holds only what has been committed, and can be dropped at any time.

use std::sync::{Arc, Mutex};

use hashlink::LruCache;
use life_engine::World;
use uuid::Uuid;

use crate::sync::lock;

/// What an entry takes besides its world.
const ENTRY_BYTES: u64 = 1024;

/// A session's world at one revision and generation. It never changes: stepping makes another.
#[derive(Clone)]
pub(super) struct Moment {
    pub(super) revision: u64,
    pub(super) generation: u64,
    pub(super) world: Arc<World>,
}

impl Moment {
    fn bytes(&self) -> u64 {
        self.world.memory() + ENTRY_BYTES
    }
}

pub(super) struct Cache {
    limit: u64,
    state: Mutex<State>,
}

struct State {
    moments: LruCache<Uuid, Moment>,
    bytes: u64,
}

impl Cache {
    pub(super) fn new(limit: u64) -> Self {
        Self { limit, state: Mutex::new(State { moments: LruCache::new_unbounded(), bytes: 0 }) }
    }

    pub(super) fn bytes(&self) -> u64 {
        lock(&self.state).bytes
    }

    pub(super) fn get(&self, id: Uuid) -> Option<Moment> {
        lock(&self.state).moments.get(&id).cloned()
    }

    /// Keeps `moment`, unless a later one is here already or it is too large for the whole cache.
    pub(super) fn put(&self, id: Uuid, moment: Moment) {
        let mut state = lock(&self.state);
        let order = |moment: &Moment| (moment.revision, moment.generation);
        if moment.bytes() > self.limit || state.moments.peek(&id).is_some_and(|held| order(held) > order(&moment)) {
            return;
        }
        state.bytes += moment.bytes();
        state.bytes -= state.moments.insert(id, moment).map_or(0, |replaced| replaced.bytes());
        while state.bytes > self.limit {
            let Some((_, oldest)) = state.moments.remove_lru() else { break };
            state.bytes -= oldest.bytes();
        }
    }

    pub(super) fn remove(&self, id: Uuid) {
        let mut state = lock(&self.state);
        state.bytes -= state.moments.remove(&id).map_or(0, |removed| removed.bytes());
    }
}
