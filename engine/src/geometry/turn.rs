//! The eight ways to mirror and rotate cells.

use super::{Edges, Rect, Seam};

/// A mirroring, a rotation, or both.
///
/// ```
/// use life_engine::{Rect, Turn};
///
/// let turn = Turn::NONE.flipped_x().clockwise();
/// assert_eq!(turn.apply(Rect::new(0, 0, 3, 2), 0, 0), (1, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    // In this order.
    transposed: bool,
    flip_x: bool,
    flip_y: bool,
}

impl Turn {
    /// The turn that leaves cells as they are.
    pub const NONE: Self = Self {
        transposed: false,
        flip_x: false,
        flip_y: false,
    };

    /// This turn, and then left and right swapped.
    #[must_use]
    pub const fn flipped_x(self) -> Self {
        Self {
            flip_x: !self.flip_x,
            ..self
        }
    }

    /// This turn, and then top and bottom swapped.
    #[must_use]
    pub const fn flipped_y(self) -> Self {
        Self {
            flip_y: !self.flip_y,
            ..self
        }
    }

    /// This turn, and then a quarter of a circle clockwise.
    #[must_use]
    pub const fn clockwise(self) -> Self {
        Self {
            transposed: !self.transposed,
            flip_x: !self.flip_y,
            flip_y: self.flip_x,
        }
    }

    /// What becomes of a width and a height.
    pub fn size<T>(self, width: T, height: T) -> (T, T) {
        if self.transposed {
            (height, width)
        } else {
            (width, height)
        }
    }

    /// Where (x, y) goes when `frame` is turned and its top-left corner is put back where it was.
    #[inline]
    pub fn apply(self, frame: Rect, x: i64, y: i64) -> (i64, i64) {
        let ((x, y), (width, height)) = (
            self.size(x - frame.x, y - frame.y),
            self.size(frame.width, frame.height),
        );
        let along =
            |flipped: bool, at: i64, len: u64| if flipped { len as i64 - 1 - at } else { at };
        (
            frame.x + along(self.flip_x, x, width),
            frame.y + along(self.flip_y, y, height),
        )
    }

    /// Where a rectangle of cells goes.
    pub(crate) fn apply_to(self, frame: Rect, cells: Rect) -> Rect {
        let (a, b) = (
            self.apply(frame, cells.x, cells.y),
            self.apply(frame, cells.right() - 1, cells.bottom() - 1),
        );
        let (width, height) = self.size(cells.width, cells.height);
        Rect::new(a.0.min(b.0), a.1.min(b.1), width, height)
    }

    /// A shift or a twist turns too. A sphere's seams, and the side that a Klein bottle is shifted
    /// to, can't.
    pub(crate) fn edges(self, edges: Edges) -> Edges {
        let turned = |seam: Seam| {
            let (horizontal, vertical) = self.size(Seam::Horizontal, Seam::Vertical);
            seam.order(horizontal, vertical).0
        };
        match edges {
            Edges::ShiftedTorus { seam, shift } => {
                let shift = if self.flip_x == self.flip_y {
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
