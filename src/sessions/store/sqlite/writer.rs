//! SQLite's one writer. All writes that arrive while a transaction is being synced share the next,
//! so ten thousand sessions need not wait for the disk one by one.

use std::sync::Arc;

use sqlx::error::ErrorKind;
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::{AssertSqlSafe, SqliteConnection, SqlitePool};
use tokio::sync::{mpsc, oneshot};

use crate::sessions::store::statement::{Fetched, Statement, Value, arguments};

const LARGEST_GROUP: usize = 64;

/// A statement that owns its values.
pub(super) struct Query {
    is_decisive: bool,
    sql: Arc<str>,
    arguments: SqliteArguments,
}

impl Query {
    pub(super) fn new(statement: Statement<'_>) -> sqlx::Result<Self> {
        Ok(Self {
            is_decisive: statement.is_decisive(),
            arguments: arguments!(statement, SqliteArguments)?,
            sql: statement.sql.into(),
        })
    }

    pub(super) async fn fetch(
        &self,
        connection: &mut SqliteConnection,
    ) -> sqlx::Result<Vec<SqliteRow>> {
        sqlx::query_with(AssertSqlSafe(self.sql.clone()), self.arguments.clone())
            .fetch_all(connection)
            .await
    }
}

struct Write {
    queries: Vec<Query>,
    asker: oneshot::Sender<Fetched<SqliteRow>>,
}

pub(super) struct Writer(mpsc::Sender<Write>);

impl Writer {
    /// Starts the task that writes, which ends when this is dropped.
    pub(super) fn start(pool: SqlitePool) -> Self {
        let (sender, mut receiver) = mpsc::channel::<Write>(LARGEST_GROUP);
        tokio::spawn(async move {
            let mut group = Vec::new();
            while receiver.recv_many(&mut group, LARGEST_GROUP).await > 0 {
                // One who has given up must not be surprised by its write much later.
                group.retain(|write| !write.asker.is_closed());
                store(&pool, std::mem::take(&mut group)).await;
            }
        });
        Self(sender)
    }

    /// Returns once the write is on the disk.
    pub(super) async fn write(&self, queries: Vec<Query>) -> Fetched<SqliteRow> {
        let (asker, answer) = oneshot::channel();
        // If the task has ended, no answer comes either.
        let _ = self.0.send(Write { queries, asker }).await;
        answer.await.map_err(|_| sqlx::Error::PoolClosed)?
    }
}

async fn store(pool: &SqlitePool, group: Vec<Write>) {
    let outcome = transact(pool, &group).await;
    if group.len() == 1 || !outcome.as_ref().is_err_and(is_violation) {
        return answer(group, outcome);
    }

    // The write of a damaged session must not fail those of the others.
    for write in group {
        let alone = vec![write];
        let outcome = transact(pool, &alone).await;
        answer(alone, outcome);
    }
}

fn is_violation(error: &sqlx::Error) -> bool {
    let cause = error.as_database_error();
    cause.is_some_and(|cause| cause.kind() != ErrorKind::Other)
}

/// An asker that has left needs no answer.
fn answer(group: Vec<Write>, outcome: sqlx::Result<Vec<Vec<SqliteRow>>>) {
    match outcome.map_err(Arc::new) {
        Ok(results) => {
            for (write, rows) in group.into_iter().zip(results) {
                let _ = write.asker.send(Ok(rows));
            }
        }
        Err(cause) => {
            for write in group {
                let _ = write.asker.send(Err(cause.clone()));
            }
        }
    }
}

/// The rows of each write.
async fn transact(pool: &SqlitePool, group: &[Write]) -> sqlx::Result<Vec<Vec<SqliteRow>>> {
    // One that began by reading would fail at once under contention.
    let mut transaction = pool.begin_with("BEGIN IMMEDIATE").await?;
    let mut results = Vec::new();
    for write in group {
        results.push(run(&write.queries, &mut transaction).await?);
    }
    transaction.commit().await?;
    Ok(results)
}

async fn run(queries: &[Query], connection: &mut SqliteConnection) -> sqlx::Result<Vec<SqliteRow>> {
    let mut result = Vec::new();
    for query in queries {
        let rows = query.fetch(connection).await?;
        if query.is_decisive {
            result = rows;
            if result.is_empty() {
                break;
            }
        }
    }
    Ok(result)
}
