//! The statements that write. Each happens wholly or not at all, and none is retried.

use uuid::Uuid;

use super::reads::id_of;
use super::row::CELLS;
use super::statement::{Access, Named, Statement, list};
use super::{Micros, Row, Store, StoredBoard};
use crate::error::Result;

/// What is to be stored of a session.
pub(crate) struct Record {
    pub(crate) row: Row,
    /// When the evolver should next move the checkpoint.
    pub(crate) due_at: Micros,
    /// None if the stored one stays.
    pub(crate) board: Option<StoredBoard>,
}

impl Record {
    fn columns<'a>(&'a self, mut others: Vec<Named<'a>>) -> Vec<Named<'a>> {
        others.push(("due_at", self.due_at.into()));
        if let Some(board) = &self.board {
            others.extend(self.row.about_board().into_iter().chain([("board", board.0[..].into())]));
        }
        others
    }
}

impl Store {
    /// Says whether the statement touched a row.
    async fn write(&self, access: Access, statement: Statement<'_>) -> Result<bool> {
        Ok(!self.fetch(access, statement).await?.is_empty())
    }

    /// Sets `columns` of a session that meets `condition`, which may name them and `others`.
    async fn update(&self, id: Uuid, columns: Vec<Named<'_>>, condition: &str, others: Vec<Named<'_>>) -> Result<bool> {
        let assignments = list(&columns, |name| format!("{name} = {{{name}}}"));
        let sql = format!("UPDATE sessions SET {assignments} WHERE id = {{id}} AND {condition} RETURNING id");
        self.write(
            Access::Write,
            Statement::new(sql, columns.into_iter().chain(others)).bind("id", id.to_string().into()),
        )
        .await
    }

    /// Adds a session, unless there would then be more than `max_sessions` or `max_cells` in all.
    pub(crate) async fn insert(&self, record: &Record, max_sessions: u64, max_cells: u64) -> Result<bool> {
        let columns = record.columns(record.row.identity().into_iter().chain(record.row.settings()).collect());
        let (names, values) = (list(&columns, str::to_owned), list(&columns, |name| format!("{{{name}}}")));
        let room =
            "SELECT COUNT(*) < {max_sessions} AND COALESCE(SUM({cells}), 0) + {width} * {height} <= {max_cells} \
                    FROM sessions WHERE expires_at > {now}"
                .replace("{cells}", CELLS);
        let sql = format!("INSERT INTO sessions ({names}) SELECT {values} WHERE ({room}) RETURNING id");
        let limits = [("max_sessions", max_sessions.into()), ("max_cells", max_cells.into())];
        self.write(Access::Exclusive, Statement::new(sql, columns.into_iter().chain(limits))).await
    }

    /// Stores a client's change, if the session is still at the revision before it.
    pub(crate) async fn commit(&self, record: &Record) -> Result<bool> {
        let Record { row, board, .. } = record;
        // Settings alone were worked out for the checkpoint that was read.
        let same_board = if board.is_none() { "AND checkpoint_generation = {checkpoint}" } else { "" };
        let condition = format!("revision = {{revision}} - 1 AND expires_at > {{now}} {same_board}");
        self.update(row.id, record.columns(row.settings()), &condition, vec![("checkpoint", row.checkpoint.into())])
            .await
    }

    /// Stores a later checkpoint of the same revision. Neither it nor the horizon can go back, and the clock is
    /// not touched.
    pub(crate) async fn save_checkpoint(&self, record: &Record) -> Result<bool> {
        let condition =
            "revision = {revision} AND checkpoint_generation <= {checkpoint_generation} AND horizon <= {horizon}";
        self.update(
            record.row.id,
            record.columns(Vec::new()),
            condition,
            vec![("revision", record.row.revision.into())],
        )
        .await
    }

    /// Keeps a session until `expires_at`, unless a change has since set its own expiry.
    pub(crate) async fn extend(&self, id: Uuid, revision: u64, expires_at: Micros) -> Result<()> {
        let condition = "revision = {revision} AND expires_at < {expires_at}";
        self.update(id, vec![("expires_at", expires_at.into())], condition, vec![("revision", revision.into())])
            .await
            .map(drop)
    }

    pub(crate) async fn delete(&self, id: Uuid, revision: Option<u64>) -> Result<bool> {
        let sql = "DELETE FROM sessions WHERE id = {id} AND revision = COALESCE({revision}, revision) \
                   AND expires_at > {now} RETURNING id";
        self.write(Access::Write, Statement::new(sql, [("id", id.to_string().into()), ("revision", revision.into())]))
            .await
    }

    /// Takes up to `limit` of the sessions that are due, and puts them off by `lease` so that other replicas take
    /// others. The lease only spares work: nothing goes wrong if two replicas evolve one session.
    ///
    /// Those visited longest ago go first. A visit is a bounded amount of work, so that is a fair share for each, and
    /// a session that needs less than its share is at the front whenever it is due.
    pub(crate) async fn claim_due(&self, limit: u64, lease: Micros) -> Result<Vec<Uuid>> {
        let skip_locked = if self.is_postgres() { "FOR UPDATE SKIP LOCKED" } else { "" };
        let sql = format!(
            "UPDATE sessions SET due_at = {{now}} + {{lease}}, visited_at = {{now}} WHERE id IN \
             (SELECT id FROM sessions WHERE due_at <= {{now}} ORDER BY visited_at LIMIT {{limit}} {skip_locked}) \
             RETURNING id"
        );
        let statement = Statement::new(sql, [("limit", limit.into()), ("lease", lease.into())]);
        Ok(self.fetch(Access::Write, statement).await?.iter().filter_map(id_of).collect())
    }

    pub(crate) async fn postpone(&self, id: Uuid, by: Micros) -> Result<()> {
        let sql = "UPDATE sessions SET due_at = {now} + {by} WHERE id = {id}";
        self.write(Access::Write, Statement::new(sql, [("id", id.to_string().into()), ("by", by.into())]))
            .await
            .map(drop)
    }

    /// Deletes some expired sessions: few enough that other writes do not wait long.
    pub(crate) async fn sweep(&self) -> Result<Vec<Uuid>> {
        let sql = "DELETE FROM sessions WHERE expires_at <= {now} \
                   AND id IN (SELECT id FROM sessions WHERE expires_at <= {now} LIMIT 64) RETURNING id";
        Ok(self.fetch(Access::Write, Statement::new(sql, [])).await?.iter().filter_map(id_of).collect())
    }
}
