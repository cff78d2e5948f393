//! The kept boards of a session. They are written only in the transaction of a change, and read
//! only at the revision that the reader has seen.

use std::ops::RangeInclusive;

use life_engine::Rule;
use uuid::Uuid;

use super::Store;
use super::board::StoredBoard;
use super::statement::{Columns, Statement};
use crate::error::{Code, Result};
use crate::sessions::model::{Session, Version};

/// A board as a change left it.
pub(crate) struct KeptBoard {
    pub(crate) version: Version,
    pub(crate) rule: Rule,
    pub(crate) board: StoredBoard,
}

/// What a change does to the kept boards.
pub(crate) struct HistoryEdit<'a> {
    /// Those of other revisions are dropped.
    pub(crate) stay: RangeInclusive<u64>,
    pub(crate) added: &'a [KeptBoard],
    /// Whether there are then more than before.
    pub(crate) grows: bool,
}

impl<'a> HistoryEdit<'a> {
    pub(super) fn statements(&self, uid: Uuid) -> Vec<Statement<'a>> {
        let sql =
            "DELETE FROM history WHERE uid = {uid} AND revision NOT BETWEEN {first} AND {last}";
        let deletion = Statement::new(sql)
            .bind("uid", uid)
            .bind("first", *self.stay.start())
            .bind("last", *self.stay.end());

        let sql = "INSERT INTO history (uid, revision, generation, rule, board) \
                   VALUES ({uid}, {revision}, {generation}, {rule}, {board})";
        let insertions = self.added.iter().map(|kept| {
            Statement::new(sql)
                .bind("uid", uid)
                .bind("revision", kept.version.revision)
                .bind("generation", kept.version.generation)
                .bind("rule", kept.rule.to_string())
                .bind("board", kept.board.as_bytes())
        });
        [deletion].into_iter().chain(insertions).collect()
    }
}

/// Each of these finds nothing if the session has changed since it was read.
impl Store {
    /// Oldest first.
    pub(crate) async fn kept_versions(&self, session: &Session) -> Result<Vec<Version>> {
        let rows = self.history(session, "revision, generation", None).await?;
        rows.iter().map(version_of).collect()
    }

    pub(crate) async fn kept_board(
        &self,
        session: &Session,
        revision: u64,
    ) -> Result<Option<KeptBoard>> {
        let rows = self.history(session, KEPT_BOARD, Some(revision)).await?;
        rows.first().map(kept_board_of).transpose()
    }

    pub(super) async fn all_kept_boards(&self, session: &Session) -> Result<Vec<KeptBoard>> {
        let rows = self.history(session, KEPT_BOARD, None).await?;
        rows.iter().map(kept_board_of).collect()
    }

    async fn history(
        &self,
        session: &Session,
        columns: &str,
        only_revision: Option<u64>,
    ) -> Result<Vec<Columns>> {
        let sql = format!(
            "SELECT {columns} FROM history \
             WHERE uid = {{uid}} AND revision = COALESCE({{only}}, revision) \
             AND EXISTS (SELECT 1 FROM sessions WHERE uid = {{uid}} AND revision = {{revision}}) \
             ORDER BY revision"
        );
        let statement = Statement::new(sql)
            .bind("uid", session.uid)
            .bind("revision", session.revision)
            .bind("only", only_revision);
        self.select(statement).await
    }
}

/// What [`kept_board_of`] needs.
const KEPT_BOARD: &str = "revision, generation, rule, board";

fn kept_board_of(columns: &Columns) -> Result<KeptBoard> {
    let Ok(rule) = columns.get::<&str>("rule")?.parse() else {
        return Err(Code::Internal.error("the rule of a kept board is damaged"));
    };
    Ok(KeptBoard {
        version: version_of(columns)?,
        rule,
        board: columns.get::<Vec<u8>>("board")?.into(),
    })
}

fn version_of(columns: &Columns) -> Result<Version> {
    Ok(Version {
        revision: columns.get::<i64>("revision")? as u64,
        generation: columns.get::<i64>("generation")? as u64,
    })
}
