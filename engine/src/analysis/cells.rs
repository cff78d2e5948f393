//! Live cells as a sorted list: slower to step than tiles, but easy to move, compare and take
//! apart.

use super::point::Point;
use crate::cells::{Pattern, View};
use crate::error::{Error, Result};
use crate::geometry::Rect;
use crate::runtime::Budget;

/// The most that any work of this folder holds for a live cell: several lists of it, and its
/// labels.
pub(super) const CELL_BYTES: u64 = 192;
/// Cells up to this far apart share a neighbour.
pub(super) const CLOSE: i64 = 2;

/// Distinct points in reading order.
pub(super) type Cells = Vec<Point>;

pub(super) fn from_view(view: View<'_>, budget: &dyn Budget) -> Result<Cells> {
    let mut cells = Cells::new();
    view.for_each_cell(budget, |x, y| {
        cells.push(Point::new(x, y));
        Ok::<_, Error>(())
    })?;
    Ok(cells)
}

pub(super) fn to_pattern(cells: &[Point], budget: &dyn Budget) -> Result<Pattern> {
    Pattern::from_points(cells.iter().map(|cell| (cell.x(), cell.y())), budget)
}

pub(super) fn moved(cells: &[Point], by: Point) -> Cells {
    cells.iter().map(|&cell| cell + by).collect()
}

/// The cells of parts that do not overlap.
pub(super) fn joined<'a>(parts: impl IntoIterator<Item = &'a Cells>) -> Cells {
    let mut cells: Cells = parts.into_iter().flatten().copied().collect();
    cells.sort_unstable();
    cells
}

/// How far `from` must move to be `to`, if they have one shape and it is not empty.
pub(super) fn displacement(from: &[Point], to: &[Point]) -> Option<Point> {
    if from.len() != to.len() {
        return None;
    }
    let shift = *to.first()? - *from.first()?;
    let all_move_alike = from.iter().zip(to).all(|(&from, &to)| from + shift == to);
    all_move_alike.then_some(shift)
}

pub(super) fn bounds(cells: &[Point]) -> Rect {
    let (Some(first), Some(last)) = (cells.first(), cells.last()) else {
        return Rect::default();
    };
    let mut left = i64::MAX;
    let mut right = i64::MIN;
    for cell in cells {
        left = left.min(cell.x());
        right = right.max(cell.x());
    }
    Rect::between(left, first.y(), right + 1, last.y() + 1)
}

/// Whether any cell has neighbours in both, which is the only way for one to affect the other.
pub(super) fn are_close(a: &[Point], b: &[Point]) -> bool {
    let (few, many) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let has_one_near = |cell: Point, dy: i64| {
        let left = cell + Point::new(-CLOSE, dy);
        let right = cell + Point::new(CLOSE, dy);
        let first_from_left = many.partition_point(|&other| other < left);
        many.get(first_from_left)
            .is_some_and(|&other| other <= right)
    };
    few.iter()
        .any(|&cell| (-CLOSE..=CLOSE).any(|dy| has_one_near(cell, dy)))
}
