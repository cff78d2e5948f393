//! Boards from a session's recent past, which shorten a replay. A session has a few slots for them,
//! and a new one replaces what was in its slot.

use std::ops::Range;

use uuid::Uuid;

use super::Store;
use super::board::StoredBoard;
use super::history::{OF_SESSION, about};
use super::statement::{Columns, Statement};
use crate::error::Result;
use crate::sessions::model::Session;

const SLOTS: u32 = 4;

pub(crate) struct Waypoint {
    slot: u64,
    pub(crate) generation: u64,
    pub(crate) board: StoredBoard,
}

impl Waypoint {
    /// Every second waypoint goes to the first slot, every fourth to the next, and so on. So those
    /// that are left thin out towards the past.
    pub(crate) fn new(generation: u64, spacing: u64, board: StoredBoard) -> Self {
        let number = generation / spacing;
        Self {
            slot: number.trailing_zeros().min(SLOTS - 1).into(),
            generation,
            board,
        }
    }

    pub(super) fn insertion(&self, uid: Uuid) -> Statement<'_> {
        let sql = "INSERT INTO waypoints (uid, slot, generation, board) \
                   VALUES ({uid}, {slot}, {generation}, {board}) ON CONFLICT (uid, slot) \
                   DO UPDATE SET generation = excluded.generation, board = excluded.board";
        Statement::new(sql)
            .bind("uid", uid)
            .bind("slot", self.slot)
            .bind("generation", self.generation)
            .bind("board", self.board.as_bytes())
    }
}

impl Store {
    /// Up to `limit` of those among `generations`, the latest first. There are none if the session
    /// has changed since it was read.
    pub(crate) async fn waypoints(
        &self,
        session: &Session,
        generations: Range<u64>,
        limit: u64,
    ) -> Result<Vec<Waypoint>> {
        let sql = format!(
            "SELECT slot, generation, board FROM waypoints \
             WHERE {OF_SESSION} AND generation >= {{start}} AND generation < {{end}} \
             ORDER BY generation DESC LIMIT {{limit}}"
        );
        let statement = about(session, sql)
            .bind("start", generations.start)
            .bind("end", generations.end)
            .bind("limit", limit);
        let rows = self.select(statement).await?;
        rows.iter().map(waypoint_of).collect()
    }

    pub(super) async fn all_waypoints(&self, session: &Session) -> Result<Vec<Waypoint>> {
        let so_far = 0..session.checkpoint.generation + 1;
        self.waypoints(session, so_far, SLOTS.into()).await
    }
}

fn waypoint_of(columns: &Columns) -> Result<Waypoint> {
    Ok(Waypoint {
        slot: columns.get::<i64>("slot")? as u64,
        generation: columns.get::<i64>("generation")? as u64,
        board: columns.get::<Vec<u8>>("board")?.into(),
    })
}
