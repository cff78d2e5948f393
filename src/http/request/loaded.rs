//! Putting a source's cells in their place in a world.

use life_engine::{Enclosure, Grid, Pattern, Rect, Rule, View};

use super::source::{Cells, admit_grid};
use crate::compute::Job;
use crate::error::{Code, Error, Result};

pub(super) type Size = (u64, u64);

pub(super) fn size_of_grid(grid: &Grid) -> Size {
    (grid.width() as u64, grid.height() as u64)
}

/// Cells that have been read and await a world, with the position that the request gives them.
pub(super) struct Loaded {
    pub(super) cells: Cells,
    pub(super) x: Option<i64>,
    pub(super) y: Option<i64>,
}

impl Loaded {
    pub(super) fn rule(&self, requested: Option<Rule>) -> Rule {
        match &self.cells {
            Cells::File(file) => requested.or(file.rule).unwrap_or_default(),
            _ => requested.unwrap_or_default(),
        }
    }

    pub(super) fn enclosure(&self) -> Option<Enclosure> {
        match &self.cells {
            Cells::File(file) => file.enclosure,
            _ => None,
        }
    }

    /// The size of the world that the source itself implies.
    pub(super) fn own_size(&self) -> Option<Size> {
        match &self.cells {
            Cells::Grid(grid) => Some(size_of_grid(grid)),
            _ => self.enclosure().map(|declared| (declared.width, declared.height)),
        }
    }

    /// A world with room for a pattern file to evolve in.
    pub(super) fn roomy_size(&self) -> Option<Size> {
        let Cells::File(file) = &self.cells else { return None };
        let side = |pattern: u64| (2 * pattern).max(1).next_multiple_of(64);
        Some((side(file.frame.width), side(file.frame.height)))
    }

    pub(super) fn into_pattern(self, job: &Job) -> Result<Pattern> {
        let (mut pattern, corner) = match self.cells {
            Cells::Grid(grid) => {
                admit_grid(grid.width() as u64, grid.height() as u64, job)?;
                (Pattern::from_grid(&grid, job)?, (0, 0))
            }
            Cells::Points(points) => (Pattern::from_points(points.cells.iter().copied(), job)?, (0, 0)),
            Cells::File(file) => (file.pattern, (file.frame.x, file.frame.y)),
        };
        pattern.translate(self.x.map_or(0, |x| x - corner.0), self.y.map_or(0, |y| y - corner.1))?;
        Ok(pattern)
    }

    /// `own_grid` says that the size is the one that the file declares, so that its position holds.
    pub(super) fn into_grid(self, size: Size, own_grid: bool, job: &Job) -> Result<Grid> {
        admit_grid(size.0, size.1, job)?;
        let world = Rect::new(0, 0, size.0, size.1);
        // How far the source moves to have its frame where the request says, or else centred as Golly does it.
        let shift = |frame: Rect, positioned: bool| {
            let along = |given: Option<i64>, start: i64, len: u64, side: u64| match given {
                Some(given) => given - start,
                None if positioned && own_grid => (side / 2) as i64,
                None => (side / 2) as i64 - (len / 2) as i64 - start,
            };
            (along(self.x, frame.x, frame.width, size.0), along(self.y, frame.y, frame.height, size.1))
        };
        match self.cells {
            Cells::Grid(grid) if grid.bounds() == world && shift(world, false) == (0, 0) => Ok(grid),
            Cells::Grid(grid) => paste(grid.view(), shift(grid.bounds(), false), world, job),
            Cells::File(file) => {
                let ((dx, dy), live) = (shift(file.frame, file.positioned), file.pattern.bounds());
                let placed = Rect { x: live.x + dx, y: live.y + dy, ..live };
                if !world.contains(placed) {
                    let Rect { x, y, width, height } = placed;
                    return Err(outside(&format!("the pattern, {width}×{height} at ({x}, {y}), reaches"), world));
                }
                paste(file.pattern.view(), (dx, dy), world, job)
            }
            Cells::Points(points) => {
                let (dx, dy) = (self.x.unwrap_or(0), self.y.unwrap_or(0));
                let mut grid = Grid::new(size.0 as usize, size.1 as usize);
                for &(x, y) in &points.cells {
                    let (x, y) = inside(x + dx, y + dy, world)?;
                    grid.set(x, y, true);
                }
                Ok(grid)
            }
        }
    }
}

fn paste(source: View<'_>, (dx, dy): (i64, i64), world: Rect, job: &Job) -> Result<Grid> {
    let mut grid = Grid::new(world.width as usize, world.height as usize);
    source.for_each_word(job, |x, y, word| {
        let (first, last) = (word.trailing_zeros(), word.ilog2());
        let (left, top) = inside(x + dx + i64::from(first), y + dy, world)?;
        inside(x + dx + i64::from(last), y + dy, world)?;
        grid.add_word(left, top, word >> first);
        Ok::<_, Error>(())
    })?;
    Ok(grid)
}

/// The cell as an index into `world`. One outside is an error, never cropped.
pub(in crate::http) fn inside(x: i64, y: i64, world: Rect) -> Result<(usize, usize)> {
    if world.contains(Rect::new(x, y, 1, 1)) {
        return Ok((x as usize, y as usize));
    }
    Err(outside(&format!("the cell ({x}, {y}) is"), world))
}

fn outside(subject: &str, world: Rect) -> Error {
    let Rect { width, height, .. } = world;
    Code::InvalidBoard.error(format!("{subject} outside the {width}×{height} world, whose top-left cell is (0, 0)"))
}
