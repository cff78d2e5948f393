//! A session as one answer shows it.

use std::ops::Deref;
use std::sync::Arc;

use life_engine::{Grid, World};

use crate::compute::{Held, Reservation};
use crate::sessions::store::Snapshot;

/// A revision and a generation. They name exactly one board, and are ordered in that way.
pub(crate) type Version = (u64, u64);

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) snapshot: Snapshot,
    pub(crate) generation: u64,
    pub(crate) world: SharedWorld,
    /// Whether an earlier generation was asked for.
    pub(super) is_past: bool,
}

impl Session {
    pub(super) fn new(snapshot: Snapshot, generation: u64, world: SharedWorld) -> Self {
        Self {
            snapshot,
            generation,
            world,
            is_past: false,
        }
    }

    pub(crate) fn version(&self) -> Version {
        (self.snapshot.row.revision, self.generation)
    }

    /// How many generations it trails its clock.
    pub(crate) fn behind(&self) -> u64 {
        if self.is_past {
            0
        } else {
            self.snapshot.clock().saturating_sub(self.generation)
        }
    }
}

/// A world that no longer changes: stepping makes another.
#[derive(Clone)]
pub(crate) struct SharedWorld {
    world: Arc<World>,
    _memory: Option<Arc<Reservation>>,
}

impl SharedWorld {
    pub(crate) fn cells(&self) -> &Grid {
        self.grid().expect("a session's world is finite")
    }

    /// The same world for the cache, which has a limit of its own.
    pub(super) fn unreserved(&self) -> Self {
        Self {
            world: self.world.clone(),
            _memory: None,
        }
    }
}

impl From<Held<World>> for SharedWorld {
    fn from(Held { value, memory }: Held<World>) -> Self {
        Self {
            world: Arc::new(value),
            _memory: Some(Arc::new(memory)),
        }
    }
}

impl Deref for SharedWorld {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}
