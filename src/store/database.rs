//! One interface over SQLite and PostgreSQL.

use super::postgres::{self, Postgres};
use super::sqlite::Sqlite;
use super::statement::{Access, Columns, Statement};
use crate::error::StartError;

pub(super) enum Database {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

impl Database {
    /// Connects and migrates. No error repeats the URL, which may hold a password.
    pub(super) async fn open(url: &str) -> Result<Self, StartError> {
        match url.split_once(':') {
            Some(("sqlite", _)) => Sqlite::open(url).await.map(Self::Sqlite),
            Some(("postgres" | "postgresql", _)) => Postgres::open(url)
                .await
                .map(Self::Postgres)
                .map_err(|cause| format!("{cause}{}", cause.downcast_ref().map_or("", postgres::advice)).into()),
            _ => Err("the URL must start with sqlite:// or postgres://".into()),
        }
    }

    pub(super) async fn fetch(&self, access: Access, statement: Statement<'_>) -> sqlx::Result<Vec<Columns>> {
        match self {
            Self::Sqlite(sqlite) => sqlite.fetch(access, statement).await,
            Self::Postgres(postgres) => postgres.fetch(access, statement).await,
        }
    }

    pub(super) async fn close(&self) {
        match self {
            Self::Sqlite(sqlite) => sqlite.close().await,
            Self::Postgres(postgres) => postgres.close().await,
        }
    }
}
