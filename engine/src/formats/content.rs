//! What reading a text gives: a grid, which has a size of its own, or a pattern, which has none.

use super::rule_line::Declared;
use crate::cells::{Grid, Pattern};
use crate::geometry::{Enclosure, Rect};
use crate::rule::{AnyRule, Rule};

/// A file's content, and what was doubtful about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The cells.
    pub content: Content,
    /// The rule that a comment gives a [`Content::Grid`], which has no place for it.
    pub rule_of_grid: Option<Rule>,
    /// The rule of either kind of content, whatever its family.
    pub rule: Option<AnyRule>,
    /// A sentence for each part that was skipped or could mean something else. A well-formed file
    /// has none.
    pub warnings: Vec<String>,
}

/// What a text holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Content {
    /// A grid of states, which has a size of its own.
    Grid(Grid),
    /// A pattern file.
    Pattern(Box<PatternFile>),
}

/// The cells of a pattern file, and what it says about them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PatternFile {
    /// The cells where the file puts them, or with the frame's top-left cell at the origin.
    pub pattern: Pattern,
    /// The rectangle that the file draws, which is what gets centred. It holds every live cell.
    pub frame: Rect,
    /// Whether the file gives a position.
    pub positioned: bool,
    /// The file's rule, if it is two-state. [`Reading::rule`] has any.
    pub rule: Option<Rule>,
    /// The finite world that the file's rule declares. Golly puts the origin in its middle.
    pub enclosure: Option<Enclosure>,
}

impl Content {
    /// A file that gives each cell's coordinates.
    pub(super) fn placed(pattern: Pattern, declared: &Declared<'_>) -> Self {
        Self::placed_in(pattern.bounds(), pattern, declared)
    }

    /// A file that draws `frame`, and says where it is.
    pub(super) fn placed_in(frame: Rect, pattern: Pattern, declared: &Declared<'_>) -> Self {
        Self::Pattern(Box::new(PatternFile {
            positioned: true,
            ..PatternFile::new(frame, pattern, declared)
        }))
    }

    /// A file that draws `frame`, and does not say where it is.
    pub(super) fn unplaced(frame: Rect, pattern: Pattern, declared: &Declared<'_>) -> Self {
        Self::Pattern(Box::new(PatternFile::new(frame, pattern, declared)))
    }
}

/// A file that gives each cell's coordinates, and no rule.
impl From<Pattern> for PatternFile {
    fn from(pattern: Pattern) -> Self {
        Self {
            frame: pattern.bounds(),
            pattern,
            positioned: true,
            rule: None,
            enclosure: None,
        }
    }
}

impl PatternFile {
    fn new(frame: Rect, pattern: Pattern, declared: &Declared<'_>) -> Self {
        Self {
            pattern,
            frame,
            positioned: false,
            rule: declared.rule.as_ref().and_then(AnyRule::two_state),
            enclosure: declared.enclosure,
        }
    }
}
