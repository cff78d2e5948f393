//! How cells come back: after a period, in their place or moved.

use super::point::Point;

#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub(super) period: u64,
    /// How far the cells move in a period.
    pub(super) shift: Point,
}

impl Motion {
    pub(super) fn in_place(period: u64) -> Self {
        Self {
            period,
            shift: Point::default(),
        }
    }
}
