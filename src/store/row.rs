//! A session's row, without its board.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use life_engine::{Edges, Rule, Topology};
use uuid::Uuid;

use super::statement::{Columns, Named};
use super::{Micros, NEVER, StoredBoard};
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};

type AnyError = Box<dyn std::error::Error>;

pub(super) const COLUMNS: &str = "id, name, rule, topology, width, height, revision, rate, paused, anchor_generation, \
    anchor_time, checkpoint_generation, horizon, period, ttl_seconds, created_at, expires_at, \
    CAST(length(board) AS BIGINT) AS board_len";

/// A row's cells, or none if its size is damaged: that must not use up the room of others.
pub(super) const CELLS: &str = "CASE WHEN CAST(width AS DOUBLE PRECISION) * height BETWEEN 1 AND 8.0 * length(board) THEN width * height ELSE 0 END";

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) id: Uuid,
    pub(crate) name: Option<String>,
    pub(crate) rule: Rule,
    pub(crate) edges: Edges,
    pub(crate) width: u64,
    pub(crate) height: u64,
    pub(crate) revision: u64,
    pub(crate) rate: f64,
    pub(crate) paused: bool,
    /// The clock read `anchor_generation` at `anchor_time`.
    pub(crate) anchor_generation: u64,
    pub(crate) anchor_time: Micros,
    /// The generation of the stored board.
    pub(crate) checkpoint: u64,
    /// The last generation that a read may show. It never falls within a revision.
    pub(crate) horizon: u64,
    /// Known only if the stored board itself comes back.
    pub(crate) period: Option<NonZeroU64>,
    pub(crate) ttl_seconds: u64,
    pub(crate) created_at: Micros,
    pub(crate) expires_at: Micros,
}

impl Row {
    /// What the checksum of the stored board covers besides its cells.
    pub(crate) fn board_description(&self) -> String {
        let Self { rule, width, height, checkpoint, .. } = self;
        format!(
            "{rule} {} {width} {height} {checkpoint} {}",
            self.edges.topology(),
            self.period.map_or(0, NonZeroU64::get)
        )
    }

    /// The columns that never change.
    pub(super) fn identity(&self) -> Vec<Named<'_>> {
        vec![
            ("id", self.id.to_string().into()),
            ("topology", Some(self.edges.topology().name()).into()),
            ("width", self.width.into()),
            ("height", self.height.into()),
            ("created_at", self.created_at.into()),
        ]
    }

    /// The columns that every revision writes.
    pub(super) fn settings(&self) -> Vec<Named<'_>> {
        vec![
            ("name", self.name.as_deref().into()),
            ("revision", self.revision.into()),
            ("rate", self.rate.into()),
            ("paused", self.paused.into()),
            ("anchor_generation", self.anchor_generation.into()),
            ("anchor_time", self.anchor_time.into()),
            ("ttl_seconds", self.ttl_seconds.into()),
            ("expires_at", self.expires_at.into()),
        ]
    }

    /// The columns that are written with the board, and only with it.
    pub(super) fn about_board(&self) -> Vec<Named<'_>> {
        vec![
            ("rule", self.rule.to_string().into()),
            ("checkpoint_generation", self.checkpoint.into()),
            ("horizon", self.horizon.into()),
            ("period", self.period.map(NonZeroU64::get).into()),
        ]
    }
}

/// A row, and the time at which it was read.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub(crate) row: Row,
    pub(crate) now: Micros,
}

impl Snapshot {
    /// Checks every value, so that a damaged row is one session's error and never a wrong board or a panic.
    pub(super) fn decode(columns: &Columns) -> Result<Self> {
        Self::try_decode(columns).map_err(|cause| {
            let id = columns.get::<&str>("id").unwrap_or_default();
            Code::Internal.error(format!("the row of session {id} is damaged: {cause}"))
        })
    }

    fn try_decode(columns: &Columns) -> Result<Self, AnyError> {
        const GENERATIONS: RangeInclusive<u64> = 0..=MAX_SAFE_INTEGER;
        const SIDES: RangeInclusive<u64> = 1..=u32::MAX as u64 / 2;
        // Until about the year 6400.
        const TIMES: RangeInclusive<u64> = 0..=1 << 57;
        let number = |name: &str, range: RangeInclusive<u64>| -> Result<u64, AnyError> {
            let value = u64::try_from(columns.get::<i64>(name)?).ok().filter(|value| range.contains(value));
            Ok(value.ok_or_else(|| format!("{name} is out of range"))?)
        };
        let topology = columns.get::<&str>("topology")?;
        let edges = Topology::ALL.iter().find(|known| known.name() == topology).and_then(|known| known.edges());
        let row = Row {
            id: columns.get::<&str>("id")?.parse()?,
            name: columns.get("name")?,
            rule: columns.get::<&str>("rule")?.parse()?,
            edges: edges.ok_or("the topology is unknown")?,
            width: number("width", SIDES)?,
            height: number("height", SIDES)?,
            revision: number("revision", GENERATIONS)?,
            rate: Some(columns.get::<f64>("rate")?).filter(|rate| *rate > 0.0 && rate.is_finite()).ok_or("bad rate")?,
            paused: columns.get("paused")?,
            anchor_generation: number("anchor_generation", GENERATIONS)?,
            anchor_time: number("anchor_time", TIMES)? as Micros,
            checkpoint: number("checkpoint_generation", GENERATIONS)?,
            horizon: number("horizon", GENERATIONS)?,
            period: match columns.get::<Option<i64>>("period")? {
                Some(_) => NonZeroU64::new(number("period", 1..=MAX_SAFE_INTEGER)?),
                None => None,
            },
            ttl_seconds: number("ttl_seconds", 0..=u32::MAX.into())?,
            created_at: number("created_at", TIMES)? as Micros,
            expires_at: match columns.get("expires_at")? {
                NEVER => NEVER,
                _ => number("expires_at", TIMES)? as Micros,
            },
        };
        if columns.get::<i64>("board_len")? as u64 != StoredBoard::len(row.width, row.height) {
            return Err("its size is not its board's".into());
        }
        Ok(Self { row, now: columns.get("now")? })
    }
}
