//! The statements that write. Each write happens wholly or not at all, and none is retried.

use std::sync::Arc;

use uuid::Uuid;

use super::columns::TOTAL_CELLS;
use super::reads::uid_of;
use super::statement::{Access, Named, Statement, list};
use super::{HistoryEdit, Micros, Row, Store, StoredBoard};
use crate::error::Result;

/// What is to be stored of a session. What is `None` stays as it is.
pub(crate) struct Record {
    pub(crate) row: Row,
    /// When the evolver should next come.
    pub(crate) visit_at: Micros,
    pub(crate) expires_at: Option<Micros>,
    pub(crate) board: Option<StoredBoard>,
    /// Present if the row's `searched_to` or `repeat` is new, and then the search's state if that
    /// is worth keeping.
    pub(crate) search: Option<Option<Vec<u8>>>,
    pub(crate) history: Option<HistoryEdit>,
}

impl Record {
    fn columns<'a>(&'a self, mut columns: Vec<Named<'a>>) -> Vec<Named<'a>> {
        columns.push(("visit_at", self.visit_at.into()));
        columns.extend(self.expires_at.map(|time| ("expires_at", time.into())));
        columns.extend(
            self.board
                .iter()
                .flat_map(|board| self.row.with_board(board)),
        );
        columns.extend(
            self.search
                .iter()
                .flat_map(|search| self.row.with_search(search.as_deref())),
        );
        columns
    }

    fn with_history<'a>(&'a self, statement: Statement<'a>) -> Vec<Statement<'a>> {
        [statement]
            .into_iter()
            .chain(
                self.history
                    .iter()
                    .flat_map(|edit| edit.statements(self.row.uid)),
            )
            .collect()
    }

    /// Adds the session if `condition` holds, unless its id is taken. That of an expired session is
    /// free.
    pub(super) fn insertion<'a>(
        &'a self,
        extra: Vec<Named<'a>>,
        condition: &str,
    ) -> Vec<Statement<'a>> {
        let columns = self.columns(
            [self.row.identity(), self.row.settings(), extra]
                .into_iter()
                .flatten()
                .collect(),
        );
        let (names, values) = (
            list(&columns, str::to_owned),
            list(&columns, |name| format!("{{{name}}}")),
        );
        let sql = format!(
            "INSERT INTO sessions ({names}) SELECT {values} WHERE {condition} ON CONFLICT DO \
             NOTHING RETURNING uid"
        );
        let expired = Statement::new(
            "DELETE FROM sessions WHERE id = {id} AND expires_at <= {now}",
            self.row.identity(),
        );
        [expired]
            .into_iter()
            .chain(self.with_history(Statement::new(sql, columns)))
            .collect()
    }
}

/// Sets `columns` of a session that meets `condition`, which may name them.
fn update<'a>(uid: Uuid, columns: Vec<Named<'a>>, condition: &str) -> Statement<'a> {
    let assignments = list(&columns, |name| format!("{name} = {{{name}}}"));
    let sql = format!(
        "UPDATE sessions SET {assignments} WHERE uid = {{uid}} AND {condition} RETURNING uid"
    );
    Statement::new(sql, columns).bind("uid", uid.into())
}

impl Store {
    /// Says whether it touched a session.
    pub(super) async fn write(
        &self,
        access: Access,
        statements: Vec<Statement<'_>>,
    ) -> Result<bool> {
        Ok(!self.fetch(access, statements).await?.is_empty())
    }

    /// Adds a session, unless its id is taken or there would be more than `max_sessions` or
    /// `max_cells` in all.
    pub(crate) async fn insert(
        &self,
        record: &Record,
        max_sessions: u64,
        max_cells: u64,
    ) -> Result<bool> {
        let room = format!(
            "(SELECT COUNT(*) < {max_sessions} AND {TOTAL_CELLS} + {{width}} * {{height}} <= \
             {max_cells} FROM sessions WHERE expires_at > {{now}})"
        );
        self.write(Access::Exclusive, record.insertion(Vec::new(), &room))
            .await
    }

    /// Stores a change, if the session is still at the revision before it, and there is room for
    /// its history to grow.
    pub(crate) async fn commit(&self, record: &Record, max_cells: u64) -> Result<bool> {
        let (row, grows) = (
            &record.row,
            record.history.as_ref().is_some_and(|edit| edit.grows),
        );
        let mut condition = "revision = {revision} - 1 AND expires_at > {now}".to_owned();
        // Settings alone were worked out for the checkpoint that was read.
        if record.board.is_none() {
            condition += " AND checkpoint_generation = {checkpoint}";
        }
        if grows {
            condition += &format!(
                " AND width * height + (SELECT {TOTAL_CELLS} FROM sessions WHERE expires_at > \
                 {{now}}) <= {max_cells}"
            );
        }
        let statement = update(row.uid, record.columns(row.settings()), &condition)
            .bind("checkpoint", row.checkpoint.into());
        self.write(
            if grows {
                Access::Exclusive
            } else {
                Access::Write
            },
            record.with_history(statement),
        )
        .await
    }

