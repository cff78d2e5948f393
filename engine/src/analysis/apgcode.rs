//! Writing Catagolue's name of a periodic object. [`crate::formats`] reads it, and describes the
//! notation.

use super::cells::{self, CellStepper, Point};
use super::orbit::Orbit;
use super::track::Track;
use crate::error::Result;
use crate::geometry::{Rect, Symmetry};

/// As in apgsearch, a phase is left out if its shape is longer, or its box with a margin of one
/// cell is larger.
const LONGEST_SHAPE: usize = 1280;
const LARGEST_BOX: u64 = 40_000;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The shortest shape, and then the first in ASCII order, of all phases in all the ways that the
/// rule lets them turn.
pub(super) fn of(orbit: &Orbit, stepper: &mut CellStepper<'_>) -> Result<String> {
    let (mut best, mut phase, symmetries) =
        (None::<String>, orbit.cells.clone(), stepper.symmetries());
    for _ in 0..orbit.track.period {
        if !is_oversized(cells::bounds(&phase)) {
            stepper.spend(phase.len() * symmetries.len())?;
            let shapes = symmetries.iter().map(|&symmetry| shape(&phase, symmetry));
            let shapes = shapes
                .filter(|shape| shape.len() <= LONGEST_SHAPE)
                .chain(best);
            best = shapes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        }
        phase = stepper.step(&phase)?;
    }
    let (Track { period, shift, .. }, population) = (orbit.track, orbit.cells.len());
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

fn shape(cells: &[Point], symmetry: Symmetry) -> String {
    let turned = || {
        cells
            .iter()
            .map(|&cell| cell - cells[0])
            .map(|cell| symmetry.apply(cell.x(), cell.y()))
    };
    let Rect {
        x: left,
        y: top,
        width,
        height,
    } = turned().fold(Rect::default(), |bounds, (x, y)| {
        bounds.union(Rect::new(x, y, 1, 1))
    });
    let mut columns = vec![0; (width * height.div_ceil(5)) as usize];
    for (x, y) in turned().map(|(x, y)| ((x - left) as usize, (y - top) as usize)) {
        columns[y / 5 * width as usize + x] |= 1 << (y % 5);
    }
    let strips: Vec<_> = columns.chunks(width as usize).map(strip).collect();
    strips.join("z")
}

fn strip(columns: &[u8]) -> String {
    let (mut text, mut empty) = (String::new(), 0);
    for &column in columns {
        if column == 0 {
            empty += 1;
            continue;
        }
        while empty >= 40 {
            text.push_str("yz");
            empty -= 39;
        }
        match std::mem::take(&mut empty) {
            few @ 0..4 => text.push_str(["", "0", "w", "x"][few]),
            many => text.extend(['y', DIGITS[many - 4].into()]),
        }
        text.push(DIGITS[usize::from(column)].into());
    }
    text
}
