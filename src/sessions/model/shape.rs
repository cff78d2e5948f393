//! The size and the edges of a session's world. They never change.

use life_engine::{Algorithm, Cost, Edges, Enclosure, Rect, Rule, World};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) width: u64,
    pub(crate) height: u64,
    pub(crate) edges: Edges,
}

impl Shape {
    /// None for the plane.
    pub(crate) fn of(world: &World) -> Option<Self> {
        world.enclosure().map(Self::from)
    }

    pub(crate) fn cells(self) -> u64 {
        self.width * self.height
    }

    pub(crate) fn bounds(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Golly's suffix, if the edges have a shift or a twist that their topology does not tell.
    pub(crate) fn suffix(self) -> Option<String> {
        Enclosure::new(self.edges, self.width, self.height)
            .ok()?
            .detail()
    }

    pub(crate) fn cost(self, rule: Rule) -> Cost {
        Cost::new(self.width, self.height, self.edges, rule, Algorithm::Auto)
    }
}

impl From<Enclosure> for Shape {
    fn from(
        Enclosure {
            width,
            height,
            edges,
            ..
        }: Enclosure,
    ) -> Self {
        Self {
            width,
            height,
            edges,
        }
    }
}
