//! A row to its columns and back. The columns are in groups, each of which is written as a whole.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use life_engine::{Enclosure, Topology};

use super::statement::{Columns, Named};
use super::{Micros, NEVER, Repeat, Reseed, Row, Snapshot, StoredBoard};
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};

type AnyError = Box<dyn std::error::Error>;

/// What [`Snapshot::decode`] needs.
pub(super) const SNAPSHOT: &str = "id, uid, name, rule, topology, width, height, revision, rate, \
    paused, anchor_generation, anchor_time, checkpoint_generation, horizon, period, \
    origin_generation, oldest_generation, kept_boards, searched_to, cycle_period, repeats_at, \
    settled_at, reseed_after, reseed_density, reseed_seed, reseeds, ttl_seconds, created_at, \
    expires_at, CAST(length(board) AS BIGINT) AS board_len, {now} AS now";

/// The cells of all kept boards. A row whose size is damaged counts for none: it must not use up
/// the room of others.
pub(super) const TOTAL_CELLS: &str = "CAST(COALESCE(SUM(CASE WHEN kept_boards BETWEEN 1 AND \
    65536 AND CAST(width AS DOUBLE PRECISION) * height BETWEEN 1 AND 8.0 * length(board) THEN \
    width * height * kept_boards END), 0) AS BIGINT)";

impl Row {
    /// These never change.
    pub(super) fn identity(&self) -> Vec<Named<'_>> {
        vec![
            ("id", (*self.id).into()),
            ("uid", self.uid.into()),
            ("topology", self.stored_edges().into()),
            ("width", self.width.into()),
            ("height", self.height.into()),
            ("created_at", self.created_at.into()),
        ]
    }

    /// Every revision writes these.
    pub(super) fn settings(&self) -> Vec<Named<'_>> {
        vec![
            ("name", self.name.as_deref().into()),
            ("revision", self.revision.into()),
            ("rate", self.rate.into()),
            ("paused", self.paused.into()),
            ("anchor_generation", self.anchor_generation.into()),
            ("anchor_time", self.anchor_time.into()),
            ("origin_generation", self.origin.into()),
            ("oldest_generation", self.oldest_generation.into()),
            ("kept_boards", self.kept_boards.into()),
            (
                "reseed_after",
                self.reseed.map(|reseed| reseed.after_seconds).into(),
            ),
            (
                "reseed_density",
                self.reseed.map(|reseed| reseed.density).into(),
            ),
            ("reseed_seed", self.reseed.map(|reseed| reseed.seed).into()),
            ("reseeds", self.reseeds.into()),
            ("ttl_seconds", self.ttl_seconds.into()),
        ]
    }

    pub(super) fn with_board<'a>(&'a self, board: &'a StoredBoard) -> Vec<Named<'a>> {
        vec![
            ("rule", self.rule.to_string().into()),
            ("checkpoint_generation", self.checkpoint.into()),
            ("horizon", self.horizon.into()),
            ("period", self.period.map(NonZeroU64::get).into()),
            ("board", board.0[..].into()),
        ]
    }

    pub(super) fn with_search<'a>(&'a self, search: Option<&'a [u8]>) -> Vec<Named<'a>> {
        vec![
            ("searched_to", self.searched_to.into()),
            (
                "cycle_period",
                self.repeat.map(|repeat| repeat.period).into(),
            ),
            (
                "repeats_at",
                self.repeat.map(|repeat| repeat.generation).into(),
            ),
            (
                "settled_at",
                self.repeat.and_then(|repeat| repeat.settled_at).into(),
            ),
            ("search", search.into()),
        ]
    }
}

impl Snapshot {
    /// Checks every value, so that a damaged row is one session's error and never a wrong board or
    /// a panic.
    pub(super) fn decode(columns: &Columns) -> Result<Self> {
        Self::try_decode(columns).map_err(|cause| {
            let id = columns.get::<&str>("id").unwrap_or_default();
            Code::Internal.error(format!("the row of session {id:?} is damaged: {cause}"))
        })
    }

