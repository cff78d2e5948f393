//! Copying sessions whole from one database to another, while the first is being served.

use uuid::Uuid;

use super::database::Database;
use super::migrate::Opening;
use super::statement::{Access, Statement};
use super::{HistoryEdit, Order, Record, Snapshot, Store};
use crate::error::{Code, Result, StartError};

/// A session that is changed between two reads that follow each other is read again, up to this
/// many times.
const MOST_ATTEMPTS: usize = 200;

/// What became of one session.
pub(crate) enum Copied {
    /// It is in the destination as it was in the source.
    Done,
    /// It was deleted meanwhile.
    Gone,
    /// It was not copied, for this reason.
    Skipped(String),
}

/// Goes through the sessions of a database, oldest first.
pub(crate) struct Copier {
    from: Store,
    to: Store,
}

impl Copier {
    /// The source is never created or migrated. The destination is, if need be.
    pub(crate) async fn open(from: &str, to: &str) -> Result<Self, StartError> {
        let open = async |url, opening, name| match Database::open(url, opening).await {
            Ok(database) => Ok(Store {
                database,
                clock: None,
                failing: Default::default(),
            }),
            Err(cause) => Err(format!("can't use {name}: {cause}")),
        };
        Ok(Self {
            from: open(from, Opening::AsItIs, "FROM_URL").await?,
            to: open(to, Opening::Migrate, "TO_URL").await?,
        })
    }

    /// The number of sessions in the source.
    pub(crate) async fn count(&self) -> Result<u64, StartError> {
        Ok(self.from.totals().await?.sessions)
    }

    /// Copies each session in a transaction of its own, and tells `report` of it.
    pub(crate) async fn run(self, mut report: impl FnMut(Copied)) -> Result<(), StartError> {
        let mut after = Some(Uuid::nil());
        while after.is_some() {
            let page;
            (page, after) = self.from.page(Order::OldestFirst, after, 500).await?;
            for snapshot in page {
                report(match async { self.copy(snapshot?.row.uid).await }.await {
                    Err(cause) if cause.code == Code::StoreUnavailable => return Err(cause.into()),
                    outcome => outcome.unwrap_or_else(|cause| Copied::Skipped(cause.detail)),
                });
            }
        }
        tokio::join!(self.from.close(), self.to.close());
        Ok(())
    }

    async fn copy(&self, uid: Uuid) -> Result<Copied> {
        for _ in 0..MOST_ATTEMPTS {
            let Some((Snapshot { row, now }, board)) = self.from.load(uid).await? else {
                return Ok(Copied::Gone);
            };
            let added = self.from.kept_boards(&row, None).await?;
            if !added.is_empty() {
                // The search for its period starts again from the latest kept board.
                let history = Some(HistoryEdit {
                    stay: 0..=row.revision,
                    added,
                    grows: true,
                });
                let (expires_at, board, search) = (Some(row.expires_at), Some(board), Some(None));
                return self
                    .store(&Record {
                        row,
                        visit_at: now,
                        expires_at,
                        board,
                        search,
                        history,
                    })
                    .await;
            }
        }
        Err(Code::Busy.error(format!(
            "session {uid} changes too fast to be read, or has lost its history"
        )))
    }

    async fn store(&self, record: &Record) -> Result<Copied> {
        // An earlier copy makes way, unless it has since been changed where it is.
        let sql = "DELETE FROM sessions WHERE uid = {uid} AND revision = copied_revision AND revision <= {revision}";
        let (row, revision) = (&record.row, record.row.revision);
        let mut statements = vec![Statement::new(
            sql,
            [("uid", row.uid.into()), ("revision", revision.into())],
        )];
        statements.extend(record.insertion(vec![("copied_revision", revision.into())], "TRUE"));
        Ok(match self.to.write(Access::Write, statements).await? {
            true => Copied::Done,
            false => Copied::Skipped(format!(
                "the destination has a different session called {}, which was left as it is",
                row.id
            )),
        })
    }
}
