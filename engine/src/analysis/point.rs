//! A place on the plane as one number, so that places sort in reading order and move by an
//! addition.

use std::ops::{Add, Sub};

/// A place, or the way from one to another. y is in the upper half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Point(i128);

impl Point {
    /// After every other, in reading order.
    pub(super) const END: Self = Self(i128::MAX);

    pub(super) const fn new(x: i64, y: i64) -> Self {
        Self(((y as i128) << 64) + x as i128)
    }

    pub(super) const fn x(self) -> i64 {
        self.0 as i64
    }

    pub(super) const fn y(self) -> i64 {
        ((self.0 - self.x() as i128) >> 64) as i64
    }

    pub(super) fn times(self, factor: i64) -> Self {
        Self(self.0 * i128::from(factor))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
