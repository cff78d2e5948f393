//! Putting a source's cells in their place in a world.

use life_engine::{Grid, Pattern, Rect, View};

use super::source::{Cells, Size, admit_grid, size_of_grid};
use crate::compute::{Held, Job};
use crate::error::{Code, Error, Result};

/// Where a request puts a source's top-left corner, as far as it says.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Position {
    pub(crate) x: Option<i64>,
    pub(crate) y: Option<i64>,
}

impl Position {
    pub(super) fn on_plane(self, cells: Cells, job: &Job) -> Result<Held<Pattern>> {
        let corner = cells
            .file()
            .map_or((0, 0), |file| (file.frame.x, file.frame.y));
        let mut pattern = match cells {
            Cells::Grid(grid) => {
                drop(admit_grid(size_of_grid(&grid), job)?);
                job.metered(|budget| Pattern::from_grid(&grid, budget))?
            }
            Cells::Points(points) => {
                job.metered(|budget| Pattern::from_points(points.iter().copied(), budget))?
            }
            Cells::Pattern(file) => file.map(|file| file.pattern),
        };
        pattern.translate(
            self.x.map_or(0, |x| x - corner.0),
            self.y.map_or(0, |y| y - corner.1),
        )?;
        Ok(pattern)
    }

    /// `own_grid` says that the size is the one that the file declares, so that its position holds.
    pub(super) fn in_grid(
        self,
        cells: Cells,
        size: Size,
        own_grid: bool,
        job: &Job,
    ) -> Result<Held<Grid>> {
        let (memory, world) = (admit_grid(size, job)?, Rect::new(0, 0, size.0, size.1));
        // How far the source moves to have its frame where the request says, or else centred as
        // Golly does it.
        let shift = |frame: Rect, positioned: bool| {
            let along = |given: Option<i64>, start: i64, len: u64, side: u64| match given {
                Some(given) => given - start,
                None if positioned && own_grid => (side / 2) as i64,
                None => (side / 2) as i64 - (len / 2) as i64 - start,
            };
            (
                along(self.x, frame.x, frame.width, size.0),
                along(self.y, frame.y, frame.height, size.1),
            )
        };
        Ok(memory.hold(match cells {
            Cells::Grid(grid) if grid.bounds() == world && shift(world, false) == (0, 0) => {
                grid.value
            }
            Cells::Grid(grid) => paste(grid.view(), shift(grid.bounds(), false), world, job)?,
            Cells::Pattern(file) => {
                let ((dx, dy), live) = (shift(file.frame, file.positioned), file.pattern.bounds());
                let placed = Rect {
                    x: live.x + dx,
                    y: live.y + dy,
                    ..live
                };
                if !world.contains(placed) {
                    let Rect {
                        x,
                        y,
                        width,
                        height,
                    } = placed;
                    return Err(outside(
                        &format!("the pattern, {width}×{height} at ({x}, {y}), reaches"),
                        world,
                    ));
                }
                paste(file.pattern.view(), (dx, dy), world, job)?
            }
            Cells::Points(points) => {
                let (dx, dy) = (self.x.unwrap_or(0), self.y.unwrap_or(0));
                let mut grid = Grid::new(size.0 as usize, size.1 as usize);
                for (index, &(x, y)) in points.iter().enumerate() {
                    if index.is_multiple_of(1 << 16) {
                        job.check()?;
                    }
                    let (x, y) = inside(x + dx, y + dy, world)?;
                    grid.set(x, y, true);
                }
                grid
            }
        }))
    }
}

fn paste(source: View<'_>, (dx, dy): (i64, i64), world: Rect, job: &Job) -> Result<Grid> {
    let mut grid = Grid::new(world.width as usize, world.height as usize);
    let add = |x: i64, y: i64, word: u64| {
        let (first, last) = (word.trailing_zeros(), word.ilog2());
        let (left, top) = inside(x + dx + i64::from(first), y + dy, world)?;
        inside(x + dx + i64::from(last), y + dy, world)?;
        grid.add_word(left, top, word >> first);
        Ok::<_, Error>(())
    };
    job.metered(|budget| source.for_each_word(budget, add))?;
    Ok(grid)
}

/// The cell as an index into `world`. One outside is an error, never cropped.
pub(crate) fn inside(x: i64, y: i64, world: Rect) -> Result<(usize, usize)> {
    if world.contains(Rect::new(x, y, 1, 1)) {
        return Ok((x as usize, y as usize));
    }
    Err(outside(&format!("the cell ({x}, {y}) is"), world))
}

fn outside(subject: &str, world: Rect) -> Error {
    let Rect { width, height, .. } = world;
    Code::InvalidBoard.error(format!(
        "{subject} outside the {width}×{height} world, whose top-left cell is (0, 0)"
    ))
}
