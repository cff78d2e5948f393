//! Rectangles of cells. An empty one is all zero, so that it equals every other.

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Rect {
    /// The rectangle with its top-left cell at (`x`, `y`).
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The number of cells, saturating.
    pub const fn area(self) -> u64 {
        self.width.saturating_mul(self.height)
    }

    /// Whether it holds no cell.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether every cell of `other` is in this rectangle.
    pub fn contains(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == other
    }

    /// The cells in both rectangles; all zero if there are none.
    pub fn intersection(self, other: Self) -> Self {
        Self::between(
            self.x.max(other.x),
            self.y.max(other.y),
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        )
    }

    /// The smallest rectangle that holds the cells of both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self::between(
            self.x.min(other.x),
            self.y.min(other.y),
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        )
    }

    /// The smallest rectangle that holds this one, and whose edges are at multiples of `step`.
    ///
    /// # Panics
    ///
    /// If `step` is 0.
    #[must_use]
    pub fn widened(self, step: u64) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let step = step.min(1 << 62) as i64;
        let down = |at: i64| at.saturating_sub(at.rem_euclid(step));
        let up = |at: i64| down(at.saturating_add(step - 1));
        Self::between(
            down(self.x),
            down(self.y),
            up(self.right()),
            up(self.bottom()),
        )
    }

    pub(crate) fn between(left: i64, top: i64, right: i64, bottom: i64) -> Self {
        if left >= right || top >= bottom {
            return Self::default();
        }
        Self::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
    }

    /// Whether two rectangles, neither empty nor near the ends of `i64`, share a cell.
    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        let along = |a: i64, a_len: u64, b: i64, b_len: u64| {
            (a < b + b_len as i64) & (b < a + a_len as i64)
        };
        along(self.x, self.width, other.x, other.width)
            & along(self.y, self.height, other.y, other.height)
    }

    /// With a margin all round.
    pub(crate) fn grown(self, margin: u64) -> Self {
        Self::new(
            self.x - margin as i64,
            self.y - margin as i64,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    /// The first column past the rectangle.
    pub(crate) fn right(self) -> i64 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row past the rectangle.
    pub(crate) fn bottom(self) -> i64 {
        self.y.saturating_add_unsigned(self.height)
    }
}
