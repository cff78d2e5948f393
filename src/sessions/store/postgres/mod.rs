//! Connections to PostgreSQL. Every wait has a timeout on the database's side too, since dropping a
//! query here does not end it there.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor, PgConnection, PgPool, Row};

use super::migrate::{self, ADVISORY_LOCK, Opening};
use super::statement::{Access, Columns, Statement, Value, query, transact};
use super::url::PostgresUrl;
use crate::error::StartError;

const CONNECTION_WAIT: Duration = Duration::from_secs(2);
/// How long a starting server waits for PostgreSQL to come up.
const START_WAIT: Duration = Duration::from_secs(10);

const READERS: u32 = 6;
const WRITERS: u32 = 10;

// PostgreSQL's codes for what went wrong.
const CANNOT_CONNECT_NOW: &str = "57P03";
const DUPLICATE_STATEMENT: &str = "42P05";
const UNKNOWN_STATEMENT: &str = "26000";
const PROTOCOL_VIOLATION: &str = "08P01";
const NO_PRIVILEGE: &str = "42501";

/// Only the database can end a statement, or free the locks of a replica that has gone silent. It
/// frees them before those who wait for them give up, and those give up before this process does.
const TIMEOUTS: [&str; 6] = [
    "idle_in_transaction_session_timeout = '4s'",
    "statement_timeout = '7s'",
    "tcp_keepalives_idle = 10",
    "tcp_keepalives_interval = 2",
    "tcp_keepalives_count = 3",
    "tcp_user_timeout = '15s'",
];

/// Writes that wait for a lock can fill only their own pool.
pub(super) struct Postgres {
    readers: PgPool,
    writers: PgPool,
    /// Whether PgBouncer or the like stands in between.
    pooled: bool,
    /// Starts a transaction with the timeouts, which behind a pooler no connection can keep.
    begin: String,
}

/// A connection that is closed if it is dropped in the middle of a statement. The pool would wait
/// for the statement.
struct InUse(Option<PoolConnection<sqlx::Postgres>>);

impl Drop for InUse {
    fn drop(&mut self) {
        drop(self.0.take().map(PoolConnection::detach));
    }
}

impl Postgres {
    pub(super) async fn open(url: &str, opening: Opening) -> Result<Self, StartError> {
        let PostgresUrl {
            options,
            pooled,
            ignored,
        } = url.parse()?;
        if !ignored.is_empty() {
            tracing::warn!(
                ?ignored,
                "these parameters of the database's URL have no effect"
            );
        }
        // PgBouncer refuses that parameter, and values travel in binary anyway.
        let options = options.extra_float_digits(None).disable_statement_logging();
        let set = |scope: &str| {
            TIMEOUTS
                .map(|timeout| format!("SET {scope} {timeout};"))
                .concat()
        };
        let begin = format!("BEGIN; {}", set("LOCAL"));

        let mut connection = first_connection(&options).await?;
        migrate::postgres(&mut connection, &begin, opening).await?;
        connection.close().await?;

        let timeouts = if pooled {
            String::new()
        } else {
            set("SESSION")
        };
        let readers = pool(READERS, timeouts.clone());
        // A connection stays read-only for good if it was made during a read-only spell, or to a
        // former primary.
        let writers = pool(WRITERS, timeouts)
            .test_before_acquire(false)
            .before_acquire(|connection, _| Box::pin(can_write(connection)));
        Ok(Self {
            readers: readers.connect_lazy_with(options.clone()),
            writers: writers.connect_lazy_with(options),
            pooled,
            begin,
        })
    }

    pub(super) async fn fetch(
        &self,
        access: Access,
        mut statements: Vec<Statement<'_>>,
    ) -> sqlx::Result<Vec<Columns>> {
        let pool = if access == Access::Read {
            &self.readers
        } else {
            &self.writers
        };
        let mut in_use = InUse(None);
        let connection = &mut **in_use.0.insert(pool.acquire().await?);

        // One statement needs no transaction, unless for the timeouts or the lock.
        let is_plain = statements.len() == 1 && !self.pooled && access != Access::Exclusive;
        let rows = match statements.pop_if(|_| is_plain) {
            Some(statement) => query!(statement).fetch_all(connection).await?,
            None => {
                let lock = if access == Access::Exclusive {
                    ADVISORY_LOCK
                } else {
                    ""
                };
                let mut transaction = connection
                    .begin_with(AssertSqlSafe([&self.begin, lock].concat()))
                    .await?;
                transact!(transaction, statements, !self.pooled)
            }
        };

        // The statements have ended, so the connection may go back to its pool.
        in_use.0.take();
        Ok(rows.into_iter().map(Columns::Postgres).collect())
    }

    pub(super) async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

/// Each of its connections runs `setup` first.
fn pool(size: u32, setup: String) -> PgPoolOptions {
    PgPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(CONNECTION_WAIT)
        .after_connect(move |connection, _| {
            let setup = sqlx::raw_sql(AssertSqlSafe(setup.clone()));
            Box::pin(async move { setup.execute(connection).await.map(drop) })
        })
}

async fn can_write(connection: &mut PgConnection) -> sqlx::Result<bool> {
    let row = connection.fetch_one("SHOW transaction_read_only").await?;
    Ok(row.try_get::<&str, _>(0)? == "off")
}

async fn first_connection(options: &PgConnectOptions) -> Result<PgConnection, StartError> {
    let is_starting = |error: &sqlx::Error| match error {
        sqlx::Error::Database(error) => error.code().as_deref() == Some(CANNOT_CONNECT_NOW),
        sqlx::Error::Io(error) => error.kind() != ErrorKind::InvalidData,
        _ => false,
    };
    let start = Instant::now();
    loop {
        match tokio::time::timeout(START_WAIT, options.connect())
            .await
            .map_err(|_| "PostgreSQL did not answer")?
        {
            Err(error) if is_starting(&error) && start.elapsed() < START_WAIT => {
                tokio::time::sleep(Duration::from_millis(250)).await;
            }
            outcome => return Ok(outcome?),
        }
    }
}

/// What an operator can do about `error`, where its own words do not say.
pub(super) fn advice(error: &sqlx::Error) -> &'static str {
    let code = error
        .as_database_error()
        .and_then(|error| error.code())
        .unwrap_or_default();
    match (&*code, error.to_string()) {
        (DUPLICATE_STATEMENT | UNKNOWN_STATEMENT | PROTOCOL_VIOLATION, _) => {
            "; behind PgBouncer or another pooler of transactions, add pgbouncer=true to the URL"
        }
        (NO_PRIVILEGE, _) => {
            "; to create or migrate the tables, start once as their owner. After that a role \
             needs only SELECT, INSERT, UPDATE and DELETE on all of them"
        }
        (_, text) if text.contains("UnsupportedCertVersion") => {
            "; the database's certificate is of version 1. Issue it again with an extension, \
             such as subjectAltName, which makes it version 3"
        }
        (_, text) if text.contains("CaUsedAsEndEntity") => {
            "; the database's certificate is marked as an authority's. Make it again with -addext \
             basicConstraints=critical,CA:FALSE and a subjectAltName, and give it as sslrootcert"
        }
        (_, text) if text.contains("invalid peer certificate") => {
            "; its authority must be in the system's store or in sslrootcert, and its \
             subjectAltName must be the URL's host"
        }
        _ => "",
    }
}
