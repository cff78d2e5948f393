//! The size and the edges of a session's world, if it has any. They never change.

use life_engine::{Algorithm, AnyRule, AnyWorld, Cost, Edges, Enclosure, Topology};

use crate::placement::Size;

/// What a stored board starts with.
pub(crate) const BOARD_HEADER_LEN: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Finite(Enclosure),
    Plane,
}

impl Shape {
    pub(crate) fn of(world: &AnyWorld) -> Self {
        world.enclosure().map_or(Self::Plane, Self::Finite)
    }

    fn enclosure(self) -> Option<Enclosure> {
        match self {
            Self::Finite(enclosure) => Some(enclosure),
            Self::Plane => None,
        }
    }

    pub(crate) fn size(self) -> Option<Size> {
        self.enclosure().map(Size::from)
    }

    pub(crate) fn edges(self) -> Option<Edges> {
        self.enclosure().map(|enclosure| enclosure.edges)
    }

    pub(crate) fn topology(self) -> Topology {
        self.edges().map_or(Topology::Plane, Edges::topology)
    }

    /// The plane's is 0×0, as in Golly.
    pub(crate) fn nominal_size(self) -> Size {
        self.size().unwrap_or(Size {
            width: 0,
            height: 0,
        })
    }

    /// Golly's suffix, if the edges have a shift or a twist that their topology does not tell.
    pub(crate) fn suffix(self) -> Option<String> {
        self.enclosure()?.detail()
    }

    /// None for the plane, where it is known only by trying.
    pub(crate) fn cost(self, rule: &AnyRule) -> Option<Cost> {
        let Enclosure {
            width,
            height,
            edges,
            ..
        } = self.enclosure()?;
        Some(Cost::with_any_rule(
            width,
            height,
            edges,
            rule,
            Algorithm::Auto,
        ))
    }

    /// The bytes in which a finite board of two states is stored. More states, or a table, take more.
    pub(crate) fn least_board_len(self) -> Option<u64> {
        self.size()
            .map(|size| BOARD_HEADER_LEN as u64 + size.width.div_ceil(8) * size.height)
    }

    /// What a board that is stored in so many bytes counts towards the cells of all sessions: its
    /// cells, and the bits that it takes beyond two states.
    pub(crate) fn cells_of_board(self, bytes: u64) -> u64 {
        self.nominal_size().cells() + 8 * bytes.saturating_sub(self.least_board_len().unwrap_or(0))
    }
}
