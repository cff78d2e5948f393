//! A session's past. It has an entry for each change of cells or rule, and any other generation is
//! a replay. An entry is the whole board, or for a small edit only the cells that were set.

use super::Shape;

/// A revision and a generation. They name exactly one board, and are ordered in that way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Version {
    pub(crate) revision: u64,
    pub(crate) generation: u64,
}

impl Version {
    /// Whether a change made the board that was kept at this version. If not, it is a checkpoint of
    /// release 1, which had a past of its own.
    pub(crate) fn is_change(self) -> bool {
        self.revision > 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EntryKind {
    Board,
    Edit,
}

/// An entry without its cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) version: Version,
    pub(crate) kind: EntryKind,
    pub(crate) bytes: u64,
}

/// What a session knows of its entries without reading them. The first entry is always a board.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct History {
    /// That of the first entry.
    pub(crate) oldest_generation: u64,
    /// That of the latest entry. The world has evolved undisturbed since.
    pub(crate) origin: Version,
    pub(crate) latest_board_generation: u64,
    pub(crate) edits_since_board: u64,
    pub(crate) boards: u64,
    pub(crate) bytes: u64,
    /// What counts towards the limit of all sessions' cells. An edit counts by its bits, and so
    /// does a board of the plane.
    pub(crate) cells: u64,
}

impl History {
    pub(crate) fn of(entries: &[Entry], shape: Shape) -> Self {
        let add = |history: Self, &entry| history.and(entry, shape);
        entries.iter().fold(Self::default(), add)
    }

    /// The history with one more entry at its end.
    pub(crate) fn and(mut self, entry: Entry, shape: Shape) -> Self {
        if self.boards == 0 {
            self.oldest_generation = entry.version.generation;
        }
        self.origin = entry.version;
        self.bytes += entry.bytes;
        match entry.kind {
            EntryKind::Board => {
                self.latest_board_generation = entry.version.generation;
                self.edits_since_board = 0;
                self.boards += 1;
                self.cells += shape.cells_of_board(entry.bytes);
            }
            EntryKind::Edit => {
                self.edits_since_board += 1;
                self.cells += 8 * entry.bytes;
            }
        }
        self
    }
}
