//! A session from its columns. Every value is checked, so that a damaged row is one session's
//! error, and never a wrong board or a panic.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use life_engine::{AnyRule, Enclosure, Topology};

use super::board::StoredBoard;
use super::statement::Columns;
use crate::clients::ClientId;
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};
use crate::sessions::model::{
    Checkpoint, Clock, History, Lifetime, Micros, NEVER, Repeat, Repetition, Reseed, Reseeding,
    Session, Shape, Snapshot, Version,
};

/// What [`snapshot`] needs.
pub(super) const SNAPSHOT: &str = "id, uid, client, name, rule, topology, width, height, revision, \
    rate, paused, anchor_generation, anchor_time, checkpoint_generation, horizon, period, \
    reserved_bytes, \
    origin_generation, origin_revision, oldest_generation, latest_board_generation, \
    edits_since_board, kept_boards, kept_bytes, kept_cells, searched_to, cycle_period, repeats_at, \
    settled_at, reseed_after, reseed_density, reseed_seed, reseeds, ttl_seconds, created_at, \
    expires_at, CAST(length(board) AS BIGINT) AS board_len, {now} AS now";

const COUNTS: RangeInclusive<u64> = 0..=MAX_SAFE_INTEGER;
const POSITIVE: RangeInclusive<u64> = 1..=MAX_SAFE_INTEGER;
const SIDES: RangeInclusive<u64> = 1..=u32::MAX as u64 / 2;
const BOARD_LENGTHS: RangeInclusive<u64> = 0..=u32::MAX as u64;
/// A search may have gone some way past the last generation.
const SEARCHED: RangeInclusive<u64> = 0..=1 << 55;
/// Until about the year 6400.
const TIMES: RangeInclusive<u64> = 0..=1 << 57;

/// A value, or what is wrong with it.
type Checked<T> = Result<T, Box<dyn std::error::Error>>;

pub(super) fn snapshot(columns: &Columns) -> Result<Snapshot> {
    Row(columns).snapshot().map_err(|cause| {
        let id = columns.get::<&str>("id").unwrap_or_default();
        Code::Internal.error(format!("the row of session {id:?} is damaged: {cause}"))
    })
}

struct Row<'a>(&'a Columns);

