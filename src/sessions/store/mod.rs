//! Sessions in SQLite or PostgreSQL. All SQL is here, and nothing is computed inside a transaction.

mod board;
mod columns;
mod copy;
mod database;
mod history;
mod migrate;
mod postgres;
mod reads;
mod row;
mod sqlite;
mod statement;
mod time;
mod url;
mod writes;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(crate) use board::StoredBoard;
pub(crate) use copy::{Copied, Copier};
use database::Database;
pub(crate) use history::{HistoryEdit, KeptBoard};
use migrate::Opening;
pub(crate) use reads::Order;
pub(crate) use row::{Repeat, Reseed, Row, Snapshot};
use statement::{Access, Columns, Statement};
pub use time::ManualClock;
pub(crate) use time::{Micros, NEVER, SECOND};
pub(crate) use writes::Record;

use crate::error::{Code, Error, Result, StartError};

/// The longest that any statement is waited for.
const PATIENCE: Duration = Duration::from_secs(8);

pub(crate) struct Store {
    database: Database,
    clock: Option<ManualClock>,
    /// Whether the last read, and the last write, failed. An outage is logged when it begins and
    /// when it ends.
    failing: [AtomicBool; 2],
}

impl Store {
    pub(crate) async fn open(url: &str, clock: Option<ManualClock>) -> Result<Self, StartError> {
        let database = Database::open(url, Opening::Migrate)
            .await
            .map_err(|cause| format!("can't use the database (--database-url): {cause}"))?;
        Ok(Self {
            database,
            clock,
            failing: Default::default(),
        })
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
    async fn fetch<'a>(
        &self,
        access: Access,
        statements: impl Into<Vec<Statement<'a>>>,
    ) -> Result<Vec<Columns>> {
        let with_time = |mut statement: Statement<'a>| {
            // Replicas must agree on the time, so PostgreSQL gives it. SQLite's clock is this
            // machine's.
            if self.is_postgres() && self.clock.is_none() {
                let now = "CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000000 AS BIGINT)";
                statement.sql = statement.sql.replace("{now}", now);
            }
            statement.bind("now", self.local_now().into())
        };
        let statements = statements.into().into_iter().map(with_time).collect();
        let outcome = tokio::time::timeout(PATIENCE, self.database.fetch(access, statements)).await;
        let outcome = outcome.unwrap_or(Err(sqlx::Error::PoolTimedOut));

        let writing = access != Access::Read;
        match (
            &outcome,
            self.failing[usize::from(writing)].swap(outcome.is_err(), Relaxed),
        ) {
            (Err(cause), false) => {
                tracing::warn!(%cause, writing, "the database is failing{}", postgres::advice(cause))
            }
            (Ok(_), true) => tracing::info!(writing, "the database works again"),
            _ => {}
        }
        outcome.map_err(|_| {
            Code::StoreUnavailable.error("the database is down, full or locked; try again shortly")
        })
    }
}

impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        Code::Internal.error(format!("the database's answer is not as expected: {cause}"))
    }
}
