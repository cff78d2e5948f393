//! The statements that write. Each write happens wholly or not at all, and none is retried.

use std::sync::Arc;

use uuid::Uuid;

use super::Store;
use super::reads::uid_of;
use super::record::{Record, SearchUpdate};
use super::statement::{Access, Capacity, Columns, Named, Statement};
use crate::error::Result;
use crate::sessions::model::{Lifetime, Micros, Queue, Session};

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

    /// Adds a session, unless its id is taken or there is no room. Says whether it did.
    pub(crate) async fn insert(&self, record: &Record<'_>, capacity: Capacity) -> Result<bool> {
        let Capacity {
            sessions,
            cells,
            clients_sessions,
        } = capacity;
        let mut has_room = format!(
            "(SELECT SUM(sessions) < {sessions} AND SUM(cells) + {{kept_cells}} <= {cells} \
             FROM totals)"
        );
        if let Some(most) = clients_sessions {
            // Expired ones count too, until they are swept.
            has_room +=
                &format!(" AND (SELECT COUNT(*) FROM sessions WHERE client = {{client}}) < {most}");
        }
        let statements = insertion(record, Vec::new(), &has_room);
        self.write(Access::Within(capacity), statements).await
    }

    /// Stores a change, if the session is still at the revision before it. One that makes it grow
    /// must also keep to a `capacity`. Says whether it was stored.
    pub(crate) async fn commit(
        &self,
        record: &Record<'_>,
        capacity: Option<Capacity>,
    ) -> Result<bool> {
        let session = record.session;
        let mut condition = "revision = {revision} - 1 AND expires_at > {now}".to_owned();

        // Settings alone were worked out for the checkpoint that was read.
        if record.board.is_none() {
            condition += " AND checkpoint_generation = {checkpoint}";
        }
        if let Some(Capacity { cells, .. }) = capacity {
            let total = "(SELECT SUM(cells) FROM totals)";
            condition += &format!(" AND {total} - kept_cells + {{kept_cells}} <= {cells}");
        }

        let mut columns = record.settings();
        columns.extend(record.weight());
        columns.extend(record.progress());
        let update = update(session.uid, columns, &condition)
            .bind("checkpoint", session.checkpoint.generation);
        let access = capacity.map_or(Access::Write, Access::Within);
        self.write(access, record.with_other_tables(update)).await
    }

    /// Stores what the evolver has worked out within a revision, unless something later is there.
    /// Neither the checkpoint nor the horizon can go back, a period that has been found stays, and
    /// the clock is not touched.
    pub(crate) async fn save_progress(&self, record: &Record<'_>) -> Result<()> {
        let session = record.session;
        let mut condition = "revision = {revision}".to_owned();
        let mut columns = record.progress();
        if record.board.is_some() {
            columns.extend(record.weight());
            condition +=
                " AND checkpoint_generation <= {checkpoint_generation} AND horizon <= {horizon}";
        }
        if let SearchUpdate::New { .. } = record.search {
            condition += " AND repeats_at IS NULL";
        }

        let update = update(session.uid, columns, &condition).bind("revision", session.revision);
        self.write(Access::Write, record.with_other_tables(update))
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

    /// Takes up to `limit` of the sessions that are due, the earliest first, and puts them off by
    /// `lease` so that other replicas take others. The lease only spares work: nothing goes wrong
    /// if two replicas evolve one session.
    pub(crate) async fn claim_due(
        &self,
        queue: Queue,
        limit: u64,
        lease: Micros,
    ) -> Result<Vec<Arc<str>>> {
        let is_due = self.is_among_first("queue = {queue} AND next_visit <= {now}", "next_visit");
        let sql = format!(
            "UPDATE sessions SET next_visit = {{now}} + {{lease}} WHERE {is_due} RETURNING id"
        );
        let statement = Statement::new(sql)
            .bind("queue", queue as u64)
            .bind("limit", limit)
            .bind("lease", lease);
        let claimed = self.write_one(statement).await?;
        let ids = claimed.iter().filter_map(|row| row.get::<&str>("id").ok());
        Ok(ids.map(Arc::from).collect())
    }

    pub(crate) async fn postpone(&self, id: &str, by: Micros) -> Result<()> {
        let sql = "UPDATE sessions SET next_visit = {now} + {by} WHERE id = {id}";
        self.write_one(Statement::new(sql).bind("id", id).bind("by", by))
            .await?;
        Ok(())
    }

    /// Deletes some expired sessions.
    pub(crate) async fn sweep(&self) -> Result<Vec<Uuid>> {
        let is_expired = self.is_among_first("expires_at <= {now}", "expires_at");
        let sql = format!("DELETE FROM sessions WHERE {is_expired} RETURNING uid");
        let statement = Statement::new(sql).bind("limit", SWEPT_AT_ONCE);
        let deleted = self.write_one(statement).await?;
        Ok(deleted.iter().filter_map(uid_of).collect())
    }

    /// The condition that a session is among the first `{limit}` that meet `condition` and are not
    /// locked. An index must give them in that `order`.
    fn is_among_first(&self, condition: &str, order: &str) -> String {
        let first =
            format!("SELECT id FROM sessions WHERE {condition} ORDER BY {order} LIMIT {{limit}}");
        if self.is_postgres() {
            // After `IN`, the planner may run the query again and again, and so pass its limit.
            format!("id = ANY (ARRAY({first} FOR UPDATE SKIP LOCKED))")
        } else {
            format!("id IN ({first})")
        }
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
        record.weight(),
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
    statements.extend(record.with_other_tables(Statement::new(sql).bind_all(columns)));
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
