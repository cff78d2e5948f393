//! Ways to turn cells, which a rule may or may not notice.

use crate::bits::ones;

/// A linear map of the grid onto itself, as the rows of its matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry([[i64; 2]; 2]);

impl Symmetry {
    /// Swaps left and right.
    pub(crate) const MIRROR: Self = Self([[-1, 0], [0, 1]]);
    /// Swaps rows and columns.
    pub(crate) const TRANSPOSE: Self = Self([[0, 1], [1, 0]]);

    /// The rotations and mirrorings of a square.
    pub(crate) fn square() -> Vec<Self> {
        Self([[0, -1], [1, 0]]).turns(4)
    }

    /// Those of a hexagon, on the slanted grid.
    pub(crate) fn hexagonal() -> Vec<Self> {
        Self([[1, -1], [1, 0]]).turns(6)
    }

    /// Each number of these rotations, with and without transposing.
    fn turns(self, count: usize) -> Vec<Self> {
        let once_more = |&Self([xs, ys]): &Self| {
            Some(Self(
                self.0.map(|[a, b]| [0, 1].map(|i| a * xs[i] + b * ys[i])),
            ))
        };
        let rotations = std::iter::successors(Some(self), once_more).take(count);
        rotations
            .flat_map(|Self([xs, ys])| [Self([xs, ys]), Self([ys, xs])])
            .collect()
    }

    pub(crate) fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let [x, y] = self.0.map(|[a, b]| a * x + b * y);
        (x, y)
    }

    /// A block turned about its centre, without the cells that leave it.
    pub(crate) fn apply_to_block(self, block: u16) -> u16 {
        let cells =
            ones(block.into()).map(|bit| self.apply(1 - bit as i64 % 3, 1 - bit as i64 / 3));
        cells
            .filter(|(x, y)| x.abs().max(y.abs()) <= 1)
            .map(|(x, y)| 1 << (3 * (1 - y) + 1 - x))
            .sum()
    }
}
