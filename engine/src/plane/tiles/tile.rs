//! One tile: its measures, and where its cells are.

use std::ops::BitOr;

use crate::geometry::Rect;

/// The generations in a full step.
pub(in crate::plane) const MARGIN: usize = 4;
pub(super) const WIDTH: usize = 64 - 2 * MARGIN;
pub(super) const HEIGHT: usize = 16;
/// The bits of a row that are the tile's own. The others are kept clear.
pub(super) const INSIDE: u64 = ((1 << WIDTH) - 1) << MARGIN;
pub(super) type Rows = [u64; HEIGHT];
/// Some cells of a tile, as the columns that hold one: in the rows from which a step reaches the
/// tile above, in any row, and in those from which it reaches the one below.
pub(super) type Bands<T = u64> = [T; 3];

#[inline(always)]
pub(super) fn bands<T: Copy + BitOr<Output = T>>(
    none: T,
    generations: usize,
    row: impl Fn(usize) -> T,
) -> Bands<T> {
    let [mut top, mut any, mut bottom] = [none; 3];
    for y in 0..HEIGHT / 2 {
        let upper = row(y);
        let lower = row(HEIGHT - 1 - y);
        any = any | upper | lower;
        if y < generations.min(MARGIN) {
            top = top | upper;
            bottom = bottom | lower;
        }
    }
    [top, any, bottom]
}

/// The bounding box of a tile's live cells, counted from its top-left corner.
#[inline]
pub(super) fn live_bounds(rows: &Rows) -> Option<Rect> {
    let live_columns = rows.iter().fold(0, |any, row| any | row) >> MARGIN;
    if live_columns == 0 {
        return None;
    }
    let live_rows = rows
        .iter()
        .rev()
        .fold(0u64, |bits, &row| bits << 1 | u64::from(row != 0));
    let first = |bits: u64| i64::from(bits.trailing_zeros());
    let end = |bits: u64| i64::from(bits.ilog2()) + 1;
    Some(Rect::between(
        first(live_columns),
        first(live_rows),
        end(live_columns),
        end(live_rows),
    ))
}
