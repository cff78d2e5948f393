//! The eight ways to mirror and rotate cells: a [`Symmetry`] of the square, applied within a frame.

use super::{Edges, Rect, Seam, Symmetry};

/// A mirroring, a rotation, or both.
///
/// ```
/// use life_engine::{Rect, Turn};
///
/// let turn = Turn::NONE.flipped_x().clockwise();
/// assert_eq!(turn.apply(Rect::new(0, 0, 3, 2), 0, 0), (1, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn(Symmetry);

impl Default for Turn {
    fn default() -> Self {
        Self::NONE
    }
}

impl Turn {
    /// The turn that leaves cells as they are.
    pub const NONE: Self = Self(Symmetry::IDENTITY);

    /// This turn, and then left and right swapped.
    #[must_use]
    pub const fn flipped_x(self) -> Self {
        Self(self.0.then(Symmetry::MIRROR))
    }

    /// This turn, and then top and bottom swapped.
    #[must_use]
    pub const fn flipped_y(self) -> Self {
        Self(self.0.then(Symmetry::UPSIDE_DOWN))
    }

    /// This turn, and then a quarter of a circle clockwise.
    #[must_use]
    pub const fn clockwise(self) -> Self {
        Self(self.0.then(Symmetry::QUARTER_TURN))
    }

    /// Whether rows become columns.
    fn transposes(self) -> bool {
        let (x, _) = self.0.apply(1, 0);
        x == 0
    }

    /// Whether the new x, and the new y, run backwards.
    fn reverses(self) -> (bool, bool) {
        let (x, y) = self.0.apply(1, 1);
        (x < 0, y < 0)
    }

    /// What becomes of a width and a height.
    pub fn size<T>(self, width: T, height: T) -> (T, T) {
        if self.transposes() {
            (height, width)
        } else {
            (width, height)
        }
    }

    /// Where (x, y) goes when `frame` is turned and its top-left corner is put back where it was.
    #[inline]
    pub fn apply(self, frame: Rect, x: i64, y: i64) -> (i64, i64) {
        let (x, y) = self.0.apply(x - frame.x, y - frame.y);
        let (width, height) = self.size(frame.width, frame.height);
        let (reverses_x, reverses_y) = self.reverses();

        // An axis that runs backwards starts at the far side.
        let left = if reverses_x { width as i64 - 1 } else { 0 };
        let top = if reverses_y { height as i64 - 1 } else { 0 };
        (frame.x + (left + x), frame.y + (top + y))
    }

    /// Where a rectangle of cells goes.
    pub(crate) fn apply_to(self, frame: Rect, cells: Rect) -> Rect {
        let (first_x, first_y) = self.apply(frame, cells.x, cells.y);
        let (last_x, last_y) = self.apply(frame, cells.right() - 1, cells.bottom() - 1);
        let (width, height) = self.size(cells.width, cells.height);
        Rect::new(first_x.min(last_x), first_y.min(last_y), width, height)
    }

    /// A shift or a twist turns too. A sphere's seams, and the side that a Klein bottle is shifted
    /// to, can't.
    pub(crate) fn edges(self, edges: Edges) -> Edges {
        let turned = |seam: Seam| match (seam, self.transposes()) {
            (Seam::Horizontal, false) | (Seam::Vertical, true) => Seam::Horizontal,
            (Seam::Vertical, false) | (Seam::Horizontal, true) => Seam::Vertical,
        };
        match edges {
            Edges::ShiftedTorus { seam, shift } => {
                let (reverses_x, reverses_y) = self.reverses();
                let shift = if reverses_x == reverses_y {
                    shift
                } else {
                    shift.saturating_neg()
                };
                Edges::ShiftedTorus {
                    seam: turned(seam),
                    shift,
                }
            }
            Edges::Klein { twisted, shifted } => Edges::Klein {
                twisted: turned(twisted),
                shifted,
            },
            Edges::Bounded | Edges::Torus | Edges::Cross | Edges::Sphere => edges,
        }
    }
}
