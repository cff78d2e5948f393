//! Connections to PostgreSQL. Every wait has a timeout on the database's side too, since dropping a
//! query here does not end it there.

mod errors;
mod start;
mod tls;
mod url;

use std::time::Duration;

pub(super) use errors::advice;
use errors::{OVER_CAPACITY, code_of};
use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgArguments, PgPoolOptions, PgRow};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor, PgConnection, PgPool, Row};
pub(crate) use url::has_own_authority;
use url::{PostgresUrl, environment};

use super::migrate::Opening;
use super::statement::{Access, Capacity, Statement, Value, arguments};
use crate::error::StartError;

const CONNECTION_WAIT: Duration = Duration::from_secs(2);

const READERS: u32 = 6;
const WRITERS: u32 = 10;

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
            ..
        } = PostgresUrl::read(url, &environment)?;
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
        // The statements are written for this level, whatever the database's default is.
        let begin = format!("BEGIN ISOLATION LEVEL READ COMMITTED; {}", set("LOCAL"));
        start::prepare(&options, &begin, opening).await?;

        let setup = if pooled {
            String::new()
        } else {
            set("SESSION") + "SET default_transaction_isolation = 'read committed';"
        };
        let readers = pool(READERS, setup.clone());
        // A connection stays read-only for good if it was made during a read-only spell, or to a
        // former primary.
        let writers = pool(WRITERS, setup)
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
    ) -> sqlx::Result<Vec<PgRow>> {
        let pool = if access == Access::Read {
            &self.readers
        } else {
            &self.writers
        };
        let mut in_use = InUse(None);
        let connection = &mut **in_use.0.insert(pool.acquire().await?);

        // One statement needs no transaction, unless for its settings.
        let has_settings = self.pooled || matches!(access, Access::Within(_));
        let is_plain = statements.len() == 1 && !has_settings;
        let rows = match statements.pop_if(|_| is_plain) {
            Some(statement) => self.run(statement, connection).await?,
            None => self.transact(access, statements, connection).await?,
        };

        // The statements have ended, so the connection may go back to its pool.
        in_use.0.take();
        Ok(rows)
    }

    async fn transact(
        &self,
        access: Access,
        statements: Vec<Statement<'_>>,
        connection: &mut PgConnection,
    ) -> sqlx::Result<Vec<PgRow>> {
        let mut begin = self.begin.clone();
        if let Access::Within(Capacity {
            sessions,
            cells,
            clients_sessions,
        }) = access
        {
            if let Some(most) = clients_sessions {
                begin += &format!("SET LOCAL life.max_clients_sessions = {most};");
            }
            begin += &format!("SET LOCAL life.max_sessions = {sessions};");
            begin += &format!("SET LOCAL life.max_cells = {cells};");
        }
        let mut transaction = connection.begin_with(AssertSqlSafe(begin)).await?;

        let mut result = Vec::new();
        for statement in statements {
            let is_decisive = access == Access::Read || statement.is_decisive();
            let rows = self.run(statement, &mut transaction).await?;
            if is_decisive {
                result = rows;
                if result.is_empty() {
                    break;
                }
            }
        }
        match transaction.commit().await {
            Err(error) if code_of(&error) == OVER_CAPACITY => Ok(Vec::new()),
            outcome => outcome.map(|()| result),
        }
    }

    async fn run(
        &self,
        statement: Statement<'_>,
        connection: &mut PgConnection,
    ) -> sqlx::Result<Vec<PgRow>> {
        let arguments = arguments!(statement, PgArguments)?;
        sqlx::query_with(AssertSqlSafe(statement.sql), arguments)
            .persistent(!self.pooled)
            .fetch_all(connection)
            .await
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
