//! Bringing a database's schema up to this release's. A released migration is never edited; a change is a new one.

use sqlx::{Connection, PgConnection, SqliteConnection};

use crate::error::StartError;

/// PostgreSQL's lock for migrations and for counting sessions. The number spells "life".
pub(super) const ADVISORY_LOCK: &str = "SELECT pg_advisory_xact_lock(1818846821)";

const SQLITE: &[&str] = &[include_str!("migrations/sqlite/1.sql")];
const POSTGRES: &[&str] = &[include_str!("migrations/postgres/1.sql")];

/// Applies the missing migrations in `transaction`, which must exclude other servers that are starting.
macro_rules! migrate {
    ($transaction:ident, $migrations:expr) => {{
        let create = "CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT PRIMARY KEY)";
        sqlx::raw_sql(create).execute(&mut *$transaction).await?;
        let latest = sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM schema_versions");
        let version: i64 = latest.fetch_one(&mut *$transaction).await?;
        for (next, migration) in (version + 1..).zip(missing($migrations, version)?) {
            sqlx::raw_sql(*migration).execute(&mut *$transaction).await?;
            sqlx::query("INSERT INTO schema_versions VALUES ($1)").bind(next).execute(&mut *$transaction).await?;
        }
        Ok($transaction.commit().await?)
    }};
}

pub(super) async fn sqlite(connection: &mut SqliteConnection) -> Result<(), StartError> {
    let mut transaction = connection.begin_with("BEGIN IMMEDIATE").await?;
    migrate!(transaction, SQLITE)
}

pub(super) async fn postgres(connection: &mut PgConnection) -> Result<(), StartError> {
    let mut transaction = connection.begin().await?;
    sqlx::raw_sql(ADVISORY_LOCK).execute(&mut *transaction).await?;
    migrate!(transaction, POSTGRES)
}

fn missing(migrations: &'static [&'static str], version: i64) -> Result<&'static [&'static str], String> {
    usize::try_from(version).ok().and_then(|applied| migrations.get(applied..)).ok_or_else(|| {
        format!(
            "it was written by a newer release (schema version {version}; this release knows up to {}) and has not \
             been changed; upgrade life-server, or restore a backup made by this release",
            migrations.len()
        )
    })
}
