//! The cells that a request gives, sorted by how they are placed.

use bytes::Bytes;
use life_engine::formats::{self, Content, PatternFile, Replaced};
use life_engine::{Enclosure, Grid, Rect, Turn};

use crate::compute::{Held, Job, Reservation};
use crate::error::{Code, Result};

/// A width and a height.
pub(crate) type Size = (u64, u64);
pub(crate) type Points = Held<Vec<(i64, i64)>>;
type MakeGrid = dyn FnOnce(usize, usize, &Job) -> Result<Grid> + Send;

pub(crate) enum Source {
    Grid(Held<Grid>),
    /// A grid whose size is the request's `width` and `height`. It is made once that size has been
    /// admitted.
    Sized {
        field: &'static str,
        input_len: u64,
        make: Box<MakeGrid>,
    },
    Points(Points),
    /// What the engine reads: a pattern file, or a grid as text.
    File(Bytes),
}

/// What a source comes to, before it is placed in a world.
pub(super) enum Cells {
    Grid(Held<Grid>),
    Points(Points),
    Pattern(Held<Box<PatternFile>>),
}

impl Source {
    pub(super) fn load(
        self,
        size: Option<Size>,
        replaced: Replaced,
        warnings: &mut Vec<String>,
        job: &Job,
    ) -> Result<Cells> {
        match self {
            Self::Grid(grid) => Ok(Cells::Grid(grid)),
            Self::Points(points) => Ok(Cells::Points(points)),
            Self::Sized { field, make, .. } => {
                let no_size =
                    || Code::InvalidRequest.error(format!("`{field}` needs `width` and `height`"));
                let (width, height) = size.ok_or_else(no_size)?;
                let memory = admit_grid((width, height), job)?;
                Ok(Cells::Grid(memory.hold(make(
                    width as usize,
                    height as usize,
                    job,
                )?)))
            }
            Self::File(text) => {
                let Held { value, memory } = job.metered(|budget| {
                    budget
                        .reserve(text.len() as u64 / 4)
                        .and_then(|()| formats::read_with_warnings(&text, replaced, budget))
                })?;
                warnings.extend(value.warnings);
                match value.content {
                    Content::Grid(grid) => Ok(Cells::Grid(memory.hold(grid))),
                    Content::Pattern(file) => Ok(Cells::Pattern(memory.hold(file))),
                    _ => Err(Code::Unsupported.error("this kind of text is not read")),
                }
            }
        }
    }
}

impl Cells {
    /// Points turn within their bounding box.
    pub(super) fn turned(self, turn: Turn, job: &Job) -> Result<Self> {
        Ok(match self {
            unturned if turn == Turn::NONE => unturned,
            Self::Grid(grid) => Self::Grid(job.metered(|budget| turn.grid(&grid, budget))?),
            Self::Pattern(file) => {
                Self::Pattern(job.metered(|budget| turn.file(&file, budget).map(Box::new))?)
            }
            Self::Points(mut points) => {
                let frame = points.iter().fold(Rect::default(), |frame, &(x, y)| {
                    frame.union(Rect::new(x, y, 1, 1))
                });
                points
                    .iter_mut()
                    .for_each(|point| *point = turn.apply(frame, point.0, point.1));
                Self::Points(points)
            }
        })
    }

    pub(super) fn file(&self) -> Option<&PatternFile> {
        if let Self::Pattern(file) = self {
            Some(file)
        } else {
            None
        }
    }

    pub(super) fn enclosure(&self) -> Option<Enclosure> {
        self.file()?.enclosure
    }

    /// The size of the world that the source itself implies.
    pub(super) fn own_size(&self) -> Option<Size> {
        match self {
            Self::Grid(grid) => Some(size_of_grid(grid)),
            _ => self
                .enclosure()
                .map(|declared| (declared.width, declared.height)),
        }
    }
}

pub(super) fn size_of_grid(grid: &Grid) -> Size {
    (grid.width() as u64, grid.height() as u64)
}

/// Checks a board's size, and reserves its memory, before it is made.
pub(crate) fn admit_grid((width, height): Size, job: &Job) -> Result<Reservation> {
    let (cells, limit) = (width.saturating_mul(height), job.limits().max_cells);
    if cells > limit {
        let detail = format!(
            "a board of {width}×{height} has more than the limit of {limit} cells (--max-cells)"
        );
        return Err(Code::LimitExceeded.error(format!(
            "{detail}; a sparse pattern of any size runs on the `plane`"
        )));
    }
    job.memory().work(cells / 8)
}
