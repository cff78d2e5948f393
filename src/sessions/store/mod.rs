//! Sessions in SQLite or PostgreSQL. All SQL is here, and nothing is computed inside a transaction.

mod board;
mod columns;
mod copy;
mod database;
mod edit;
mod history;
mod migrate;
mod postgres;
mod reads;
mod record;
mod sqlite;
mod statement;
mod time;
mod waypoints;
mod writes;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(crate) use board::StoredBoard;
pub(crate) use copy::{Copied, Copier};
use database::Database;
pub(crate) use edit::StoredEdit;
pub(crate) use history::{Dropped, Kept, KeptCells};
use migrate::Opening;
pub(crate) use postgres::has_own_authority;
pub(crate) use record::{Record, SearchUpdate};
pub(crate) use statement::Capacity;
use statement::{Access, Columns, Statement};
pub use time::ManualClock;
pub(crate) use waypoints::Waypoint;

use super::model::Micros;
use crate::error::{Code, Error, Result, StartError};

/// The longest that any statement is waited for.
const PATIENCE: Duration = Duration::from_secs(8);

pub(crate) struct Store {
    database: Database,
    clock: Option<ManualClock>,
    /// Whether the last of each failed. An outage is logged when it begins and when it ends.
    reads_fail: AtomicBool,
    writes_fail: AtomicBool,
}

impl Store {
    pub(crate) async fn open(url: &str, clock: Option<ManualClock>) -> Result<Self, StartError> {
        let database = Database::open(url, Opening::Migrate)
            .await
            .map_err(|cause| format!("can't use the database (--database-url): {cause}"))?;
        Ok(Self::new(database, clock))
    }

    fn new(database: Database, clock: Option<ManualClock>) -> Self {
        Self {
            database,
            clock,
            reads_fail: AtomicBool::new(false),
            writes_fail: AtomicBool::new(false),
        }
    }

    /// This machine's time, unless a test sets it.
    pub(crate) fn local_now(&self) -> Micros {
        self.clock
            .as_ref()
            .map_or_else(time::system_now, ManualClock::now)
    }

    pub(crate) async fn close(&self) {
        self.database.close().await;
    }

    fn is_postgres(&self) -> bool {
        matches!(self.database, Database::Postgres(_))
    }

    /// Runs the statements, in which `{now}` is the database's time, as [`Database::fetch`] does.
    async fn fetch(&self, access: Access, statements: Vec<Statement<'_>>) -> Result<Vec<Columns>> {
        let statements = statements
            .into_iter()
            .map(|statement| self.with_time(statement))
            .collect();
        let outcome = tokio::time::timeout(PATIENCE, self.database.fetch(access, statements)).await;
        let outcome = outcome.unwrap_or_else(|_| Err(sqlx::Error::PoolTimedOut.into()));

        self.log_outage(access, outcome.as_ref().err().map(|cause| &**cause));
        outcome.map_err(|_| {
            Code::StoreUnavailable.error("the database is down, full or locked; try again shortly")
        })
    }

    /// Replicas must agree on the time, so PostgreSQL gives it. SQLite's clock is this machine's.
    fn with_time<'a>(&self, mut statement: Statement<'a>) -> Statement<'a> {
        if self.is_postgres() && self.clock.is_none() {
            let now = "CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000000 AS BIGINT)";
            statement.sql = statement.sql.replace("{now}", now);
        }
        statement.bind("now", self.local_now())
    }

    fn log_outage(&self, access: Access, failure: Option<&sqlx::Error>) {
        let writing = access != Access::Read;
        let failing = if writing {
            &self.writes_fail
        } else {
            &self.reads_fail
        };
        let was_failing = failing.swap(failure.is_some(), Relaxed);
        match failure {
            // The server is shutting down.
            Some(sqlx::Error::PoolClosed) => {}
            Some(cause) if !was_failing => {
                let advice = postgres::advice(cause);
                tracing::warn!(%cause, writing, "the database is failing{advice}");
            }
            None if was_failing => tracing::info!(writing, "the database works again"),
            _ => {}
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        Code::Internal.error(format!("the database's answer is not as expected: {cause}"))
    }
}
