//! Ways to turn the grid about the origin, as matrices. A rule may or may not notice one.

use crate::bits::ones;

/// A linear map of the grid onto itself. The new x and the new y are each a weighted sum of the old
/// ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symmetry {
    x: [i64; 2],
    y: [i64; 2],
}

impl Symmetry {
    pub(crate) const IDENTITY: Self = Self {
        x: [1, 0],
        y: [0, 1],
    };
    /// Swaps left and right.
    pub(crate) const MIRROR: Self = Self {
        x: [-1, 0],
        y: [0, 1],
    };
    /// Swaps top and bottom.
    pub(crate) const UPSIDE_DOWN: Self = Self {
        x: [1, 0],
        y: [0, -1],
    };
    /// Swaps rows and columns.
    pub(crate) const TRANSPOSE: Self = Self {
        x: [0, 1],
        y: [1, 0],
    };
    /// Clockwise.
    pub(crate) const QUARTER_TURN: Self = Self {
        x: [0, -1],
        y: [1, 0],
    };
    /// Clockwise, on the slanted grid of hexagonal rules.
    const SIXTH_TURN: Self = Self {
        x: [1, -1],
        y: [1, 0],
    };

    /// The rotations and mirrorings of a square.
    pub(crate) fn square() -> Vec<Self> {
        Self::QUARTER_TURN.rotations_and_mirrorings(4)
    }

    /// Those of a hexagon.
    pub(crate) fn hexagonal() -> Vec<Self> {
        Self::SIXTH_TURN.rotations_and_mirrorings(6)
    }

    /// This rotation done once, twice and so on up to `count` times, each with and without
    /// transposing.
    fn rotations_and_mirrorings(self, count: usize) -> Vec<Self> {
        std::iter::successors(Some(self), |rotation| Some(rotation.then(self)))
            .take(count)
            .flat_map(|rotation| [rotation, rotation.then(Self::TRANSPOSE)])
            .collect()
    }

    /// This, and then `next`.
    pub(crate) const fn then(self, next: Self) -> Self {
        let right = next.apply(self.x[0], self.y[0]);
        let down = next.apply(self.x[1], self.y[1]);
        Self {
            x: [right.0, down.0],
            y: [right.1, down.1],
        }
    }

    #[inline]
    pub(crate) const fn apply(self, x: i64, y: i64) -> (i64, i64) {
        (self.x[0] * x + self.x[1] * y, self.y[0] * x + self.y[1] * y)
    }

    /// A 3×3 block turned about its centre, without the cells that leave it.
    pub(crate) fn apply_to_block(self, block: u16) -> u16 {
        let place_of = |bit: usize| (1 - bit as i64 % 3, 1 - bit as i64 / 3);
        ones(block.into())
            .map(place_of)
            .map(|(x, y)| self.apply(x, y))
            .filter(|(x, y)| x.abs() <= 1 && y.abs() <= 1)
            .map(|(x, y)| 1 << (3 * (1 - y) + 1 - x))
            .sum()
    }
}
