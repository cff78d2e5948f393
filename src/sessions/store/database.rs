//! One interface over SQLite and PostgreSQL: some statements go in, and rows come out.

use super::migrate::Opening;
use super::postgres::{self, Postgres};
use super::sqlite::Sqlite;
use super::statement::{Access, Columns, Fetched, Statement};
use crate::error::StartError;

pub(super) enum Database {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

impl Database {
    /// Connects and migrates. No error repeats the URL, which may hold a password.
    pub(super) async fn open(url: &str, opening: Opening) -> Result<Self, StartError> {
        match url.split_once(':') {
            Some(("sqlite", _)) => Sqlite::open(url, opening).await.map(Self::Sqlite),
            Some(("postgres" | "postgresql", _)) => Postgres::open(url, opening)
                .await
                .map(Self::Postgres)
                .map_err(|cause| {
                    format!(
                        "{cause}{}",
                        cause.downcast_ref().map_or("", postgres::advice)
                    )
                    .into()
                }),
            _ => Err("the URL must start with sqlite:// or postgres://".into()),
        }
    }

    /// Runs one read, or the statements of one write in a transaction. A write gives the rows of
    /// its last decisive statement.
    pub(super) async fn fetch(
        &self,
        access: Access,
        statements: Vec<Statement<'_>>,
    ) -> Fetched<Columns> {
        Ok(match self {
            Self::Sqlite(sqlite) => {
                let rows = sqlite.fetch(access, statements).await?;
                rows.into_iter().map(Columns::Sqlite).collect()
            }
            Self::Postgres(postgres) => {
                let rows = postgres.fetch(access, statements).await?;
                rows.into_iter().map(Columns::Postgres).collect()
            }
        })
    }

    pub(super) async fn close(&self) {
        match self {
            Self::Sqlite(sqlite) => sqlite.close().await,
            Self::Postgres(postgres) => postgres.close().await,
        }
    }
}
