//! The first connection, which checks and migrates the database. A start that has to wait says what
//! for.

use std::io::ErrorKind;
use std::pin::pin;
use std::time::{Duration, Instant};

use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, Executor, PgConnection, Row};
use tokio::time::{sleep, timeout};

use super::errors::{CANNOT_CONNECT_NOW, DEADLOCK, LOCK_NOT_AVAILABLE, code_of};
use crate::error::StartError;
use crate::sessions::store::migrate::{self, Opening};

/// How long a starting server waits for PostgreSQL to come up.
const START_WAIT: Duration = Duration::from_secs(10);
const CONNECTION_PAUSE: Duration = Duration::from_millis(250);
/// The others work undisturbed for this long between two tries for a migration's locks.
const MIGRATION_PAUSE: Duration = Duration::from_secs(1);
/// A shorter wait is not worth a line in the log.
const LONG_CONNECTING: Duration = Duration::from_secs(2);
const LONG_MIGRATING: Duration = Duration::from_secs(10);

/// `begin` starts a transaction.
pub(super) async fn prepare(
    options: &PgConnectOptions,
    begin: &str,
    opening: Opening,
) -> Result<(), StartError> {
    let (host, port) = (options.get_host(), options.get_port());
    let waiting = format!("waiting for a connection to PostgreSQL at {host}:{port}");
    let mut connection = say_if_long(LONG_CONNECTING, &waiting, connect(options)).await?;
    check_encoding(&mut connection).await?;

    let migration = migrate_when_unlocked(&mut connection, begin, opening);
    say_if_long(
        LONG_MIGRATING,
        "waiting for the database's migration",
        migration,
    )
    .await?;
    Ok(connection.close().await?)
}

async fn say_if_long<T>(long: Duration, message: &str, work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    if let Ok(outcome) = timeout(long, &mut work).await {
        return outcome;
    }
    tracing::warn!("{message}");
    work.await
}

async fn connect(options: &PgConnectOptions) -> Result<PgConnection, StartError> {
    let is_starting = |error: &sqlx::Error| match error {
        sqlx::Error::Io(error) => error.kind() != ErrorKind::InvalidData,
        _ => code_of(error) == CANNOT_CONNECT_NOW,
    };
    let start = Instant::now();
    loop {
        let outcome = timeout(START_WAIT, options.connect()).await;
        match outcome.map_err(|_| "PostgreSQL did not answer")? {
            Err(error) if is_starting(&error) && start.elapsed() < START_WAIT => {
                sleep(CONNECTION_PAUSE).await;
            }
            outcome => return Ok(outcome?),
        }
    }
}

/// A database that already has sessions is only warned of, so that an upgrade does not lock them
/// away.
async fn check_encoding(connection: &mut PgConnection) -> Result<(), StartError> {
    let sql = "SELECT current_setting('server_encoding'), \
               CAST(to_regclass('schema_versions') AS TEXT)";
    let row = connection.fetch_one(sql).await?;
    let encoding: &str = row.try_get(0)?;
    let is_new = row.try_get::<Option<&str>, _>(1)?.is_none();
    if encoding == "UTF8" {
        return Ok(());
    }

    let fault = format!(
        "its encoding is {encoding}, and a session's name needs UTF-8; make a database with \
         createdb --encoding UTF8 --template template0"
    );
    if is_new {
        return Err(fault.into());
    }
    tracing::warn!("{fault}, and move the sessions there with life-server copy");
    Ok(())
}

/// All readers queue behind a migration that waits for a lock. So it soon gives up, and tries
/// again.
async fn migrate_when_unlocked(
    connection: &mut PgConnection,
    begin: &str,
    opening: Opening,
) -> Result<(), StartError> {
    let is_locked = |error: &StartError| {
        let code = error.downcast_ref().map(code_of);
        matches!(code.as_deref(), Some(LOCK_NOT_AVAILABLE | DEADLOCK))
    };
    let mut has_waited = false;
    loop {
        let outcome = migrate::postgres(connection, begin, opening).await;
        if !outcome.as_ref().is_err_and(is_locked) {
            return outcome;
        }
        if !has_waited {
            tracing::warn!("the migration is waiting for a lock that pg_dump or the like holds");
            has_waited = true;
        }
        sleep(MIGRATION_PAUSE).await;
    }
}
