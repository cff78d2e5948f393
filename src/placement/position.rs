//! Putting a source's cells in their place in a world. A cell that falls outside is an error,
//! unless it is to wrap round. It is never cropped.

use life_engine::formats::PatternFile;
use life_engine::{Grid, Pattern, Rect, View};

use super::size::{Size, admit_grid};
use super::source::{Cells, Point};
use crate::compute::{Held, Job, POINTS_PER_SLICE};
use crate::error::{Code, Error, Result};

/// Where a request puts a source's top-left corner, as far as it says.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Position {
    pub(crate) x: Option<i64>,
    pub(crate) y: Option<i64>,
}

/// What becomes of a cell beyond an edge.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Overflow {
    Refuse,
    /// It comes in at the opposite edge.
    Wrap,
}

/// The finite world that a source is put in.
#[derive(Clone, Copy)]
pub(super) struct Target {
    size: Size,
    /// Whether it is the world that the file declares. If so, and the file says where its pattern
    /// is, that holds, counted from the middle as in Golly. All else is centred.
    is_files_own: bool,
    overflow: Overflow,
}

impl Target {
    pub(super) fn new(size: Size, is_files_own: bool, overflow: Overflow) -> Self {
        Self {
            size,
            is_files_own,
            overflow,
        }
    }
}

/// How far a source's cells move.
#[derive(Clone, Copy, Default, PartialEq)]
struct Shift {
    dx: i64,
    dy: i64,
}

impl Position {
    pub(super) fn on_plane(self, cells: Cells, job: &Job) -> Result<Held<Pattern>> {
        let frame = cells.file().map_or(Rect::default(), |file| file.frame);
        let mut pattern = match cells {
            Cells::Grid(grid) => {
                // --max-cells holds for a grid on the plane too.
                drop(admit_grid(grid.bounds().into(), job)?);
                job.metered(|budget| Pattern::from_grid(&grid, budget))?
            }
            Cells::Points(points) => {
                job.metered(|budget| Pattern::from_states(points.iter().copied(), budget))?
            }
            Cells::Pattern(file) => file.map(|file| file.pattern),
        };

        let Shift { dx, dy } = self.shift(frame, Shift::default());
        pattern.translate(dx, dy)?;
        Ok(pattern)
    }

    pub(super) fn in_grid(self, cells: Cells, target: Target, job: &Job) -> Result<Held<Grid>> {
        let size = target.size;
        let memory = admit_grid(size, job)?;
        memory.grow_to(memory.bytes() * cells.bits_per_cell() as u64)?;
        let grid = match cells {
            Cells::Grid(grid) => {
                let shift = self.shift(grid.bounds(), centring(grid.bounds(), size));
                if grid.bounds() == size.bounds() && shift == Shift::default() {
                    return Ok(memory.take_over(grid));
                }
                paste(grid.view(), shift, target, job)?
            }
            Cells::Pattern(file) => self.paste_file(&file, target, job)?,
            Cells::Points(points) => self.plot(&points, target, job)?,
        };
        Ok(memory.hold(grid))
    }

    /// The shift that puts `frame` here. Along an axis on which the request says nothing, it is
    /// that of `otherwise`.
    fn shift(self, frame: Rect, otherwise: Shift) -> Shift {
        Shift {
            dx: self.x.map_or(otherwise.dx, |x| x - frame.x),
            dy: self.y.map_or(otherwise.dy, |y| y - frame.y),
        }
    }

    fn paste_file(self, file: &PatternFile, target: Target, job: &Job) -> Result<Grid> {
        let Target {
            size,
            is_files_own,
            overflow,
        } = target;
        let otherwise = if is_files_own && file.positioned {
            centring(Rect::default(), size)
        } else {
            centring(file.frame, size)
        };
        let shift = self.shift(file.frame, otherwise);

        // A pattern may be far too large to go through, so its box is checked first.
        let Rect {
            x,
            y,
            width,
            height,
        } = file.pattern.bounds();
        let (x, y) = (x + shift.dx, y + shift.dy);
        if overflow == Overflow::Refuse && !size.bounds().contains(Rect::new(x, y, width, height)) {
            let subject = format!("the pattern, {width}×{height} at ({x}, {y}), reaches");
            return Err(outside(&subject, size.bounds()));
        }
        paste(file.pattern.view(), shift, target, job)
    }

    /// Points are never centred.
    fn plot(
        self,
        points: &[Point],
        Target { size, overflow, .. }: Target,
        job: &Job,
    ) -> Result<Grid> {
        let Shift { dx, dy } = self.shift(Rect::default(), Shift::default());
        let mut grid = size.dead_grid();
        let mut pace = job.pace(POINTS_PER_SLICE);
        for &(x, y, state) in points {
            pace.spend(1)?;
            let (x, y) = overflow.place(x + dx, y + dy, size.bounds())?;
            grid.set_state(x, y, state);
        }
        Ok(grid)
    }
}

/// The shift that centres `frame` as Golly does, with each half rounded down.
fn centring(frame: Rect, world: Size) -> Shift {
    let half = |len: u64| (len / 2) as i64;
    Shift {
        dx: half(world.width) - half(frame.width) - frame.x,
        dy: half(world.height) - half(frame.height) - frame.y,
    }
}

fn paste(source: View<'_>, shift: Shift, target: Target, job: &Job) -> Result<Grid> {
    let Target { size, overflow, .. } = target;
    let mut grid = size.dead_grid();
    if overflow == Overflow::Wrap || source.bits_per_cell() > 1 {
        let add = |x: i64, y: i64, state: u8| -> Result<()> {
            let (x, y) = overflow.place(x + shift.dx, y + shift.dy, size.bounds())?;
            grid.set_state(x, y, state);
            Ok(())
        };
        job.with_budget(|budget| source.for_each_state(budget, add))?;
        return Ok(grid);
    }
    let add = |x: i64, y: i64, word: u64| -> Result<()> {
        let (x, y) = (x + shift.dx, y + shift.dy);
        let first = word.trailing_zeros();
        let last = word.ilog2();
        let (left, top) = inside(x + i64::from(first), y, size.bounds())?;
        inside(x + i64::from(last), y, size.bounds())?;
        grid.add_word(left, top, word >> first);
        Ok(())
    };
    job.with_budget(|budget| source.for_each_word(budget, add))?;
    Ok(grid)
}

impl Overflow {
    /// The cell as an index into `world`.
    pub(crate) fn place(self, x: i64, y: i64, world: Rect) -> Result<(usize, usize)> {
        match self {
            Self::Refuse => inside(x, y, world),
            Self::Wrap => inside(
                x.rem_euclid(world.width as i64),
                y.rem_euclid(world.height as i64),
                world,
            ),
        }
    }
}

pub(super) fn inside(x: i64, y: i64, world: Rect) -> Result<(usize, usize)> {
    if world.contains(Rect::new(x, y, 1, 1)) {
        return Ok((x as usize, y as usize));
    }
    Err(outside(&format!("the cell ({x}, {y}) is"), world))
}

fn outside(subject: &str, world: Rect) -> Error {
    let size = Size::from(world);
    Code::InvalidBoard.error(format!(
        "{subject} outside the {size} world, whose top-left cell is (0, 0)"
    ))
}
