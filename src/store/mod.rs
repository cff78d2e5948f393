//! Sessions in SQLite or PostgreSQL. All SQL is here, and nothing is computed inside a transaction.

mod board;
mod database;
mod migrate;
mod reads;
mod row;
mod time;
mod writes;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(crate) use board::StoredBoard;
use database::{Access, Columns, Database, Value};
pub(crate) use reads::Census;
pub(crate) use row::{Head, Micros, NEVER, Row};
pub use time::ManualClock;
pub(crate) use writes::Record;

use crate::error::{Code, Error, Result, StartError};

/// The longest that any statement is waited for.
const PATIENCE: Duration = Duration::from_secs(8);

pub(crate) struct Store {
    database: Database,
    clock: Option<ManualClock>,
    /// Whether the last read, and the last write, failed. An outage is logged when it begins and when it ends.
    failing: [AtomicBool; 2],
}

impl Store {
    pub(crate) async fn open(url: &str, clock: Option<ManualClock>) -> Result<Self, StartError> {
        let database =
            Database::open(url).await.map_err(|cause| format!("can't use the database (--database-url): {cause}"))?;
        Ok(Self { database, clock, failing: Default::default() })
    }

    pub(crate) async fn close(&self) {
        self.database.close().await;
    }

    fn is_postgres(&self) -> bool {
        matches!(self.database, Database::Postgres(_))
    }

    /// Runs `sql`, in which `{now}` is the database's time and the values start at `$2`.
    async fn fetch(
        &self,
        access: Access,
        sql: &str,
        values: impl IntoIterator<Item = Value<'_>>,
    ) -> Result<Vec<Columns>> {
        let manual = self.clock.as_ref().map(ManualClock::now);
        // Replicas must agree on the time, so PostgreSQL gives it. SQLite's clock is this machine's.
        let (now, time) = match self.is_postgres() {
            true => ("COALESCE($1, CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000000 AS BIGINT))", manual),
            false => ("$1", manual.or_else(|| Some(time::system_now()))),
        };
        let values: Vec<_> = [Value::Integer(time)].into_iter().chain(values).collect();
        let outcome =
            tokio::time::timeout(PATIENCE, self.database.fetch(access, sql.replace("{now}", now), &values)).await;
        let outcome = outcome.unwrap_or(Err(sqlx::Error::PoolTimedOut));

        let writing = access != Access::Read;
        match (&outcome, self.failing[usize::from(writing)].swap(outcome.is_err(), Relaxed)) {
            (Err(cause), false) => tracing::warn!(%cause, writing, "the database is failing"),
            (Ok(_), true) => tracing::info!(writing, "the database works again"),
            _ => {}
        }
        outcome.map_err(|_| Code::StoreUnavailable.error("the database is down, full or locked; try again shortly"))
    }
}

fn integer<'a>(value: u64) -> Value<'a> {
    Value::Integer(Some(value as i64))
}

impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        Code::Internal.error(format!("the database's answer is not as expected: {cause}"))
    }
}
