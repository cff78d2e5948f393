//! The kept boards of a session. They are written only in the transaction of a change.

use std::ops::RangeInclusive;

use life_engine::Rule;
use uuid::Uuid;

use super::statement::{Columns, Statement};
use super::{Row, Store, StoredBoard};
use crate::error::{Code, Result};

/// A board as a change left it.
pub(crate) struct KeptBoard {
    /// That of the change, or 0 for a checkpoint of release 1.
    pub(crate) revision: u64,
    pub(crate) generation: u64,
    pub(crate) rule: Rule,
    pub(crate) board: StoredBoard,
}

/// What a change does to the kept boards.
pub(crate) struct HistoryEdit {
    /// Those of other revisions are dropped.
    pub(crate) stay: RangeInclusive<u64>,
    pub(crate) added: Vec<KeptBoard>,
    /// Whether there are then more than before.
    pub(crate) grows: bool,
}

impl KeptBoard {
    /// What the checksum of a kept board covers besides its cells.
    pub(crate) fn description(rule: Rule, generation: u64) -> String {
        format!("{rule} {generation}")
    }

    fn decode(columns: &Columns) -> Result<Self> {
        let rule = columns
            .get::<&str>("rule")?
            .parse()
            .map_err(|_| Code::Internal.error("the rule of a kept board is damaged"))?;
        let (revision, generation) = position(columns)?;
        Ok(Self {
            revision,
            generation,
            rule,
            board: StoredBoard(columns.get("board")?),
        })
    }
}

fn position(columns: &Columns) -> Result<(u64, u64)> {
    Ok((
        columns.get::<i64>("revision")? as u64,
        columns.get::<i64>("generation")? as u64,
    ))
}

impl HistoryEdit {
    pub(super) fn statements(&self, uid: Uuid) -> impl Iterator<Item = Statement<'_>> {
        let sql =
            "DELETE FROM history WHERE uid = {uid} AND revision NOT BETWEEN {first} AND {last}";
        let values = [
            ("uid", uid.into()),
            ("first", (*self.stay.start()).into()),
            ("last", (*self.stay.end()).into()),
        ];
        let insertions = self.added.iter().map(move |kept| {
            let sql = "INSERT INTO history (uid, revision, generation, rule, board) VALUES ({uid}, {revision}, {generation}, {rule}, {board})";
            let values = [("revision", kept.revision.into()), ("generation", kept.generation.into()), ("rule", kept.rule.to_string().into())];
            Statement::new(sql, values).bind("uid", uid.into()).bind("board", kept.board.0[..].into())
        });
        [Statement::new(sql, values)].into_iter().chain(insertions)
    }
}

impl Store {
    /// The rows of the history of `row`, oldest first; none if the session has since changed.
    async fn history(&self, row: &Row, columns: &str, only: Option<u64>) -> Result<Vec<Columns>> {
        let sql = format!(
            "SELECT {columns} FROM history WHERE uid = {{uid}} AND revision = COALESCE({{only}}, \
             revision) AND EXISTS (SELECT 1 FROM sessions WHERE uid = {{uid}} AND revision = \
             {{revision}}) ORDER BY revision"
        );
        self.select(
            sql,
            vec![
                ("uid", row.uid.into()),
                ("revision", row.revision.into()),
                ("only", only.into()),
            ],
        )
        .await
    }

    /// The revision and the generation of each kept board.
    pub(crate) async fn kept_versions(&self, row: &Row) -> Result<Vec<(u64, u64)>> {
        self.history(row, "revision, generation", None)
            .await?
            .iter()
            .map(position)
            .collect()
    }

    /// The kept board of that revision, or all of them.
    pub(crate) async fn kept_boards(
        &self,
        row: &Row,
        revision: Option<u64>,
    ) -> Result<Vec<KeptBoard>> {
        self.history(row, "revision, generation, rule, board", revision)
            .await?
            .iter()
            .map(KeptBoard::decode)
            .collect()
    }
}
