//! The entries of a session's history. They are written only in the transaction of a change, and
//! read only at the revision that the reader has seen.

use life_engine::AnyRule;
use uuid::Uuid;

use super::Store;
use super::board::StoredBoard;
use super::edit::StoredEdit;
use super::statement::{Columns, Statement};
use crate::error::{Code, Result};
use crate::sessions::model::{Entry, EntryKind, Session, Version};

/// What a change left.
pub(crate) struct Kept {
    pub(crate) version: Version,
    pub(crate) rule: AnyRule,
    pub(crate) cells: KeptCells,
}

pub(crate) enum KeptCells {
    Board(StoredBoard),
    Edit(StoredEdit),
}

impl Kept {
    pub(crate) fn entry(&self) -> Entry {
        let kind = match self.cells {
            KeptCells::Board(_) => EntryKind::Board,
            KeptCells::Edit(_) => EntryKind::Edit,
        };
        Entry {
            version: self.version,
            kind,
            bytes: self.as_bytes().len() as u64,
        }
    }

    fn as_bytes(&self) -> &[u8] {
        match &self.cells {
            KeptCells::Board(board) => board.as_bytes(),
            KeptCells::Edit(edit) => &edit.0,
        }
    }

    pub(super) fn insertion(&self, uid: Uuid) -> Statement<'_> {
        let sql = "INSERT INTO history (uid, revision, generation, rule, is_edit, board) \
                   VALUES ({uid}, {revision}, {generation}, {rule}, {is_edit}, {board})";
        Statement::new(sql)
            .bind("uid", uid)
            .bind("revision", self.version.revision)
            .bind("generation", self.version.generation)
            .bind("rule", self.rule.stable_spelling())
            .bind("is_edit", self.entry().kind == EntryKind::Edit)
            .bind("board", self.as_bytes())
    }
}

/// What a change takes out of the history.
#[derive(Clone, Copy)]
pub(crate) enum Dropped {
    /// The entries before that revision.
    Before(u64),
    /// The entries after its revision, and the waypoints from its generation on.
    After(Version),
}

impl Dropped {
    pub(super) fn deletions(self, uid: Uuid) -> Vec<Statement<'static>> {
        let delete = |table: &str, condition: &str, bound: u64| {
            let sql = format!("DELETE FROM {table} WHERE uid = {{uid}} AND {condition} {{bound}}");
            Statement::new(sql).bind("uid", uid).bind("bound", bound)
        };
        match self {
            Self::Before(revision) => vec![delete("history", "revision <", revision)],
            Self::After(end) => vec![
                delete("history", "revision >", end.revision),
                delete("waypoints", "generation >=", end.generation),
            ],
        }
    }
}

/// The condition that a row is of the session, and that this has not changed since it was read.
pub(super) const OF_SESSION: &str =
    "uid = {uid} AND EXISTS (SELECT 1 FROM sessions WHERE uid = {uid} AND revision = {revision})";

/// What [`kept_of`] needs.
const KEPT: &str = "revision, generation, is_edit, rule, board";

/// Each of these gives the oldest first, or nothing if the session has changed since it was read.
impl Store {
    pub(crate) async fn entries(&self, session: &Session) -> Result<Vec<Entry>> {
        let sql = format!(
            "SELECT revision, generation, is_edit, CAST(length(board) AS BIGINT) AS bytes \
             FROM history WHERE {OF_SESSION} ORDER BY revision"
        );
        let rows = self.select(about(session, sql)).await?;
        rows.iter().map(entry_of).collect()
    }

    /// The last board that is at most at the revision and the generation of `end`, and the edits
    /// from there to `end`.
    pub(crate) async fn way_to(&self, session: &Session, end: Version) -> Result<Vec<Kept>> {
        let is_in_time = "revision <= {last} AND generation <= {generation}";
        let sql = format!(
            "SELECT {KEPT} FROM history WHERE {OF_SESSION} AND {is_in_time} AND revision >= ( \
             SELECT revision FROM history WHERE uid = {{uid}} AND {is_in_time} AND NOT is_edit \
             ORDER BY revision DESC LIMIT 1) ORDER BY revision"
        );
        let statement = about(session, sql)
            .bind("last", end.revision)
            .bind("generation", end.generation);
        let rows = self.select(statement).await?;
        rows.iter().map(kept_of).collect()
    }

    pub(super) async fn all_kept(&self, session: &Session) -> Result<Vec<Kept>> {
        let sql = format!("SELECT {KEPT} FROM history WHERE {OF_SESSION} ORDER BY revision");
        let rows = self.select(about(session, sql)).await?;
        rows.iter().map(kept_of).collect()
    }
}

/// A statement with the values of [`OF_SESSION`].
pub(super) fn about(session: &Session, sql: String) -> Statement<'static> {
    Statement::new(sql)
        .bind("uid", session.uid)
        .bind("revision", session.revision)
}

fn entry_of(columns: &Columns) -> Result<Entry> {
    Ok(Entry {
        version: version_of(columns)?,
        kind: kind_of(columns)?,
        bytes: columns.get::<i64>("bytes")? as u64,
    })
}

fn kept_of(columns: &Columns) -> Result<Kept> {
    let Ok(rule) = AnyRule::from_stable_spelling(columns.get("rule")?) else {
        return Err(Code::Internal.error("the rule of a kept board is damaged"));
    };
    let bytes: Vec<u8> = columns.get("board")?;
    let cells = match kind_of(columns)? {
        EntryKind::Board => KeptCells::Board(bytes.into()),
        EntryKind::Edit => KeptCells::Edit(StoredEdit(bytes)),
    };
    Ok(Kept {
        version: version_of(columns)?,
        rule,
        cells,
    })
}

fn kind_of(columns: &Columns) -> Result<EntryKind> {
    if columns.get("is_edit")? {
        return Ok(EntryKind::Edit);
    }
    Ok(EntryKind::Board)
}

fn version_of(columns: &Columns) -> Result<Version> {
    Ok(Version {
        revision: columns.get::<i64>("revision")? as u64,
        generation: columns.get::<i64>("generation")? as u64,
    })
}
