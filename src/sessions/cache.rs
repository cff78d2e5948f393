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
        self.world.bytes() + ENTRY_BYTES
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

#[cfg(test)]
mod tests {
    use life_engine::{Grid, Rule, World};

    use super::*;
    use crate::compute::{Compute, Job};
    use crate::config::Limits;

    const UIDS: [Uuid; 3] = [Uuid::from_u128(0), Uuid::from_u128(1), Uuid::from_u128(2)];

    /// A world, and the bytes that it takes in a cache.
    fn world() -> (SharedWorld, u64) {
        let job = Job::new(&Compute::new(1, Limits::defaults(), Default::default()));
        let world = World::torus(Grid::new(64, 64), Rule::LIFE).into();
        let shared = SharedWorld::new(job.copy_of(&world).unwrap(), &job).unwrap();
        let bytes = shared.bytes() + ENTRY_BYTES;
        (shared, bytes)
    }

    fn version(revision: u64, generation: u64) -> Version {
        Version {
            revision,
            generation,
        }
    }

    #[test]
    fn only_the_latest_version_is_kept() {
        let (world, bytes) = world();
        let cache = Cache::new(10 * bytes);
        for (put, kept) in [
            (version(1, 5), version(1, 5)),
            (version(1, 4), version(1, 5)),
            (version(2, 0), version(2, 0)),
            (version(1, 9), version(2, 0)),
        ] {
            cache.put(UIDS[0], put, &world);
            assert_eq!(cache.get(UIDS[0]).unwrap().version, kept);
            assert_eq!(cache.bytes(), bytes);
        }
    }

    #[test]
    fn the_world_used_longest_ago_makes_room() {
        let (world, bytes) = world();
        let cache = Cache::new(2 * bytes);
        cache.put(UIDS[0], version(1, 0), &world);
        cache.put(UIDS[1], version(1, 0), &world);
        cache.get(UIDS[0]).unwrap();
        cache.put(UIDS[2], version(1, 0), &world);
        assert_eq!(
            UIDS.map(|uid| cache.get(uid).is_some()),
            [true, false, true]
        );
        assert_eq!(cache.bytes(), 2 * bytes);

        cache.remove(UIDS[0]);
        assert_eq!(cache.bytes(), bytes);
    }

    #[test]
    fn a_world_is_kept_only_if_it_fits() {
        let (world, bytes) = world();
        for (limit, fits) in [(bytes, true), (bytes - 1, false)] {
            let cache = Cache::new(limit);
            cache.put(UIDS[0], version(1, 0), &world);
            assert_eq!(cache.get(UIDS[0]).is_some(), fits);
        }
    }
}
