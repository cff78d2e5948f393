//! A tile's measures.

use std::ops::BitOr;

/// The generations in a full step.
pub(in crate::plane) const MARGIN: usize = 4;
pub(super) const WIDTH: usize = 64 - 2 * MARGIN;
pub(super) const HEIGHT: usize = 16;
/// The bits of a row that are the tile's own. The others are kept clear.
pub(super) const INSIDE: u64 = ((1 << WIDTH) - 1) << MARGIN;
pub(super) type Rows = [u64; HEIGHT];
/// Some cells of a tile, as the columns that hold one: in the top [`MARGIN`] rows, in any row, and in the bottom ones.
pub(super) type Bands<T = u64> = [T; 3];

#[inline(always)]
pub(super) fn bands<T: Copy + BitOr<Output = T>>(none: T, row: impl Fn(usize) -> T) -> Bands<T> {
    let mut bands = [none; 3];
    for y in 0..HEIGHT {
        let band = usize::from(y >= MARGIN) + usize::from(y >= HEIGHT - MARGIN);
        bands[band] = bands[band] | row(y);
    }
    [bands[0], bands[0] | bands[1] | bands[2], bands[2]]
}
