//! The eight ways to mirror and rotate cells.

use crate::budget::Budget;
use crate::enclosure::Enclosure;
use crate::error::{Error, Result};
use crate::formats::PatternFile;
use crate::geometry::Rect;
use crate::grid::Grid;
use crate::pattern::check_reach;
use crate::topology::{Edges, Seam};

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
    fn apply_to(self, frame: Rect, cells: Rect) -> Rect {
        let (a, b) = (
            self.apply(frame, cells.x, cells.y),
            self.apply(frame, cells.right() - 1, cells.bottom() - 1),
        );
        let (width, height) = self.size(cells.width, cells.height);
        Rect::new(a.0.min(b.0), a.1.min(b.1), width, height)
    }

    /// A shift or a twist turns too. A sphere's seams, and the side that a Klein bottle is shifted
    /// to, can't.
    fn edges(self, edges: Edges) -> Edges {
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

    /// The turned grid.
    pub fn grid(self, grid: &Grid, budget: &dyn Budget) -> Result<Grid> {
        budget.reserve(grid.memory())?;
        let (width, height) = self.size(grid.width(), grid.height());
        let mut turned = Grid::new(width, height);
        grid.view().for_each_cell(budget, |x, y| {
            let (x, y) = self.apply(grid.bounds(), x, y);
            turned.set(x as usize, y as usize, true);
            Ok::<_, Error>(())
        })?;
        Ok(turned)
    }

    /// The turned file: about its frame, or as a whole with the finite world that it declares.
    pub fn file(self, file: &PatternFile, budget: &dyn Budget) -> Result<PatternFile> {
        let mut enclosure = file.enclosure;
        let (mut about, mut shift) = (file.frame, (0, 0));
        if let Some(world) = &mut enclosure {
            let (before, after) = (
                (world.width, world.height),
                self.size(world.width, world.height),
            );
            *world = Enclosure::new(self.edges(world.edges), after.0, after.1)?;
            // The origin is in the middle of the world, before and after.
            let half = |side: u64| (side / 2).min(1 << 58) as i64;
            if file.positioned && check_reach(half(before.0) + 1, half(before.1) + 1).is_ok() {
                about = Rect::new(-half(before.0), -half(before.1), before.0, before.1);
                shift = (
                    half(before.0) - half(after.0),
                    half(before.1) - half(after.1),
                );
            }
        }
        let source = &file.pattern;
        let place = |side: u64, x: usize, y: usize| {
            let (x, y) = self.apply(Rect::new(0, 0, side, side), x as i64, y as i64);
            (x as usize, y as usize)
        };
        let mut pattern = source.turned(&place, budget)?;
        let (square, half) = (
            self.apply_to(about, source.square()),
            1 << (source.level - 1),
        );
        pattern.translate(square.x + half + shift.0, square.y + half + shift.1)?;
        let frame = self.apply_to(about, file.frame);
        Ok(PatternFile {
            pattern,
            frame: Rect {
                x: frame.x + shift.0,
                y: frame.y + shift.1,
                ..frame
            },
            enclosure,
            ..*file
        })
    }
}
