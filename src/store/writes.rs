//! The statements that write. Each is a single statement, which happens wholly or not at all, and none is retried.

use uuid::Uuid;

use super::database::{Access, Value};
use super::reads::id_of;
use super::row::COLUMNS;
use super::{Micros, Row, Store, StoredBoard, integer};
use crate::error::Result;

/// All that is stored of a session.
pub(crate) struct Record {
    pub(crate) row: Row,
    /// When the evolver should next move the checkpoint.
    pub(crate) due_at: Micros,
    pub(crate) board: StoredBoard,
}

impl Store {
    /// Runs `sql` with all of `record` as `$2` to `$20`, in the order of [`COLUMNS`], `due_at` and `board`, and then
    /// `extra`. Says whether it touched a row.
    async fn write(&self, access: Access, sql: &str, record: &Record, extra: &[u64]) -> Result<bool> {
        let Record { row, due_at, board } = record;
        let (id, rule) = (row.id.to_string(), row.rule.to_string());
        let values = [
            Value::Text(Some(&id)),
            Value::Text(row.name.as_deref()),
            Value::Text(Some(&rule)),
            Value::Text(Some(row.topology.name())),
            integer(row.width),
            integer(row.height),
            integer(row.revision),
            Value::Real(row.rate),
            Value::Boolean(row.paused),
            integer(row.anchor_generation),
            Value::Integer(Some(row.anchor_time)),
            integer(row.checkpoint),
            integer(row.horizon),
            Value::Integer(row.period.map(|period| period.get() as i64)),
            integer(row.ttl_seconds),
            Value::Integer(Some(row.created_at)),
            Value::Integer(Some(row.expires_at)),
            Value::Integer(Some(*due_at)),
            Value::Blob(&board.0),
        ];
        let values: Vec<_> = values.into_iter().chain(extra.iter().copied().map(integer)).collect();
        Ok(!self.fetch(access, sql, values).await?.is_empty())
    }

    /// Adds a session, unless there would then be more than `max_sessions` or `max_cells` in all.
    pub(crate) async fn insert(&self, record: &Record, max_sessions: u64, max_cells: u64) -> Result<bool> {
        let sql = format!(
            "INSERT INTO sessions ({COLUMNS}, due_at, board) \
             SELECT $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20 \
             WHERE (SELECT COUNT(*) < $21 AND COALESCE(SUM(width * height), 0) + $6 * $7 <= $22 \
                    FROM sessions WHERE expires_at > {{now}}) \
             RETURNING id"
        );
        self.write(Access::Exclusive, &sql, record, &[max_sessions, max_cells]).await
    }

    /// Stores a client's change, if the session is still at the revision before it.
    pub(crate) async fn commit(&self, record: &Record) -> Result<bool> {
        let sql = "UPDATE sessions SET name = $3, rule = $4, revision = $8, rate = $9, paused = $10, \
                   anchor_generation = $11, anchor_time = $12, checkpoint_generation = $13, horizon = $14, \
                   period = $15, ttl_seconds = $16, expires_at = $18, due_at = $19, board = $20 \
                   WHERE id = $2 AND revision = $8 - 1 AND expires_at > {now} RETURNING id";
        self.write(Access::Write, sql, record, &[]).await
    }

    /// Stores a later checkpoint of the same revision. Neither it nor the horizon can go back, and the clock is
    /// not touched.
    pub(crate) async fn save_checkpoint(&self, record: &Record) -> Result<bool> {
        let sql = "UPDATE sessions SET checkpoint_generation = $13, \
                   horizon = CASE WHEN horizon > $14 THEN horizon ELSE $14 END, \
                   period = COALESCE($15, period), due_at = $19, board = $20 \
                   WHERE id = $2 AND revision = $8 AND checkpoint_generation <= $13 RETURNING id";
        self.write(Access::Write, sql, record, &[]).await
    }

    /// Keeps a session until `expires_at`, unless a change has since set its own expiry.
    pub(crate) async fn extend(&self, id: Uuid, revision: u64, expires_at: Micros) -> Result<()> {
        let sql = "UPDATE sessions SET expires_at = $4 WHERE id = $2 AND revision = $3 AND expires_at < $4";
        let id = id.to_string();
        let values = [Value::Text(Some(&id)), integer(revision), Value::Integer(Some(expires_at))];
        self.fetch(Access::Write, sql, values).await.map(drop)
    }

    pub(crate) async fn delete(&self, id: Uuid) -> Result<bool> {
        let sql = "DELETE FROM sessions WHERE id = $2 AND expires_at > {now} RETURNING id";
        Ok(!self.fetch(Access::Write, sql, [Value::Text(Some(&id.to_string()))]).await?.is_empty())
    }

    /// Takes up to `limit` of the sessions that are due, and puts them off by `lease` so that other replicas take
    /// others. The lease only spares work: nothing goes wrong if two replicas evolve one session.
    pub(crate) async fn claim_due(&self, limit: u64, lease: Micros) -> Result<Vec<Uuid>> {
        let skip_locked = if self.is_postgres() { "FOR UPDATE SKIP LOCKED" } else { "" };
        let sql = format!(
            "UPDATE sessions SET due_at = {{now}} + $3 WHERE id IN \
             (SELECT id FROM sessions WHERE due_at <= {{now}} ORDER BY due_at LIMIT $2 {skip_locked}) RETURNING id"
        );
        let rows = self.fetch(Access::Write, &sql, [integer(limit), Value::Integer(Some(lease))]).await?;
        Ok(rows.iter().filter_map(id_of).collect())
    }

    pub(crate) async fn postpone(&self, id: Uuid, by: Micros) -> Result<()> {
        let (sql, id) = ("UPDATE sessions SET due_at = {now} + $3 WHERE id = $2", id.to_string());
        self.fetch(Access::Write, sql, [Value::Text(Some(&id)), Value::Integer(Some(by))]).await.map(drop)
    }

    /// Deletes some expired sessions: few enough that other writes do not wait long.
    pub(crate) async fn sweep(&self) -> Result<Vec<Uuid>> {
        let sql = "DELETE FROM sessions WHERE expires_at <= {now} \
                   AND id IN (SELECT id FROM sessions WHERE expires_at <= {now} LIMIT 64) RETURNING id";
        Ok(self.fetch(Access::Write, sql, []).await?.iter().filter_map(id_of).collect())
    }
}
