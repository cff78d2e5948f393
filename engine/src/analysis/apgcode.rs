//! Writing Catagolue's name of a periodic object. [`crate::formats`] reads it, and describes the
//! notation.

use super::cells::{self};
use super::orbit::Orbit;
use super::point::Point;
use super::stepper::CellStepper;
use super::track::Track;
use crate::error::Result;
use crate::geometry::{Rect, Symmetry};

/// As in apgsearch, a phase is left out if its shape is longer, or its box with a margin of one
/// cell is larger.
const LONGEST_SHAPE: usize = 1280;
const LARGEST_BOX: u64 = 40_000;
/// A shape is written in strips this high, so that a column of one is a digit.
const STRIP_HEIGHT: usize = 5;
/// The most empty columns that one `y` and its digit stand for.
const LONGEST_GAP: usize = 39;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The shortest shape, and then the first in ASCII order, of all phases in all the ways that the
/// rule lets them turn.
pub(super) fn of(orbit: &Orbit, stepper: &mut CellStepper<'_>) -> Result<String> {
    let Track { period, shift, .. } = orbit.track;
    let symmetries = stepper.symmetries();

    let mut best: Option<String> = None;
    let mut phase = orbit.cells.clone();
    for _ in 0..period {
        if !is_oversized(cells::bounds(&phase)) {
            stepper.spend(phase.len() * symmetries.len())?;
            best = symmetries
                .iter()
                .map(|&symmetry| shape(&phase, symmetry))
                .filter(|shape| shape.len() <= LONGEST_SHAPE)
                .chain(best)
                .min_by(|a, b| a.len().cmp(&b.len()).then_with(|| a.cmp(b)));
        }
        phase = stepper.step(&phase)?;
    }

    let population = orbit.cells.len();
    Ok(match best {
        Some(shape) => format!("x{}_{shape}", prefix(period, shift, population)),
        None => oversized(period, shift, population),
    })
}

pub(super) fn is_oversized(bounds: Rect) -> bool {
    (bounds.width + 2).saturating_mul(bounds.height + 2) > LARGEST_BOX
}

/// The code of an object that is too large for its shape to be written.
pub(super) fn oversized(period: u64, shift: Point, population: usize) -> String {
    format!("ov_{}", prefix(period, shift, population))
}

fn prefix(period: u64, shift: Point, population: usize) -> String {
    match period {
        _ if shift != Point::default() => format!("q{period}"),
        1 => format!("s{population}"),
        _ => format!("p{period}"),
    }
}

/// One phase in one orientation: its strips from the top, parted by `z`.
pub(super) fn shape(cells: &[Point], symmetry: Symmetry) -> String {
    let turned = cells.iter().map(|&cell| {
        let offset = cell - cells[0];
        symmetry.apply(offset.x(), offset.y())
    });
    let bounds = turned.clone().fold(Rect::default(), |bounds, (x, y)| {
        bounds.union(Rect::new(x, y, 1, 1))
    });
    let width = bounds.width as usize;
    let strip_count = (bounds.height as usize).div_ceil(STRIP_HEIGHT);

    let mut columns = vec![0; width * strip_count];
    for (x, y) in turned {
        let x = (x - bounds.x) as usize;
        let y = (y - bounds.y) as usize;
        columns[y / STRIP_HEIGHT * width + x] |= 1 << (y % STRIP_HEIGHT);
    }

    let strips: Vec<_> = columns.chunks(width).map(strip).collect();
    strips.join("z")
}

/// A digit for each column. Runs of empty columns are shortened, and those at the end are left out.
fn strip(columns: &[u8]) -> String {
    let mut text = String::new();
    let mut gap = 0;
    for &column in columns {
        if column == 0 {
            gap += 1;
            continue;
        }
        while gap > LONGEST_GAP {
            text.push_str("yz");
            gap -= LONGEST_GAP;
        }
        match gap {
            0 => {}
            1 => text.push('0'),
            2 => text.push('w'),
            3 => text.push('x'),
            _ => text.extend(['y', DIGITS[gap - 4].into()]),
        }
        gap = 0;
        text.push(DIGITS[usize::from(column)].into());
    }
    text
}
