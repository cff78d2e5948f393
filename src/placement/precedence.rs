//! Deciding a world's size, rule and topology. It is a pure function, and this is the only place
//! that decides them.
//!
//! For each, a field of the request wins over the suffix of its rule, that over what the source
//! declares, and that over the default.

use life_engine::{AnyRule, Edges, Enclosure, Topology};

use super::size::Size;
use super::wanted_rule::WantedRule;
use crate::error::{Code, Result};

/// A pattern with no size gets a session of twice its own, rounded up to a multiple of this.
const ROOM_STEP: u64 = 64;

/// What a request chooses for its world, besides a size.
#[derive(Clone, Default)]
pub(crate) struct Choices {
    pub(crate) topology: Option<Topology>,
    /// It must have been looked up before the world is resolved.
    pub(crate) rule: Option<WantedRule>,
    pub(crate) suffix: Suffix,
    /// Those of a world that is being copied.
    pub(crate) copied_edges: Option<Edges>,
    pub(crate) copies_plane: bool,
}

/// What follows the colon in a request's rule.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Suffix {
    #[default]
    Absent,
    /// `:T0,0`, which only cancels the grid that a file declares.
    Plane,
    Grid(Enclosure),
}

/// What a source says about its own world.
#[derive(Clone, Default)]
pub(super) struct Declared {
    pub(super) rule: Option<AnyRule>,
    /// The finite world of a pattern file's rule.
    pub(super) enclosure: Option<Enclosure>,
    /// The size of a grid.
    pub(super) size: Option<Size>,
    /// The size of what a pattern file draws.
    pub(super) drawn: Option<Size>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// A world for one answer: bounded if it has a size, and else the plane.
    Answer,
    /// A world to keep: a torus by default, and empty if it has no source.
    Session { max_cells: u64 },
}

#[derive(Debug, PartialEq)]
pub(super) struct Resolved {
    pub(super) rule: AnyRule,
    /// None for the plane.
    pub(super) enclosure: Option<Enclosure>,
    /// Whether the size is the one that the file declares, so that its position holds.
    pub(super) is_files_own: bool,
    /// Whether nothing gave a size, so that it was chosen to leave room round the pattern.
    pub(super) has_default_size: bool,
}

impl Suffix {
    pub(crate) fn grid(self) -> Option<Enclosure> {
        match self {
            Self::Grid(enclosure) => Some(enclosure),
            Self::Absent | Self::Plane => None,
        }
    }
}

impl Choices {
    /// The request's rule, unless it has yet to be looked up.
    pub(super) fn known_rule(&self) -> Option<AnyRule> {
        self.rule.as_ref()?.if_known().cloned()
    }

    /// Whether the request replaces the grid that a file declares, which then need not be one that
    /// can be run.
    pub(super) fn replace_files_grid(&self) -> bool {
        self.suffix != Suffix::Absent || self.topology.is_some()
    }

    /// The size that the request gives: in its `fields`, or else in its suffix.
    pub(crate) fn size(&self, fields: Option<Size>) -> Option<Size> {
        fields.or(self.suffix.grid().map(Size::from))
    }

    /// Refuses what is wrong whatever the source declares, before any work goes into reading it.
    pub(super) fn check(&self, fields: Option<Size>, purpose: Purpose) -> Result<()> {
        match self.size(fields) {
            Some(size) if self.topology != Some(Topology::Plane) => purpose.admit(size),
            _ => Ok(()),
        }
    }

    pub(super) fn resolve(
        &self,
        fields: Option<Size>,
        declared: Declared,
        purpose: Purpose,
    ) -> Result<Resolved> {
        let rule = self.known_rule().or(declared.rule).unwrap_or_default();
        let in_file = declared.enclosure.filter(|_| self.suffix != Suffix::Plane);
        let is_files_own = self.size(fields).is_none() && in_file.is_some();

        let room = match purpose {
            Purpose::Session { max_cells } => declared
                .drawn
                .map(|drawn| self.room_round(drawn, max_cells)),
            Purpose::Answer => None,
        };
        let given = self
            .size(fields)
            .or(declared.size)
            .or(in_file.map(Size::from));
        let size = given.or(room);

        let default = match (purpose, size) {
            _ if self.copies_plane && given.is_none() => Topology::Plane,
            (Purpose::Session { .. }, _) => Topology::Torus,
            (Purpose::Answer, Some(_)) => Topology::Bounded,
            (Purpose::Answer, None) => Topology::Plane,
        };
        let Some(edges) = self.edges(in_file, default) else {
            return Ok(Resolved {
                rule,
                enclosure: None,
                is_files_own,
                has_default_size: false,
            });
        };
        let Some(size) = size else {
            let topology = edges.topology();
            return Err(Code::InvalidRequest.error(format!(
                "a `{topology}` world needs a size; give `width` and `height`"
            )));
        };

        purpose.admit(size)?;
        Ok(Resolved {
            rule,
            enclosure: Some(Enclosure::new(edges, size.width, size.height)?),
            is_files_own,
            has_default_size: given.is_none(),
        })
    }

    /// The edges of a world for one answer, if it has a size and its source declares nothing. None
    /// for the plane.
    pub(crate) fn edges_of_grid(&self) -> Option<Edges> {
        self.edges(None, Topology::Bounded)
    }

    /// A shift or a twist that was declared holds for as long as the topology is the same.
    fn edges(&self, in_file: Option<Enclosure>, default: Topology) -> Option<Edges> {
        let enclosure = self.suffix.grid().or(in_file);
        let declared = enclosure.map(|grid| grid.edges).or(self.copied_edges);
        let topology = self
            .topology
            .or(declared.map(Edges::topology))
            .unwrap_or(default);
        declared
            .filter(|edges| edges.topology() == topology)
            .or(topology.edges())
    }

    fn room_round(&self, drawn: Size, max_cells: u64) -> Size {
        let roomy = |drawn: u64| (2 * drawn).max(1).next_multiple_of(ROOM_STEP);
        if self.topology == Some(Topology::Sphere) {
            let longer = drawn.width.max(drawn.height);
            let side = roomy(longer).min(max_cells.isqrt()).max(longer);
            return Size {
                width: side,
                height: side,
            };
        }
        let room = Size {
            width: roomy(drawn.width),
            height: roomy(drawn.height),
        };
        narrowed(room, drawn, max_cells)
    }
}

impl Purpose {
    fn admit(self, size: Size) -> Result<()> {
        let Self::Session { max_cells } = self else {
            return Ok(());
        };
        if size.cells() == 0 {
            return Err(Code::InvalidBoard
                .error("a session needs at least one cell; give `width` and `height`"));
        }
        if size.cells() > max_cells {
            let one_cell = Size {
                width: 1,
                height: 1,
            };
            let fitting = narrowed(size, one_cell, max_cells);
            return Err(Code::LimitExceeded.error(format!(
                "a session of {size} has more than the limit of {max_cells} cells \
                 (--max-session-cells); {fitting} would do"
            )));
        }
        Ok(())
    }
}

/// `room`, cut down in proportion until it has at most `max_cells`, but to no less than `drawn`.
fn narrowed(room: Size, drawn: Size, max_cells: u64) -> Size {
    if room.cells() <= max_cells {
        return room;
    }
    if drawn.cells() > max_cells {
        return drawn;
    }
    let scale = (max_cells as f64 / room.width as f64 / room.height as f64).sqrt();
    let widest = max_cells / drawn.height.max(1);
    let width = ((room.width as f64 * scale).round() as u64)
        .min(widest)
        .max(drawn.width)
        .max(1);
    Size {
        width,
        height: room.height.min(max_cells / width),
    }
}
