//! Bringing a database's schema up to this release's. A released migration is never edited; a
//! change is a new one.

use sqlx::{AssertSqlSafe, Connection, PgConnection, Row, SqliteConnection};

use crate::error::StartError;

/// PostgreSQL's lock for migrations. The number spells "life".
const ADVISORY_LOCK: &str = "SELECT pg_advisory_xact_lock(1818846821)";

const SQLITE: &[&str] = &[
    include_str!("migrations/sqlite/1.sql"),
    include_str!("migrations/sqlite/2.sql"),
    include_str!("migrations/sqlite/3.sql"),
];
const POSTGRES: &[&str] = &[
    include_str!("migrations/postgres/1.sql"),
    include_str!("migrations/postgres/2.sql"),
    include_str!("migrations/postgres/3.sql"),
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Opening {
    /// Creates or migrates the database.
    Migrate,
    /// Fails rather than change a database that another release may be serving.
    AsItIs,
}

/// Applies the missing migrations in `transaction`, which must exclude other servers that are
/// starting. With none missing it only reads, so that a role needs no right to change the schema.
macro_rules! migrate {
    ($transaction:ident, $migrations:expr, $opening:ident, $is_versioned:literal) => {{
        if sqlx::raw_sql($is_versioned)
            .fetch_all(&mut *$transaction)
            .await?
            .is_empty()
        {
            sqlx::raw_sql("CREATE TABLE schema_versions (version BIGINT PRIMARY KEY)")
                .execute(&mut *$transaction)
                .await?;
        }
        let latest = sqlx::raw_sql("SELECT COALESCE(MAX(version), 0) FROM schema_versions");
        let version: i64 = latest.fetch_one(&mut *$transaction).await?.try_get(0)?;
        for (next, migration) in (version + 1..).zip(missing($migrations, version, $opening)?) {
            let sql = format!("{migration} INSERT INTO schema_versions VALUES ({next})");
            sqlx::raw_sql(AssertSqlSafe(sql))
                .execute(&mut *$transaction)
                .await?;
        }
        Ok($transaction.commit().await?)
    }};
}

pub(super) async fn sqlite(
    connection: &mut SqliteConnection,
    opening: Opening,
) -> Result<(), StartError> {
    let mut transaction = connection.begin_with("BEGIN IMMEDIATE").await?;
    migrate!(
        transaction,
        SQLITE,
        opening,
        "SELECT 1 FROM sqlite_schema WHERE name = 'schema_versions'"
    )
}

pub(super) async fn postgres(
    connection: &mut PgConnection,
    begin: &str,
    opening: Opening,
) -> Result<(), StartError> {
    // A migration takes as long as there is data, and so does the wait for another server's.
    let begin = format!(
        "{begin} SET LOCAL statement_timeout = 0; {ADVISORY_LOCK}; SET LOCAL lock_timeout = '300ms'"
    );
    let mut transaction = connection.begin_with(AssertSqlSafe(begin)).await?;
    migrate!(
        transaction,
        POSTGRES,
        opening,
        "SELECT 1 WHERE to_regclass('schema_versions') IS NOT NULL"
    )
}

fn missing(
    migrations: &'static [&'static str],
    version: i64,
    opening: Opening,
) -> Result<&'static [&'static str], String> {
    if opening == Opening::AsItIs && version < migrations.len() as i64 {
        return Err(
            "it is empty or of an earlier release; serve it with this release first, \
             which migrates it"
                .into(),
        );
    }
    let applied = usize::try_from(version).ok();
    let missing = applied.and_then(|applied| migrations.get(applied..));
    missing.ok_or_else(|| {
        format!(
            "it was written by a newer release (schema version {version}; this release knows up \
             to {}) and has not been changed; upgrade life-server, or restore a backup made by \
             this release",
            migrations.len()
        )
    })
}
