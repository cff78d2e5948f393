//! One interface over SQLite and PostgreSQL: connecting, and running a statement.

use std::str::FromStr;
use std::time::{Duration, Instant};

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgPool, SqlitePool};

use super::migrate::{self, ADVISORY_LOCK};
use super::statement::{Columns, Statement, Value};
use crate::error::StartError;

/// How long to wait for a lock that another program holds, or for a connection to PostgreSQL.
const SHORT_WAIT: Duration = Duration::from_secs(2);
/// How long a write may queue behind this process's other writes to SQLite.
const QUEUE_WAIT: Duration = Duration::from_secs(6);
/// How long a starting server waits for PostgreSQL to come up.
const START_WAIT: Duration = Duration::from_secs(10);

pub(super) enum Database {
    /// SQLite has one writer at a time, and queueing for one connection is fairer than its own retries.
    Sqlite {
        readers: SqlitePool,
        writer: SqlitePool,
    },
    Postgres(PgPool),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Read,
    Write,
    /// A write that must see the effects of all others of its kind.
    Exclusive,
}

/// The two drivers share no type that takes parameters.
macro_rules! query {
    ($statement:expr) => {
        $statement.values.iter().fold(sqlx::query(AssertSqlSafe($statement.sql)), |query, value| match value {
            Value::Integer(value) => query.bind(value),
            Value::Real(value) => query.bind(value),
            Value::Boolean(value) => query.bind(value),
            Value::Text(value) => query.bind(value.as_deref()),
            Value::Blob(value) => query.bind(value),
        })
    };
}

impl Database {
    /// Connects and migrates. No error repeats the URL, which may hold a password.
    pub(super) async fn open(url: &str) -> Result<Self, StartError> {
        match url.split_once(':') {
            Some(("sqlite", _)) => open_sqlite(url).await,
            Some(("postgres" | "postgresql", _)) => open_postgres(url).await,
            _ => Err("the URL must start with sqlite:// or postgres://".into()),
        }
    }

    pub(super) async fn fetch(&self, access: Access, statement: Statement<'_>) -> sqlx::Result<Vec<Columns>> {
        Ok(match self {
            Self::Sqlite { readers, writer } => {
                let pool = if access == Access::Read { readers } else { writer };
                query!(statement).fetch_all(pool).await?.into_iter().map(Columns::Sqlite).collect()
            }
            Self::Postgres(pool) if access == Access::Exclusive => {
                let mut transaction = pool.begin().await?;
                sqlx::raw_sql(ADVISORY_LOCK).execute(&mut *transaction).await?;
                let rows = query!(statement).fetch_all(&mut *transaction).await?;
                transaction.commit().await?;
                rows.into_iter().map(Columns::Postgres).collect()
            }
            Self::Postgres(pool) => {
                query!(statement).fetch_all(pool).await?.into_iter().map(Columns::Postgres).collect()
            }
        })
    }

    pub(super) async fn close(&self) {
        match self {
            Self::Sqlite { readers, writer } => {
                readers.close().await;
                writer.close().await;
            }
            Self::Postgres(pool) => pool.close().await,
        }
    }
}

async fn open_sqlite(url: &str) -> Result<Database, StartError> {
    let options = SqliteConnectOptions::from_str(url)?.create_if_missing(true).disable_statement_logging();
    let options = options.synchronous(SqliteSynchronous::Full).busy_timeout(SHORT_WAIT);
    // A container with a read-only root has nowhere for temporary files.
    let options = options.pragma("temp_store", "MEMORY");
    let pool = |size| {
        let pool = SqlitePoolOptions::new().max_connections(size).acquire_timeout(QUEUE_WAIT);
        pool.test_before_acquire(false).idle_timeout(None).max_lifetime(None).connect_lazy_with(options.clone())
    };
    let writer = pool(1);
    let cannot_open = |cause| format!("{}: {cause}", options.get_filename().display());
    let mut connection = writer.acquire().await.map_err(cannot_open)?;
    migrate::sqlite(&mut connection).await?;
    // Only now, since it rewrites the header of a file that might have been refused.
    let mode: String = sqlx::query_scalar("PRAGMA journal_mode = WAL").fetch_one(&mut *connection).await?;
    // Without a write-ahead log, as in memory, readers and the writer would block each other.
    let readers = if mode == "wal" { pool(3) } else { writer.clone() };
    Ok(Database::Sqlite { readers, writer })
}

async fn open_postgres(url: &str) -> Result<Database, StartError> {
    let options = PgConnectOptions::from_str(url)?.disable_statement_logging();
    let start = Instant::now();
    let mut connection = loop {
        let is_starting = |error: &sqlx::Error| match error {
            sqlx::Error::Database(error) => error.code().as_deref() == Some("57P03"),
            other => matches!(other, sqlx::Error::Io(_)),
        };
        match tokio::time::timeout(START_WAIT, options.connect()).await.map_err(|_| "PostgreSQL did not answer")? {
            Err(error) if is_starting(&error) && start.elapsed() < START_WAIT => {
                tokio::time::sleep(Duration::from_millis(250)).await;
            }
            outcome => break outcome?,
        }
    };
    migrate::postgres(&mut connection).await?;
    connection.close().await?;
    Ok(Database::Postgres(
        PgPoolOptions::new().max_connections(16).acquire_timeout(SHORT_WAIT).connect_lazy_with(options),
    ))
}
