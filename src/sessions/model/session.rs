//! A session without its board, and the one rule for which generation it shows.

use std::sync::Arc;

use life_engine::AnyRule;
use uuid::Uuid;

use super::{
    Checkpoint, Clock, History, Lifetime, Micros, Repetition, Reseeding, Settings, Shape, Version,
};
use crate::clients::ClientId;

const DEFAULT_RATE: f64 = 10.0;
pub(crate) const DEFAULT_TTL_SECONDS: u64 = 7 * 24 * 3600;
/// The most that a read may have to compute from the checkpoint: about 100 ms of the vector kernel.
pub(crate) const COST_PER_READ: u64 = 1 << 33;
/// The most that a look at the recent past should have to compute.
pub(crate) const COST_PER_REPLAY: u64 = 4 * COST_PER_READ;
/// About what it takes to edit a board of the plane and to begin stepping it, for each stored byte.
const COST_PER_STORED_BYTE: u64 = 1 << 14;

#[derive(Clone, Debug)]
pub(crate) struct Session {
    /// What clients call it. A later session may have the same.
    pub(crate) id: Arc<str>,
    /// No other session ever has it, and it sorts by age.
    pub(crate) uid: Uuid,
    /// The visitor who made it, from whose share it runs.
    pub(crate) client: Option<ClientId>,
    pub(crate) name: Option<String>,
    /// Grows by one with each change.
    pub(crate) revision: u64,
    pub(crate) shape: Shape,
    /// A table may be here by its name alone. Its text is stored with each board.
    pub(crate) rule: AnyRule,
    pub(crate) clock: Clock,
    pub(crate) checkpoint: Checkpoint,
    pub(crate) history: History,
    pub(crate) repetition: Repetition,
    pub(crate) reseeding: Reseeding,
    pub(crate) reseeds: u64,
    pub(crate) lifetime: Lifetime,
}

impl Session {
    /// A session at `generation`, with the default settings and no board stored yet.
    pub(crate) fn new(
        id: Option<Arc<str>>,
        shape: Shape,
        rule: AnyRule,
        generation: u64,
        now: Micros,
    ) -> Self {
        let uid = Uuid::now_v7();
        Self {
            id: id.unwrap_or_else(|| uid.to_string().into()),
            uid,
            client: None,
            name: None,
            revision: 1,
            shape,
            rule,
            clock: Clock {
                rate: DEFAULT_RATE,
                paused: false,
                anchor_generation: generation,
                anchor_time: now,
            },
            checkpoint: Checkpoint {
                generation,
                horizon: generation,
                period: None,
                reserved_bytes: 0,
            },
            history: History::default(),
            repetition: Repetition::unknown(generation),
            reseeding: Reseeding::Off,
            reseeds: 0,
            lifetime: Lifetime {
                ttl_seconds: DEFAULT_TTL_SECONDS,
                created_at: now,
                expires_at: now,
            },
        }
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings {
            paused: Some(self.clock.paused),
            rate: Some(self.clock.rate),
            name: self.name.clone(),
            ttl_seconds: Some(self.lifetime.ttl_seconds),
            reseeding: Some(self.reseeding),
        }
    }

    pub(crate) fn apply(&mut self, settings: &Settings) {
        self.clock.paused = settings.paused.unwrap_or(self.clock.paused);
        self.clock.rate = settings.rate.unwrap_or(self.clock.rate);
        self.lifetime.ttl_seconds = settings.ttl_seconds.unwrap_or(self.lifetime.ttl_seconds);
        self.reseeding = settings.reseeding.unwrap_or(self.reseeding);
        if let Some(name) = &settings.name {
            self.name = (!name.is_empty()).then(|| name.clone());
        }
    }

    /// How far a read may have to step. It is at least two, so that the checkpoint is due before
    /// the horizon. On the plane it is as far as the last scout got.
    pub(crate) fn generations_per_read(&self) -> u64 {
        let generations = match self.shape.cost(&self.rule) {
            Some(cost) => COST_PER_READ / cost.of(1, 0),
            None => self.checkpoint.reach(),
        };
        generations.max(2)
    }

    /// The generations from one waypoint to the next.
    pub(crate) fn waypoint_spacing(&self) -> u64 {
        let spacing = self.generations_per_read() * (COST_PER_REPLAY / COST_PER_READ);
        match self.shape {
            Shape::Finite(_) => spacing,
            // It then changes seldom, and suits HashLife.
            Shape::Plane => spacing.next_power_of_two(),
        }
    }

    /// About what it takes to go so many generations, with so many edits on the way.
    pub(crate) fn cost_of_replay(&self, generations: u64, edits: u64) -> u64 {
        if let Some(cost) = self.shape.cost(&self.rule) {
            return cost.of(generations, edits);
        }
        let reads = generations / self.generations_per_read();
        let editing = edits * self.checkpoint.reserved_bytes * COST_PER_STORED_BYTE;
        reads.saturating_mul(COST_PER_READ).saturating_add(editing)
    }

    /// What it counts towards the cells of all sessions. On the plane the checkpoint may be far
    /// larger than the history, and so counts too.
    pub(crate) fn counted_cells(&self) -> u64 {
        self.history.cells + 8 * self.checkpoint.reserved_bytes
    }

    /// What tells this session from an earlier one with the same id. An id that the server made
    /// needs nothing.
    pub(crate) fn distinction(&self) -> Option<Uuid> {
        let is_own_uid = *self
            .uid
            .hyphenated()
            .encode_lower(&mut Uuid::encode_buffer())
            == *self.id;
        (!is_own_uid).then_some(self.uid)
    }
}

/// A session, and the database's time when it was read.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub(crate) session: Session,
    pub(crate) now: Micros,
}

impl Snapshot {
    /// The generation that the session's clock has reached.
    pub(crate) fn clock_generation(&self) -> u64 {
        self.session.clock.generation_at(self.now)
    }

    /// The generation that a read shows. It depends on what is stored and the time alone, never on
    /// how far some process has got. That is why no restart and no other replica can show an
    /// earlier one.
    pub(crate) fn shown_generation(&self) -> u64 {
        let Checkpoint {
            generation,
            horizon,
            ..
        } = self.session.checkpoint;
        self.clock_generation().min(horizon).max(generation)
    }

    pub(crate) fn version(&self) -> Version {
        Version {
            revision: self.session.revision,
            generation: self.shown_generation(),
        }
    }
}