    /// Stores what the evolver has worked out within a revision. Neither the checkpoint nor the
    /// horizon can go back, a period that has been found stays, and the clock is not touched.
    pub(crate) async fn save_progress(&self, record: &Record) -> Result<bool> {
        let mut condition = "revision = {revision}".to_owned();
        if record.board.is_some() {
            condition +=
                " AND checkpoint_generation <= {checkpoint_generation} AND horizon <= {horizon}";
        }
        if record.search.is_some() {
            condition += " AND repeats_at IS NULL";
        }
        let statement = update(record.row.uid, record.columns(Vec::new()), &condition);
        self.write(
            Access::Write,
            vec![statement.bind("revision", record.row.revision.into())],
        )
        .await
    }

    /// Keeps a session until `expires_at`, unless a change has since given it another time to live.
    pub(crate) async fn extend(&self, row: &Row, expires_at: Micros) -> Result<()> {
        let statement = update(
            row.uid,
            vec![("expires_at", expires_at.into())],
            "ttl_seconds = {ttl} AND expires_at < {expires_at}",
        );
        self.write(
            Access::Write,
            vec![statement.bind("ttl", row.ttl_seconds.into())],
        )
        .await
        .map(drop)
    }

    /// Deletes the session called `id` if it is still as in `seen`. Says whether it did, and which
    /// it was.
    pub(crate) async fn delete(&self, id: &str, seen: Option<&Row>) -> Result<Option<Uuid>> {
        let unchanged = if seen.is_some() {
            "AND uid = {uid} AND revision = {revision}"
        } else {
            ""
        };
        let sql = format!(
            "DELETE FROM sessions WHERE id = {{id}} AND expires_at > {{now}} {unchanged} RETURNING \
             uid"
        );
        let values = seen
            .into_iter()
            .flat_map(|row| [("uid", row.uid.into()), ("revision", row.revision.into())]);
        let deleted = self
            .fetch(
                Access::Write,
                [Statement::new(sql, values).bind("id", id.into())],
            )
            .await?;
        Ok(deleted
            .first()
            .map(|columns| uid_of(columns).unwrap_or_default()))
    }

    /// Takes up to `limit` of the sessions that are due, and puts them off by `lease` so that other
    /// replicas take others. The lease only spares work: nothing goes wrong if two replicas evolve
    /// one session.
    ///
    /// Those visited longest ago go first. A visit is a bounded amount of work, so that is a fair
    /// share for each, and a session that needs less than its share is at the front whenever it is
    /// due.
    pub(crate) async fn claim_due(&self, limit: u64, lease: Micros) -> Result<Vec<Arc<str>>> {
        let skip_locked = if self.is_postgres() {
            "FOR UPDATE SKIP LOCKED"
        } else {
            ""
        };
        let sql = format!(
            "UPDATE sessions SET visit_at = {{now}} + {{lease}}, visited_at = {{now}} WHERE id \
             IN (SELECT id FROM sessions WHERE visit_at <= {{now}} ORDER BY visited_at LIMIT \
             {{limit}} {skip_locked}) RETURNING id"
        );
        let claimed = self
            .fetch(
                Access::Write,
                [Statement::new(
                    sql,
                    [("limit", limit.into()), ("lease", lease.into())],
                )],
            )
            .await?;
        Ok(claimed
            .iter()
            .filter_map(|columns| columns.get::<&str>("id").ok().map(Arc::from))
            .collect())
    }

    pub(crate) async fn postpone(&self, id: &str, by: Micros) -> Result<()> {
        let sql = "UPDATE sessions SET visit_at = {now} + {by} WHERE id = {id}";
        self.write(
            Access::Write,
            vec![Statement::new(sql, [("id", id.into()), ("by", by.into())])],
        )
        .await
        .map(drop)
    }

    /// Deletes some expired sessions: few enough that other writes do not wait long.
    pub(crate) async fn sweep(&self) -> Result<Vec<Uuid>> {
        let sql = "DELETE FROM sessions WHERE expires_at <= {now} AND id IN (SELECT id FROM \
                   sessions WHERE expires_at <= {now} LIMIT 16) RETURNING uid";
        Ok(self
            .fetch(Access::Write, [Statement::new(sql, [])])
            .await?
            .iter()
            .filter_map(uid_of)
            .collect())
    }
}
