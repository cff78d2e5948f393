//! Where a periodic object can be at any time, as a box that moves at a steady speed.

use std::ops::RangeInclusive;

use super::cells::Point;
use crate::geometry::Rect;

/// Times are cut off here, where no coordinate overflows.
pub(super) const FOREVER: i64 = 1 << 60;
/// Cells this far apart share a neighbour.
const CLOSE: i64 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    /// The first and the last column, and row, at time 0.
    spans: [[i64; 2]; 2],
    pub(super) period: u64,
    /// How far it moves in a period.
    pub(super) shift: Point,
}

impl Track {
    /// The track of what has those bounds in the generations of one period.
    pub(super) fn new(phases: &[Rect], shift: Point) -> Self {
        let (mut spans, period) = ([[i64::MAX, i64::MIN]; 2], phases.len() as i64);
        for (time, bounds) in (0..).zip(phases) {
            let sides = [
                (bounds.x, bounds.right() - 1, shift.x()),
                (bounds.y, bounds.bottom() - 1, shift.y()),
            ];
            for (span, (first, last, shift)) in spans.iter_mut().zip(sides) {
                span[0] = span[0].min(first + (-shift * time).div_euclid(period));
                span[1] = span[1].max(last - (shift * time).div_euclid(period));
            }
        }
        Self {
            spans,
            period: period as u64,
            shift,
        }
    }

    pub(super) fn moved(self, by: Point) -> Self {
        let [columns, rows] = self.spans;
        Self {
            spans: [columns.map(|x| x + by.x()), rows.map(|y| y + by.y())],
            ..self
        }
    }

    /// The box at time 0.
    pub(super) fn bounds(&self) -> Rect {
        let [[left, right], [top, bottom]] = self.spans;
        Rect::between(left, top, right + 1, bottom + 1)
    }

    /// The cells moved in so many generations, in lowest terms.
    pub(super) fn velocity(&self) -> (i64, i64, u64) {
        let (dx, dy) = (self.shift.x(), self.shift.y());
        let common = gcd(gcd(dx.unsigned_abs(), dy.unsigned_abs()), self.period);
        (dx / common as i64, dy / common as i64, self.period / common)
    }

    /// The times, starting at `from`, at which the two boxes are close enough for their objects to
    /// meet.
    #[inline]
    pub(super) fn encounter(&self, other: &Self, from: i64) -> Option<RangeInclusive<i64>> {
        let (own_period, other_period) = (i128::from(self.period), i128::from(other.period));
        let mut limits = [(0, 0, 0); 2];
        for (axis, along) in [Point::x, Point::y].into_iter().enumerate() {
            // They are close while `least <= speed * time <= most`.
            let speed = i128::from(along(self.shift)) * other_period
                - i128::from(along(other.shift)) * own_period;
            let (own, theirs, scale) = (
                self.spans[axis],
                other.spans[axis],
                own_period * other_period,
            );
            let (least, most) = (
                i128::from(theirs[0] - own[1] - CLOSE) * scale,
                i128::from(theirs[1] - own[0] + CLOSE) * scale,
            );
            let now = speed * i128::from(from);
            if speed >= 0 && now > most || speed <= 0 && now < least {
                return None;
            }
            limits[axis] = if speed < 0 {
                (-speed, -most, -least)
            } else {
                (speed, least, most)
            };
        }
        let (mut first, mut last) = (i128::from(from), i128::MAX);
        for (speed, least, most) in limits.into_iter().filter(|&(speed, ..)| speed != 0) {
            (first, last) = (
                first.max(-(-least).div_euclid(speed)),
                last.min(most.div_euclid(speed)),
            );
        }
        (first <= last).then(|| first.min(FOREVER.into()) as i64..=last.min(FOREVER.into()) as i64)
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub(super) fn lcm(a: u64, b: u64) -> Option<u64> {
    (a / gcd(a, b)).checked_mul(b)
}
