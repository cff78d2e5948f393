//! The statements that only read sessions. An expired session is gone for all of them, swept or
//! not.

use std::collections::HashMap;

use uuid::Uuid;

use super::columns::{SNAPSHOT, TOTAL_CELLS};
use super::statement::{Access, Columns, Named, Statement};
use super::{Micros, Snapshot, Store, StoredBoard};
use crate::error::Result;

/// Figures of all sessions together.
pub(crate) struct Totals {
    pub(crate) sessions: u64,
    /// Those of all kept boards.
    pub(crate) cells: u64,
    /// How long the most overdue session has been waiting for the evolver.
    pub(crate) overdue: Micros,
}

#[derive(Clone, Copy)]
pub(crate) enum Order {
    OldestFirst,
    NewestFirst,
}

impl Store {
    pub(super) async fn select(
        &self,
        sql: impl Into<String>,
        values: Vec<Named<'_>>,
    ) -> Result<Vec<Columns>> {
        self.fetch(Access::Read, [Statement::new(sql, values)])
            .await
    }

    async fn select_one(&self, sql: &str) -> Result<Columns> {
        Ok(self
            .select(sql, vec![])
            .await?
            .pop()
            .ok_or(sqlx::Error::RowNotFound)?)
    }

    pub(crate) async fn now(&self) -> Result<Micros> {
        Ok(self.select_one("SELECT {now} AS now").await?.get("now")?)
    }

    /// Fails unless the table of sessions can be read.
    pub(crate) async fn ping(&self) -> Result<()> {
        self.select("SELECT 1 FROM sessions LIMIT 1", vec![])
            .await
            .map(drop)
    }

    /// The rows of those of `ids` that exist.
    pub(crate) async fn snapshots(
        &self,
        ids: &[&str],
    ) -> Result<HashMap<String, Result<Snapshot>>> {
        let wanted = match self.is_postgres() {
            true => "= ANY (ARRAY(SELECT json_array_elements_text(CAST({ids} AS JSON))))",
            false => "IN (SELECT value FROM json_each({ids}))",
        };
        // The plus keeps SQLite's planner from preferring the index of expiry times.
        let sql =
            format!("SELECT {SNAPSHOT} FROM sessions WHERE id {wanted} AND +expires_at > {{now}}");
        let rows = self
            .select(
                sql,
                vec![("ids", serde_json::Value::from(ids).to_string().into())],
            )
            .await?;
        Ok(rows
            .iter()
            .filter_map(|columns| Some((columns.get("id").ok()?, Snapshot::decode(columns))))
            .collect())
    }

    /// A row together with its board.
    pub(crate) async fn load(&self, uid: Uuid) -> Result<Option<(Snapshot, StoredBoard)>> {
        let sql = format!(
            "SELECT {SNAPSHOT}, board FROM sessions WHERE uid = {{uid}} AND expires_at > {{now}}"
        );
        let Some(columns) = self.select(sql, vec![("uid", uid.into())]).await?.pop() else {
            return Ok(None);
        };
        Ok(Some((
            Snapshot::decode(&columns)?,
            StoredBoard(columns.get("board")?),
        )))
    }

    /// The state of the search for the period, if it was stored and the session is still at
    /// `revision`.
    pub(crate) async fn search(&self, uid: Uuid, revision: u64) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT search FROM sessions WHERE uid = {uid} AND revision = {revision}";
        let row = self
            .select(
                sql,
                vec![("uid", uid.into()), ("revision", revision.into())],
            )
            .await?
            .pop();
        Ok(row.and_then(|columns| columns.get("search").ok()?))
    }

    /// Up to `limit` rows, and where the next page starts.
    pub(crate) async fn page(
        &self,
        order: Order,
        after: Option<Uuid>,
        limit: u64,
    ) -> Result<(Vec<Result<Snapshot>>, Option<Uuid>)> {
        let (start, beyond, direction) = match order {
            Order::OldestFirst => (Uuid::nil(), ">", "ASC"),
            Order::NewestFirst => (Uuid::max(), "<", "DESC"),
        };
        let sql = format!(
            "SELECT {SNAPSHOT} FROM sessions WHERE uid {beyond} {{after}} AND +expires_at > \
             {{now}} ORDER BY uid {direction} LIMIT {{limit}}"
        );
        let mut rows = self
            .select(
                sql,
                vec![
                    ("after", after.unwrap_or(start).into()),
                    ("limit", (limit + 1).into()),
                ],
            )
            .await?;
        let has_more = rows.len() as u64 > limit;
        rows.truncate(limit as usize);
        Ok((
            rows.iter().map(Snapshot::decode).collect(),
            rows.iter().rev().find_map(uid_of).filter(|_| has_more),
        ))
    }

    pub(crate) async fn totals(&self) -> Result<Totals> {
        let sql = format!(
            "SELECT COUNT(*) AS sessions, {TOTAL_CELLS} AS cells, \
             {{now}} - (SELECT COALESCE(MIN(visit_at), {{now}}) FROM sessions) AS overdue \
             FROM sessions WHERE expires_at > {{now}}"
        );
        let columns = self.select_one(&sql).await?;
        let count = |name| columns.get::<i64>(name).map(|count| count.max(0));
        Ok(Totals {
            sessions: count("sessions")? as u64,
            cells: count("cells")? as u64,
            overdue: count("overdue")?,
        })
    }
}

pub(super) fn uid_of(columns: &Columns) -> Option<Uuid> {
    columns.get::<&str>("uid").ok()?.parse().ok()
}
