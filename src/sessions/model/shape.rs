//! The size and the edges of a session's world, if it has any. They never change.

use life_engine::{Algorithm, Cost, Edges, Enclosure, Rule, Topology, World};

use crate::placement::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Finite(Enclosure),
    Plane,
}

impl Shape {
    pub(crate) fn of(world: &World) -> Self {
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
    pub(crate) fn cost(self, rule: Rule) -> Option<Cost> {
        let Enclosure {
            width,
            height,
            edges,
            ..
        } = self.enclosure()?;
        Some(Cost::new(width, height, edges, rule, Algorithm::Auto))
    }

    /// What a board that is stored in so many bytes counts towards the cells of all sessions.
    pub(crate) fn cells_of_board(self, bytes: u64) -> u64 {
        self.size().map_or(8 * bytes, Size::cells)
    }
}
