//! The statements that only read sessions. An expired session is gone for all of them, swept or
//! not.
//!
//! The plus in `+expires_at` keeps SQLite's planner from preferring the index of expiry times.

use std::collections::HashMap;

use uuid::Uuid;

use super::Store;
use super::board::StoredBoard;
use super::columns::{self, SNAPSHOT};
use super::statement::{Access, Columns, Statement};
use crate::clients::ClientId;
use crate::error::Result;
use crate::sessions::model::{Micros, Order, Page, Queue, Session, Snapshot, Totals};

impl Store {
    pub(super) async fn select(&self, statement: Statement<'_>) -> Result<Vec<Columns>> {
        self.fetch(Access::Read, vec![statement]).await
    }

    async fn select_one(&self, sql: &str) -> Result<Columns> {
        let mut rows = self.select(Statement::new(sql)).await?;
        Ok(rows.pop().ok_or(sqlx::Error::RowNotFound)?)
    }

    pub(crate) async fn now(&self) -> Result<Micros> {
        Ok(self.select_one("SELECT {now} AS now").await?.get("now")?)
    }

    /// Fails unless the table of sessions can be read.
    pub(crate) async fn ping(&self) -> Result<()> {
        self.select(Statement::new("SELECT 1 FROM sessions LIMIT 1"))
            .await?;
        Ok(())
    }

    /// Those of `ids` that exist.
    pub(crate) async fn snapshots(
        &self,
        ids: &[&str],
    ) -> Result<HashMap<String, Result<Snapshot>>> {
        // The ids go as one JSON array, so that any number of them is one statement.
        let is_wanted = if self.is_postgres() {
            "id = ANY (ARRAY(SELECT json_array_elements_text(CAST({ids} AS JSON))))"
        } else {
            "id IN (SELECT value FROM json_each({ids}))"
        };
        let sql =
            format!("SELECT {SNAPSHOT} FROM sessions WHERE {is_wanted} AND +expires_at > {{now}}");
        let ids = serde_json::Value::from(ids).to_string();
        let rows = self.select(Statement::new(sql).bind("ids", ids)).await?;

        let by_id = |row: &Columns| Some((row.get("id").ok()?, columns::snapshot(row)));
        Ok(rows.iter().filter_map(by_id).collect())
    }

    /// A session together with the board of its checkpoint.
    pub(crate) async fn load(&self, uid: Uuid) -> Result<Option<(Snapshot, StoredBoard)>> {
        let sql = format!(
            "SELECT {SNAPSHOT}, board FROM sessions WHERE uid = {{uid}} AND expires_at > {{now}}"
        );
        let Some(row) = self
            .select(Statement::new(sql).bind("uid", uid))
            .await?
            .pop()
        else {
            return Ok(None);
        };
        let snapshot = columns::snapshot(&row)?;
        let board: Vec<u8> = row.get("board")?;
        Ok(Some((snapshot, board.into())))
    }

    /// The state of the search for the period, if it was stored and the session has not changed
    /// since.
    pub(crate) async fn search_state(&self, session: &Session) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT search FROM sessions WHERE uid = {uid} AND revision = {revision}";
        let statement = Statement::new(sql)
            .bind("uid", session.uid)
            .bind("revision", session.revision);
        let row = self.select(statement).await?.pop();
        Ok(row.and_then(|row| row.get("search").ok()?))
    }

    pub(crate) async fn page(&self, order: Order, after: Option<Uuid>, limit: u64) -> Result<Page> {
        let (start, beyond, direction) = match order {
            Order::OldestFirst => (Uuid::nil(), ">", "ASC"),
            Order::NewestFirst => (Uuid::max(), "<", "DESC"),
        };
        let sql = format!(
            "SELECT {SNAPSHOT} FROM sessions \
             WHERE uid {beyond} {{after}} AND +expires_at > {{now}} \
             ORDER BY uid {direction} LIMIT {{limit}}"
        );
        // One more shows whether there is another page.
        let statement = Statement::new(sql)
            .bind("after", after.unwrap_or(start))
            .bind("limit", limit + 1);
        let mut rows = self.select(statement).await?;

        let has_more = rows.len() as u64 > limit;
        rows.truncate(limit as usize);
        let last = rows.iter().rev().find_map(uid_of);
        Ok(Page {
            sessions: rows.iter().map(columns::snapshot).collect(),
            next: last.filter(|_| has_more),
        })
    }

    pub(crate) async fn count_sessions_of(&self, client: ClientId) -> Result<u64> {
        let sql = "SELECT COUNT(*) AS count FROM sessions WHERE client = {client}";
        let mut rows = self
            .select(Statement::new(sql).bind("client", client.0))
            .await?;
        Ok(rows
            .pop()
            .ok_or(sqlx::Error::RowNotFound)?
            .get::<i64>("count")? as u64)
    }

    pub(crate) async fn totals(&self) -> Result<Totals> {
        let expired = "FROM sessions WHERE expires_at <= {now}";
        let first_visits = Queue::ALL
            .map(|queue| queue as u64)
            .map(|queue| {
                format!("SELECT MIN(next_visit) AS at FROM sessions WHERE queue = {queue}")
            })
            .join(" UNION ALL ");
        let sql = format!(
            "SELECT CAST(SUM(sessions) - (SELECT COUNT(*) {expired}) AS BIGINT) AS sessions, \
             CAST(SUM(cells) - (SELECT COALESCE(SUM(kept_cells), 0) {expired}) AS BIGINT) \
             AS cells, \
             {{now}} - (SELECT COALESCE(MIN(at), {{now}}) FROM ({first_visits}) AS visits) \
             AS overdue FROM totals"
        );
        let row = self.select_one(&sql).await?;
        let count = |name| row.get::<i64>(name).map(|count| count.max(0));
        Ok(Totals {
            sessions: count("sessions")? as u64,
            cells: count("cells")? as u64,
            overdue: count("overdue")?,
        })
    }
}

pub(super) fn uid_of(row: &Columns) -> Option<Uuid> {
    row.get::<&str>("uid").ok()?.parse().ok()
}
