//! Connections to SQLite: one that writes, and with a write-ahead log a few more that read beside
//! it.

mod writer;

use std::str::FromStr;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteRow, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, SqliteConnection, SqlitePool};
use tokio::time::{Instant, sleep};
use writer::{Query, Writer};

use super::migrate::{self, Opening};
use super::statement::{Access, Fetched, Statement};
use crate::error::StartError;

/// How long to wait for a lock that another program holds.
const LOCK_WAIT: Duration = Duration::from_secs(2);
/// The same at the start, when another server may be migrating.
const START_WAIT: Duration = Duration::from_secs(30);
const RETRY_PAUSE: Duration = Duration::from_millis(10);
const SQLITE_BUSY: &str = "5";
/// How long to wait for one of this process's connections.
const QUEUE_WAIT: Duration = Duration::from_secs(6);

pub(super) struct Sqlite {
    readers: SqlitePool,
    /// The one connection of the `writer`.
    writing: SqlitePool,
    writer: Writer,
}

impl Sqlite {
    pub(super) async fn open(url: &str, opening: Opening) -> Result<Self, StartError> {
        let options = SqliteConnectOptions::from_str(url)?
            .create_if_missing(opening == Opening::Migrate)
            .disable_statement_logging();
        let options = options
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(LOCK_WAIT);
        // A container with a read-only root has nowhere for temporary files.
        let options = options.pragma("temp_store", "MEMORY");
        let pool = |size| {
            let pool = SqlitePoolOptions::new()
                .max_connections(size)
                .acquire_timeout(QUEUE_WAIT);
            pool.test_before_acquire(false)
                .idle_timeout(None)
                .max_lifetime(None)
                .connect_lazy_with(options.clone())
        };
        let writing = pool(1);
        let cannot_open = |cause| format!("{}: {cause}", options.get_filename().display());
        let mut connection = writing.acquire().await.map_err(cannot_open)?;

        let file: String = sqlx::query_scalar("SELECT file FROM pragma_database_list")
            .fetch_one(&mut *connection)
            .await?;
        if file.is_empty() {
            let asks_for_memory = url.contains(":memory:") || url.contains("mode=memory");
            if !asks_for_memory {
                let fault = "the URL names no file; write sqlite://life.db, or sqlite::memory: to \
                     keep nothing";
                return Err(fault.into());
            }
            tracing::warn!("the database is in memory, so sessions end with this process");
        }

        set_lock_wait(&mut connection, START_WAIT).await?;
        migrate::sqlite(&mut connection, opening).await?;
        // Only now, since it rewrites the header of a file that might have been refused.
        let mode = ask_for_write_ahead_log(&mut connection).await?;
        set_lock_wait(&mut connection, LOCK_WAIT).await?;

        // Without a write-ahead log, as in memory, readers and the writer would block each other.
        let readers = if mode == "wal" {
            pool(3)
        } else {
            writing.clone()
        };
        Ok(Self {
            readers,
            writer: Writer::start(writing.clone()),
            writing,
        })
    }

    pub(super) async fn fetch(
        &self,
        access: Access,
        statements: Vec<Statement<'_>>,
    ) -> Fetched<SqliteRow> {
        let queries = statements.into_iter().map(Query::new);
        let queries: Vec<_> = queries.collect::<sqlx::Result<_>>()?;
        match (access, &queries[..]) {
            (Access::Read, [query]) => Ok(query.fetch(&mut *self.readers.acquire().await?).await?),
            _ => self.writer.write(queries).await,
        }
    }

    pub(super) async fn close(&self) {
        self.readers.close().await;
        self.writing.close().await;
    }
}

async fn set_lock_wait(connection: &mut SqliteConnection, wait: Duration) -> sqlx::Result<()> {
    let sql = format!("PRAGMA busy_timeout = {}", wait.as_millis());
    sqlx::raw_sql(AssertSqlSafe(sql))
        .execute(connection)
        .await?;
    Ok(())
}

/// Returns the journal mode that SQLite chose. It does not wait for a lock here, so this does.
async fn ask_for_write_ahead_log(connection: &mut SqliteConnection) -> sqlx::Result<String> {
    let deadline = Instant::now() + START_WAIT;
    loop {
        let mode = sqlx::query_scalar("PRAGMA journal_mode = WAL")
            .fetch_one(&mut *connection)
            .await;
        if !mode.as_ref().is_err_and(is_busy) || Instant::now() >= deadline {
            return mode;
        }
        sleep(RETRY_PAUSE).await;
    }
}

fn is_busy(error: &sqlx::Error) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.as_deref() == Some(SQLITE_BUSY)
}
