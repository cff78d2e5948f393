//! The ways to turn cells that a rule does not notice.

/// A linear map of the grid onto itself, as the rows of its matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry([[i64; 2]; 2]);

impl Symmetry {
    /// The rotations and mirrorings of a square.
    pub(super) fn square() -> impl Iterator<Item = Self> {
        let signs = [(1, 1), (-1, 1), (1, -1), (-1, -1)].into_iter();
        signs.flat_map(|(a, b)| [Self([[a, 0], [0, b]]), Self([[0, a], [b, 0]])])
    }

    pub(crate) fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let [x, y] = self.0.map(|[a, b]| a * x + b * y);
        (x, y)
    }
}