impl Row<'_> {
    fn snapshot(&self) -> Checked<Snapshot> {
        let session = Session {
            id: self.text("id")?.into(),
            uid: self.text("uid")?.parse()?,
            client: self.0.get::<Option<i64>>("client")?.map(ClientId),
            name: self.0.get("name")?,
            revision: self.number("revision", COUNTS)?,
            shape: self.shape()?,
            rule: AnyRule::from_stable_spelling(self.text("rule")?)?,
            clock: self.clock()?,
            checkpoint: self.checkpoint()?,
            history: self.history()?,
            repetition: self.repetition()?,
            reseeding: self.reseeding()?,
            reseeds: self.number("reseeds", COUNTS)?,
            lifetime: self.lifetime()?,
        };

        let len = self.number("board_len", COUNTS)?;
        let fits_its_board =
            session.shape == Shape::Plane || len == StoredBoard::len_of_checkpoint(&session);
        if !fits_its_board || session.history.origin.generation > session.checkpoint.generation {
            return Err("its size or its generations are not its board's".into());
        }
        Ok(Snapshot {
            session,
            now: self.0.get("now")?,
        })
    }

    fn shape(&self) -> Checked<Shape> {
        let text = self.text("topology")?;
        if text == Topology::Plane.name() {
            return Ok(Shape::Plane);
        }
        let edges = match Topology::ALL.iter().find(|known| known.name() == text) {
            Some(topology) => topology.edges(),
            None => text.parse().ok().map(|suffix: Enclosure| suffix.edges),
        };
        let edges = edges.ok_or("the topology is unknown")?;
        let width = self.number("width", SIDES)?;
        let height = self.number("height", SIDES)?;
        Ok(Shape::Finite(Enclosure::new(edges, width, height)?))
    }

    fn clock(&self) -> Checked<Clock> {
        Ok(Clock {
            rate: self.real("rate", 0f64.next_up()..=f64::MAX)?,
            paused: self.0.get("paused")?,
            anchor_generation: self.number("anchor_generation", COUNTS)?,
            anchor_time: self.time("anchor_time")?,
        })
    }

    fn checkpoint(&self) -> Checked<Checkpoint> {
        Ok(Checkpoint {
            generation: self.number("checkpoint_generation", COUNTS)?,
            horizon: self.number("horizon", COUNTS)?,
            period: self.optional("period", POSITIVE)?.and_then(NonZeroU64::new),
            reserved_bytes: self.number("reserved_bytes", BOARD_LENGTHS)?,
        })
    }

    fn history(&self) -> Checked<History> {
        Ok(History {
            oldest_generation: self.number("oldest_generation", COUNTS)?,
            origin: Version {
                revision: self.number("origin_revision", COUNTS)?,
                generation: self.number("origin_generation", COUNTS)?,
            },
            latest_board_generation: self.number("latest_board_generation", COUNTS)?,
            edits_since_board: self.number("edits_since_board", COUNTS)?,
            boards: self.number("kept_boards", POSITIVE)?,
            bytes: self.number("kept_bytes", COUNTS)?,
            cells: self
                .number("kept_cells", COUNTS)?
                .saturating_sub(8 * self.number("reserved_bytes", BOARD_LENGTHS)?),
        })
    }

    fn repetition(&self) -> Checked<Repetition> {
        let first = match self.optional("cycle_period", POSITIVE)? {
            Some(period) => Some(Repeat {
                period,
                generation: self.number("repeats_at", SEARCHED)?,
                settled_at: self.optional("settled_at", SEARCHED)?,
            }),
            None => None,
        };
        Ok(Repetition {
            searched_to: self.number("searched_to", SEARCHED)?,
            first,
        })
    }

    fn reseeding(&self) -> Checked<Reseeding> {
        let Some(seed) = self.optional("reseed_seed", COUNTS)? else {
            return Ok(Reseeding::Off);
        };
        Ok(Reseeding::On(Reseed {
            seed,
            after_seconds: self.real("reseed_after", 1.0..=1e10)?,
            density: self.real("reseed_density", 0.0..=1.0)?,
        }))
    }

    fn lifetime(&self) -> Checked<Lifetime> {
        let expires_at = match self.0.get("expires_at")? {
            NEVER => NEVER,
            _ => self.time("expires_at")?,
        };
        Ok(Lifetime {
            ttl_seconds: self.number("ttl_seconds", 0..=u32::MAX.into())?,
            created_at: self.time("created_at")?,
            expires_at,
        })
    }

    fn text(&self, name: &str) -> Checked<&str> {
        Ok(self.0.get(name)?)
    }

    fn time(&self, name: &str) -> Checked<Micros> {
        Ok(self.number(name, TIMES)? as Micros)
    }

    fn number(&self, name: &str, range: RangeInclusive<u64>) -> Checked<u64> {
        self.optional(name, range)?
            .ok_or_else(|| format!("{name} is null").into())
    }

    fn optional(&self, name: &str, range: RangeInclusive<u64>) -> Checked<Option<u64>> {
        let Some(value) = self.0.get::<Option<i64>>(name)? else {
            return Ok(None);
        };
        match u64::try_from(value) {
            Ok(value) if range.contains(&value) => Ok(Some(value)),
            _ => Err(format!("{name} is out of range").into()),
        }
    }

    fn real(&self, name: &str, range: RangeInclusive<f64>) -> Checked<f64> {
        match self.0.get::<Option<f64>>(name)? {
            Some(value) if range.contains(&value) => Ok(value),
            _ => Err(format!("{name} is out of range").into()),
        }
    }
}
