//! Copying sessions whole from one database to another, while the first is being served.

use uuid::Uuid;

use super::database::Database;
use super::migrate::Opening;
use super::statement::{Access, Statement};
use super::writes::insertion;
use super::{Record, SearchUpdate, Store};
use crate::error::{Code, Result, StartError};
use crate::sessions::model::{Order, Queue, Snapshot, Visit};

/// A session that is changed between two reads that follow each other is read again, up to this
/// many times.
const MOST_ATTEMPTS: usize = 200;

const PAGE_LEN: u64 = 500;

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
            Ok(database) => Ok(Store::new(database, None)),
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
        let mut after = None;
        loop {
            let page = self.from.page(Order::OldestFirst, after, PAGE_LEN).await?;
            for snapshot in page.sessions {
                let outcome = match snapshot {
                    Ok(snapshot) => self.copy(snapshot.session.uid).await,
                    Err(damage) => Err(damage),
                };
                match outcome {
                    Ok(copied) => report(copied),
                    Err(cause) if cause.code == Code::StoreUnavailable => return Err(cause.into()),
                    Err(cause) => report(Copied::Skipped(cause.detail)),
                }
            }
            after = page.next;
            if after.is_none() {
                break;
            }
        }
        tokio::join!(self.from.close(), self.to.close());
        Ok(())
    }

    async fn copy(&self, uid: Uuid) -> Result<Copied> {
        for _ in 0..MOST_ATTEMPTS {
            let Some((Snapshot { session, now }, board)) = self.from.load(uid).await? else {
                return Ok(Copied::Gone);
            };
            let waypoints = self.from.all_waypoints(&session).await?;
            let kept = self.from.all_kept(&session).await?;
            if kept.is_empty() {
                continue;
            }

            let record = Record {
                session: &session,
                next_visit: Visit {
                    queue: Queue::Long,
                    at: now,
                },
                expires_at: Some(session.lifetime.expires_at),
                board: Some(&board),
                // The search for its period starts again from the origin.
                search: SearchUpdate::New { state: None },
                dropped: &[],
                added: kept.iter().collect(),
                waypoints: waypoints.iter().collect(),
            };
            return self.store(&record).await;
        }
        Err(Code::Busy.error(format!(
            "session {uid} changes too fast to be read, or has lost its history"
        )))
    }

    async fn store(&self, record: &Record<'_>) -> Result<Copied> {
        let session = record.session;
        // An earlier copy makes way, unless it has since been changed where it is.
        let sql = "DELETE FROM sessions \
                   WHERE uid = {uid} AND revision = copied_revision AND revision <= {revision}";
        let deletion = Statement::new(sql)
            .bind("uid", session.uid)
            .bind("revision", session.revision);

        let mut statements = vec![deletion];
        let mark = ("copied_revision", session.revision.into());
        statements.extend(insertion(record, vec![mark], "TRUE"));
        if self.to.write(Access::Write, statements).await? {
            return Ok(Copied::Done);
        }
        let id = &session.id;
        Ok(Copied::Skipped(format!(
            "the destination has a different session called {id}, which was left as it is"
        )))
    }
}
