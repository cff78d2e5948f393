//! Where a periodic object can be at any time, as a box that moves at a steady speed. Whether two
//! boxes ever meet is then arithmetic.

use std::ops::RangeInclusive;

use super::cells::CLOSE;
use super::motion::Motion;
use super::point::Point;
use crate::geometry::Rect;

/// Times are cut off here, where no coordinate overflows.
pub(super) const FOREVER: i64 = 1 << 60;

#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    /// The box at time 0.
    columns: Span,
    rows: Span,
    pub(super) period: u64,
    /// How far it moves in a period.
    pub(super) shift: Point,
}

/// The cells moved in so many generations, in lowest terms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Velocity {
    dx: i64,
    dy: i64,
    generations: u64,
}

/// Some columns, or some rows.
#[derive(Clone, Copy, Debug)]
struct Span {
    first: i64,
    last: i64,
}

impl Span {
    const EMPTY: Self = Self {
        first: i64::MAX,
        last: i64::MIN,
    };

    /// Takes in the places from `first` to `last`, moved back by `drift / period`, and rounded
    /// outward.
    fn include(&mut self, first: i64, last: i64, drift: i64, period: i64) {
        self.first = self.first.min(first + (-drift).div_euclid(period));
        self.last = self.last.max(last - drift.div_euclid(period));
    }

    fn moved(self, by: i64) -> Self {
        Self {
            first: self.first + by,
            last: self.last + by,
        }
    }
}

/// Along one axis, two boxes are close while `least <= speed * time <= most`. The speed is not
/// negative.
struct Approach {
    speed: i128,
    least: i128,
    most: i128,
}

impl Approach {
    /// Whether they are not close at `time`, and never will be.
    #[inline]
    fn is_over_by(&self, time: i64) -> bool {
        let travelled = self.speed * i128::from(time);
        travelled > self.most || (self.speed == 0 && travelled < self.least)
    }
}

impl Track {
    /// The track of what has those bounds in the generations of one period.
    pub(super) fn new(phases: &[Rect], shift: Point) -> Self {
        let period = phases.len() as i64;
        let mut columns = Span::EMPTY;
        let mut rows = Span::EMPTY;
        for (time, bounds) in (0..).zip(phases) {
            columns.include(bounds.x, bounds.right() - 1, shift.x() * time, period);
            rows.include(bounds.y, bounds.bottom() - 1, shift.y() * time, period);
        }
        Self {
            columns,
            rows,
            period: period as u64,
            shift,
        }
    }

    /// The track of a box that keeps its size.
    pub(super) fn of_box(bounds: Rect, Motion { period, shift }: Motion) -> Self {
        Self {
            period,
            ..Self::new(&[bounds], shift)
        }
    }

    pub(super) fn moved(self, by: Point) -> Self {
        Self {
            columns: self.columns.moved(by.x()),
            rows: self.rows.moved(by.y()),
            ..self
        }
    }

    /// The box at time 0.
    pub(super) fn bounds(&self) -> Rect {
        let Self { columns, rows, .. } = self;
        Rect::between(columns.first, rows.first, columns.last + 1, rows.last + 1)
    }

    pub(super) fn is_moving(&self) -> bool {
        self.shift != Point::default()
    }

    pub(super) fn velocity(&self) -> Velocity {
        let (dx, dy) = (self.shift.x(), self.shift.y());
        let common = gcd(gcd(dx.unsigned_abs(), dy.unsigned_abs()), self.period);
        Velocity {
            dx: dx / common as i64,
            dy: dy / common as i64,
            generations: self.period / common,
        }
    }

    /// The times, starting at `from`, at which the two boxes are close enough for their objects to
    /// meet.
    #[inline]
    pub(super) fn encounter(&self, other: &Self, from: i64) -> Option<RangeInclusive<i64>> {
        let across = self.approach(other, |track| (track.columns, track.shift.x()));
        if across.is_over_by(from) {
            return None;
        }
        let down = self.approach(other, |track| (track.rows, track.shift.y()));
        if down.is_over_by(from) {
            return None;
        }

        let mut first = i128::from(from);
        let mut last = i128::MAX;
        for Approach { speed, least, most } in [across, down] {
            if speed != 0 {
                let rounded_up = -(-least).div_euclid(speed);
                first = first.max(rounded_up);
                last = last.min(most.div_euclid(speed));
            }
        }
        let cut_off = |time: i128| time.min(FOREVER.into()) as i64;
        (first <= last).then(|| cut_off(first)..=cut_off(last))
    }

    /// `axis` gives a track's span and its shift along it. All is scaled by both periods, to keep
    /// it whole.
    #[inline]
    fn approach(&self, other: &Self, axis: impl Fn(&Self) -> (Span, i64)) -> Approach {
        let (own, own_shift) = axis(self);
        let (theirs, their_shift) = axis(other);
        let own_period = i128::from(self.period);
        let their_period = i128::from(other.period);

        let scale = own_period * their_period;
        let speed = i128::from(own_shift) * their_period - i128::from(their_shift) * own_period;
        let least = i128::from(theirs.first - own.last - CLOSE) * scale;
        let most = i128::from(theirs.last - own.first + CLOSE) * scale;
        if speed < 0 {
            Approach {
                speed: -speed,
                least: -most,
                most: -least,
            }
        } else {
            Approach { speed, least, most }
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple, unless it overflows.
pub(super) fn lcm(a: u64, b: u64) -> Option<u64> {
    (a / gcd(a, b)).checked_mul(b)
}
