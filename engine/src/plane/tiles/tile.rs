//! A tile's measures.

use std::ops::BitOr;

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
        let (upper, lower) = (row(y), row(HEIGHT - 1 - y));
        any = any | upper | lower;
        if y < generations.min(MARGIN) {
            (top, bottom) = (top | upper, bottom | lower);
        }
    }
    [top, any, bottom]
}