    fn try_decode(columns: &Columns) -> Result<Self, AnyError> {
        const COUNTS: RangeInclusive<u64> = 0..=MAX_SAFE_INTEGER;
        const PERIODS: RangeInclusive<u64> = 1..=MAX_SAFE_INTEGER;
        const SIDES: RangeInclusive<u64> = 1..=u32::MAX as u64 / 2;
        // Until about the year 6400.
        const TIMES: RangeInclusive<u64> = 0..=1 << 57;
        let optional = |name: &str, range: RangeInclusive<u64>| -> Result<Option<u64>, AnyError> {
            let checked = |value: i64| {
                u64::try_from(value)
                    .ok()
                    .filter(|value| range.contains(value))
            };
            Ok(columns
                .get::<Option<i64>>(name)?
                .map(|value| checked(value).ok_or_else(|| format!("{name} is out of range")))
                .transpose()?)
        };
        let number = |name: &str, range| -> Result<u64, AnyError> {
            Ok(optional(name, range)?.ok_or_else(|| format!("{name} is null"))?)
        };
        let real = |name: &str, range: RangeInclusive<f64>| -> Result<f64, AnyError> {
            Ok(columns
                .get::<Option<f64>>(name)?
                .filter(|value| range.contains(value))
                .ok_or_else(|| format!("{name} is out of range"))?)
        };
        let (topology, width, height) = (
            columns.get::<&str>("topology")?,
            number("width", SIDES)?,
            number("height", SIDES)?,
        );
        let edges = match Topology::ALL.iter().find(|known| known.name() == topology) {
            Some(known) => known.edges(),
            None => topology.parse().ok().map(|grid: Enclosure| grid.edges),
        };
        let repeat = |period| -> Result<_, AnyError> {
            Ok(Repeat {
                period,
                generation: number("repeats_at", 0..=1 << 55)?,
                settled_at: optional("settled_at", 0..=1 << 55)?,
            })
        };
        let reseed = |seed| -> Result<_, AnyError> {
            Ok(Reseed {
                seed,
                after_seconds: real("reseed_after", 1.0..=1e10)?,
                density: real("reseed_density", 0.0..=1.0)?,
            })
        };
        let row = Row {
            id: columns.get::<&str>("id")?.into(),
            uid: columns.get::<&str>("uid")?.parse()?,
            name: columns.get("name")?,
            rule: columns.get::<&str>("rule")?.parse()?,
            edges: Enclosure::new(edges.ok_or("the topology is unknown")?, width, height)?.edges,
            width,
            height,
            revision: number("revision", COUNTS)?,
            rate: real("rate", 0f64.next_up()..=f64::MAX)?,
            paused: columns.get("paused")?,
            anchor_generation: number("anchor_generation", COUNTS)?,
            anchor_time: number("anchor_time", TIMES)? as Micros,
            checkpoint: number("checkpoint_generation", COUNTS)?,
            horizon: number("horizon", COUNTS)?,
            period: optional("period", PERIODS)?.and_then(NonZeroU64::new),
            origin: number("origin_generation", COUNTS)?,
            oldest_generation: number("oldest_generation", COUNTS)?,
            kept_boards: number("kept_boards", PERIODS)?,
            searched_to: number("searched_to", 0..=1 << 55)?,
            repeat: optional("cycle_period", PERIODS)?.map(repeat).transpose()?,
            reseed: optional("reseed_seed", COUNTS)?.map(reseed).transpose()?,
            reseeds: number("reseeds", COUNTS)?,
            ttl_seconds: number("ttl_seconds", 0..=u32::MAX.into())?,
            created_at: number("created_at", TIMES)? as Micros,
            expires_at: match columns.get("expires_at")? {
                NEVER => NEVER,
                _ => number("expires_at", TIMES)? as Micros,
            },
        };
        if number("board_len", COUNTS)? != row.board_len() || row.origin > row.checkpoint {
            return Err("its size or its generations are not its board's".into());
        }
        Ok(Self {
            row,
            now: columns.get("now")?,
        })
    }
}
