//! The statements that only read. An expired session is gone for all of them, swept or not.

use std::collections::HashMap;

use uuid::Uuid;

use super::row::{CELLS, COLUMNS};
use super::statement::{Access, Columns, Statement};
use super::{Micros, Row, Snapshot, Store, StoredBoard};
use crate::error::Result;

/// Figures of all sessions together.
pub(crate) struct Totals {
    pub(crate) sessions: u64,
    pub(crate) cells: u64,
    /// How long the most overdue session has been waiting for the evolver.
    pub(crate) overdue: Micros,
}

impl Store {
    pub(crate) async fn now(&self) -> Result<Micros> {
        Ok(self.fetch_one("SELECT {now} AS now").await?.get("now")?)
    }

    /// Fails unless the table of sessions can be read.
    pub(crate) async fn ping(&self) -> Result<()> {
        self.fetch(Access::Read, Statement::new("SELECT 1 FROM sessions LIMIT 1", [])).await.map(drop)
    }

    async fn fetch_one(&self, sql: &str) -> Result<Columns> {
        Ok(self.fetch(Access::Read, Statement::new(sql, [])).await?.pop().ok_or(sqlx::Error::RowNotFound)?)
    }

    /// The rows of those of `ids` that exist.
    pub(crate) async fn snapshots(&self, ids: &[Uuid]) -> Result<HashMap<Uuid, Result<Snapshot>>> {
        let wanted = match self.is_postgres() {
            true => "= ANY (ARRAY(SELECT json_array_elements_text(CAST({ids} AS JSON))))",
            false => "IN (SELECT value FROM json_each({ids}))",
        };
        // The plus keeps SQLite's planner from preferring the index of expiry times.
        let sql = format!("SELECT {COLUMNS}, {{now}} AS now FROM sessions WHERE id {wanted} AND +expires_at > {{now}}");
        let list = serde_json::Value::from_iter(ids.iter().map(Uuid::to_string)).to_string();
        let rows = self.fetch(Access::Read, Statement::new(sql, [("ids", list.into())])).await?;
        Ok(rows.iter().filter_map(|columns| Some((id_of(columns)?, Snapshot::decode(columns)))).collect())
    }

    /// A row together with its board.
    pub(crate) async fn load(&self, id: Uuid) -> Result<Option<(Snapshot, StoredBoard)>> {
        let sql =
            format!("SELECT {COLUMNS}, board, {{now}} AS now FROM sessions WHERE id = {{id}} AND expires_at > {{now}}");
        let Some(columns) = self.fetch(Access::Read, Statement::new(sql, [("id", id.to_string().into())])).await?.pop()
        else {
            return Ok(None);
        };
        Ok(Some((Snapshot::decode(&columns)?, StoredBoard(columns.get("board")?))))
    }

    /// Up to `limit` rows in order of id, and where the next page starts. Damaged rows are logged and left out.
    pub(crate) async fn page(&self, after: Option<Uuid>, limit: u64) -> Result<(Vec<Row>, Option<Uuid>)> {
        let sql = format!(
            "SELECT {COLUMNS}, {{now}} AS now FROM sessions WHERE id > {{after}} AND +expires_at > {{now}} \
             ORDER BY id LIMIT {{limit}}"
        );
        let after = after.map(|id| id.to_string()).unwrap_or_default();
        let mut rows = self
            .fetch(Access::Read, Statement::new(sql, [("after", after.into()), ("limit", (limit + 1).into())]))
            .await?;
        let has_more = rows.len() as u64 > limit;
        rows.truncate(limit as usize);
        let next = rows.iter().rev().find_map(id_of).filter(|_| has_more);
        let snapshots = rows
            .iter()
            .map(Snapshot::decode)
            .filter_map(|snapshot| snapshot.inspect_err(|cause| tracing::error!(%cause)).ok());
        Ok((snapshots.map(|snapshot| snapshot.row).collect(), next))
    }

    pub(crate) async fn totals(&self) -> Result<Totals> {
        let sql = "SELECT COUNT(*) AS sessions, CAST(COALESCE(SUM({cells}), 0) AS BIGINT) AS cells, \
                   {now} - (SELECT COALESCE(MIN(due_at), {now}) FROM sessions) AS overdue \
                   FROM sessions WHERE expires_at > {now}";
        let columns = self.fetch_one(&sql.replace("{cells}", CELLS)).await?;
        let count = |name| columns.get::<i64>(name).map(|count| count.max(0));
        Ok(Totals { sessions: count("sessions")? as u64, cells: count("cells")? as u64, overdue: count("overdue")? })
    }
}

pub(super) fn id_of(columns: &Columns) -> Option<Uuid> {
    columns.get::<&str>("id").ok()?.parse().ok()
}
