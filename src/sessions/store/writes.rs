//! The statements that write. Each write happens wholly or not at all, and none is retried.

use std::sync::Arc;

use uuid::Uuid;

use super::Store;
use super::columns::TOTAL_CELLS;
use super::reads::uid_of;
use super::record::{Record, SearchUpdate};
use super::statement::{Access, Columns, Named, Statement};
use crate::config::Limits;
use crate::error::Result;
use crate::sessions::model::{Lifetime, Micros, Session};

/// Few enough that other writes do not wait long.
const SWEPT_AT_ONCE: u64 = 16;

impl Store {
    /// Says whether it touched a session.
    pub(super) async fn write(
        &self,
        access: Access,
        statements: Vec<Statement<'_>>,
    ) -> Result<bool> {
        Ok(!self.fetch(access, statements).await?.is_empty())
    }

    async fn write_one(&self, statement: Statement<'_>) -> Result<Vec<Columns>> {
        self.fetch(Access::Write, vec![statement]).await
    }

    /// Adds a session, unless its id is taken or there would be too many sessions or cells. Says
    /// whether it did.
    pub(crate) async fn insert(&self, record: &Record<'_>, limits: &Limits) -> Result<bool> {
        let Limits {
            max_sessions,
            max_total_cells,
            ..
        } = limits;
        let has_room = format!(
            "(SELECT COUNT(*) < {max_sessions} \
             AND {TOTAL_CELLS} + {{width}} * {{height}} <= {max_total_cells} \
             FROM sessions WHERE expires_at > {{now}})"
        );
        self.write(Access::Exclusive, insertion(record, Vec::new(), &has_room))
            .await
    }

    /// Stores a change, if the session is still at the revision before it, and there is room for
    /// its history to grow. Says whether it did.
    pub(crate) async fn commit(&self, record: &Record<'_>, max_total_cells: u64) -> Result<bool> {
        let session = record.session;
        let mut condition = "revision = {revision} - 1 AND expires_at > {now}".to_owned();
        let mut access = Access::Write;

        // Settings alone were worked out for the checkpoint that was read.
        if record.board.is_none() {
            condition += " AND checkpoint_generation = {checkpoint}";
        }
        if record.history.as_ref().is_some_and(|edit| edit.grows) {
            let total = format!("(SELECT {TOTAL_CELLS} FROM sessions WHERE expires_at > {{now}})");
            condition += &format!(" AND width * height + {total} <= {max_total_cells}");
            access = Access::Exclusive;
        }

        let mut columns = record.settings();
        columns.extend(record.progress());
        let update = update(session.uid, columns, &condition);
        let mut statements = vec![update.bind("checkpoint", session.checkpoint.generation)];
        statements.extend(record.history_statements());
        self.write(access, statements).await
    }

    /// Stores what the evolver has worked out within a revision, unless something later is there.
    /// Neither the checkpoint nor the horizon can go back, a period that has been found stays, and
    /// the clock is not touched.
    pub(crate) async fn save_progress(&self, record: &Record<'_>) -> Result<()> {
        let session = record.session;
        let mut condition = "revision = {revision}".to_owned();
        if record.board.is_some() {
            condition +=
                " AND checkpoint_generation <= {checkpoint_generation} AND horizon <= {horizon}";
        }
        if let SearchUpdate::New { .. } = record.search {
            condition += " AND repeats_at IS NULL";
        }

        let update = update(session.uid, record.progress(), &condition);
        self.write_one(update.bind("revision", session.revision))
            .await?;
        Ok(())
    }

    /// Stores a later expiry, unless a change has since given the session another time to live.
    pub(crate) async fn renew(&self, uid: Uuid, lifetime: Lifetime) -> Result<()> {
        let columns = vec![("expires_at", lifetime.expires_at.into())];
        let update = update(
            uid,
            columns,
            "ttl_seconds = {ttl} AND expires_at < {expires_at}",
        );
        self.write_one(update.bind("ttl", lifetime.ttl_seconds))
            .await?;
        Ok(())
    }

    /// Deletes the session called `id`, if it is still as it was `seen`. Says which one that was,
    /// if any.
    pub(crate) async fn delete(&self, id: &str, seen: Option<&Session>) -> Result<Option<Uuid>> {
        let is_unchanged = match seen {
            Some(_) => "AND uid = {uid} AND revision = {revision}",
            None => "",
        };
        let sql = format!(
            "DELETE FROM sessions WHERE id = {{id}} AND expires_at > {{now}} {is_unchanged} \
             RETURNING uid"
        );
        let mut statement = Statement::new(sql).bind("id", id);
        if let Some(seen) = seen {
            statement = statement
                .bind("uid", seen.uid)
                .bind("revision", seen.revision);
        }

        let deleted = self.write_one(statement).await?;
        // A row whose uid is damaged is deleted all the same.
        Ok(deleted.first().map(|row| uid_of(row).unwrap_or_default()))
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
            "UPDATE sessions SET visit_at = {{now}} + {{lease}}, visited_at = {{now}} \
             WHERE id IN (SELECT id FROM sessions WHERE visit_at <= {{now}} \
             ORDER BY visited_at LIMIT {{limit}} {skip_locked}) \
             RETURNING id"
        );
        let statement = Statement::new(sql)
            .bind("limit", limit)
            .bind("lease", lease);
        let claimed = self.write_one(statement).await?;
        let ids = claimed.iter().filter_map(|row| row.get::<&str>("id").ok());
        Ok(ids.map(Arc::from).collect())
    }

    pub(crate) async fn postpone(&self, id: &str, by: Micros) -> Result<()> {
        let sql = "UPDATE sessions SET visit_at = {now} + {by} WHERE id = {id}";
        self.write_one(Statement::new(sql).bind("id", id).bind("by", by))
            .await?;
        Ok(())
    }

    /// Deletes some expired sessions.
    pub(crate) async fn sweep(&self) -> Result<Vec<Uuid>> {
        let sql = format!(
            "DELETE FROM sessions WHERE expires_at <= {{now}} \
             AND id IN (SELECT id FROM sessions WHERE expires_at <= {{now}} LIMIT {SWEPT_AT_ONCE}) \
             RETURNING uid"
        );
        let deleted = self.write_one(Statement::new(sql)).await?;
        Ok(deleted.iter().filter_map(uid_of).collect())
    }
}

/// Adds the session with some `extra` columns, if `condition` holds and its id is free. That of an
/// expired session is.
pub(super) fn insertion<'a>(
    record: &Record<'a>,
    extra: Vec<Named<'a>>,
    condition: &str,
) -> Vec<Statement<'a>> {
    let sql = "DELETE FROM sessions WHERE id = {id} AND expires_at <= {now}";
    let mut statements = vec![Statement::new(sql).bind("id", &*record.session.id)];

    let groups = [
        record.identity(),
        record.settings(),
        extra,
        record.progress(),
    ];
    let columns: Vec<_> = groups.into_iter().flatten().collect();
    let names = list(&columns, str::to_owned);
    let values = list(&columns, |name| format!("{{{name}}}"));
    let sql = format!(
        "INSERT INTO sessions ({names}) SELECT {values} WHERE {condition} ON CONFLICT DO NOTHING \
         RETURNING uid"
    );
    statements.push(Statement::new(sql).bind_all(columns));

    statements.extend(record.history_statements());
    statements
}

/// Sets `columns` of a session that meets `condition`, which may name them.
fn update<'a>(uid: Uuid, columns: Vec<Named<'a>>, condition: &str) -> Statement<'a> {
    let assignments = list(&columns, |name| format!("{name} = {{{name}}}"));
    let sql = format!(
        "UPDATE sessions SET {assignments} WHERE uid = {{uid}} AND {condition} RETURNING uid"
    );
    Statement::new(sql).bind_all(columns).bind("uid", uid)
}

/// The names of `columns`, each spelt by `spell`, parted by commas.
fn list(columns: &[Named<'_>], spell: impl Fn(&str) -> String) -> String {
    let names: Vec<_> = columns.iter().map(|(name, _)| spell(name)).collect();
    names.join(", ")
}
