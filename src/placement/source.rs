//! The cells that a request gives. Its many ways to give them come to three kinds, each placed in
//! its own way: a grid, points, and a pattern file.

use std::sync::Arc;

use bytes::Bytes;
use life_engine::analysis::SoupSymmetry;
use life_engine::formats::{self, Content, PatternFile, Replaced};
use life_engine::{Grid, Rect, Rule, Turn, World};

use super::picture::{Tracing, trace};
use super::precedence::Declared;
use super::size::{Size, admit_grid};
use crate::compute::{Held, Job};
use crate::error::{Code, Result};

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
    /// The cells of a world on the plane, in their places.
    Plane(Arc<World>),
    /// What the engine reads: a pattern file, or a grid as text.
    File(Bytes),
    Png(Bytes, Tracing),
    /// The name of a file of `--patterns`.
    Collected(String),
    Soup {
        seed: String,
        symmetry: SoupSymmetry,
    },
}

/// What a source comes to, before it is placed in a world.
pub(super) enum Cells {
    Grid(Held<Grid>),
    Points(Points),
    Pattern(Held<Box<PatternFile>>),
}

/// What a source says beside its cells.
#[derive(Default)]
pub(super) struct Remarks {
    pub(super) warnings: Vec<String>,
    /// That of a comment above a grid.
    pub(super) rule: Option<Rule>,
}

impl Source {
    pub(super) fn load(
        self,
        size: Option<Size>,
        replaced: Replaced,
        remarks: &mut Remarks,
        job: &Job,
    ) -> Result<Cells> {
        match self {
            Self::Grid(grid) => Ok(Cells::Grid(grid)),
            Self::Points(points) => Ok(Cells::Points(points)),
            Self::Plane(world) => {
                let pattern = job.metered(|budget| world.view().to_pattern(budget))?;
                Ok(Cells::Pattern(
                    pattern.map(|pattern| Box::new(pattern.into())),
                ))
            }
            Self::File(text) => read_file(&text, replaced, remarks, job),
            Self::Png(file, tracing) => {
                let grid = trace(&file, tracing, job)?;
                if grid.population() == 0 {
                    remarks.warnings.push(
                        "no cell of the picture came out alive; it needs a light and a dark".into(),
                    );
                }
                Ok(Cells::Grid(grid))
            }
            Self::Collected(name) => {
                let text = job.metered(|budget| job.compute().collection.text_of(&name, budget));
                read_file(
                    &text.map_err(|error| error.in_field("pattern"))?,
                    replaced,
                    remarks,
                    job,
                )
            }
            Self::Soup { seed, symmetry } => read_file(
                as_rle(&symmetry.soup(&seed)).as_bytes(),
                replaced,
                remarks,
                job,
            ),
            Self::Sized { field, make, .. } => {
                let Some(size) = size else {
                    return Err(
                        Code::InvalidRequest.error(format!("`{field}` needs `width` and `height`"))
                    );
                };
                let memory = admit_grid(size, job)?;
                let grid = make(size.width as usize, size.height as usize, job)?;
                Ok(Cells::Grid(memory.hold(grid)))
            }
        }
    }
}

/// So that a soup is placed like any other pattern.
fn as_rle(soup: &Grid) -> String {
    let (width, height) = (soup.width(), soup.height());
    let row = |y| {
        (0..width)
            .map(|x| if soup.get(x, y) { 'o' } else { 'b' })
            .collect()
    };
    let rows: Vec<String> = (0..height).map(row).collect();
    format!("x = {width}, y = {height}\n{}!", rows.join("$"))
}

fn read_file(text: &[u8], replaced: Replaced, remarks: &mut Remarks, job: &Job) -> Result<Cells> {
    let mut reading = job.metered(|budget| {
        // A grid in a text has at most a cell a byte, and its builder may double its room.
        budget.reserve(text.len() as u64 / 4)?;
        formats::read_with_warnings(text, replaced, budget)
    })?;
    remarks.warnings.append(&mut reading.warnings);
    remarks.rule = reading.rule_of_grid;

    let unknown = || Code::Unsupported.error("this kind of text is not read");
    if matches!(reading.content, Content::Grid(_)) {
        let grid = reading.try_map(|reading| match reading.content {
            Content::Grid(grid) => Ok(grid),
            _ => Err(unknown()),
        });
        return grid.map(Cells::Grid);
    }
    let file = reading.try_map(|reading| match reading.content {
        Content::Pattern(file) => Ok(file),
        _ => Err(unknown()),
    });
    file.map(Cells::Pattern)
}

impl Cells {
    /// Points turn within their bounding box.
    pub(super) fn turned(self, turn: Turn, job: &Job) -> Result<Self> {
        if turn == Turn::NONE {
            return Ok(self);
        }
        Ok(match self {
            Self::Grid(grid) => Self::Grid(job.metered(|budget| turn.grid(&grid, budget))?),
            Self::Pattern(file) => Self::Pattern(
                job.metered(|budget| turn.file(&file, budget))?
                    .map(Box::new),
            ),
            Self::Points(mut points) => {
                let cells = points.iter().map(|&(x, y)| Rect::new(x, y, 1, 1));
                let frame = cells.fold(Rect::default(), Rect::union);
                for point in points.iter_mut() {
                    let (x, y) = *point;
                    *point = turn.apply(frame, x, y);
                }
                Self::Points(points)
            }
        })
    }

    pub(super) fn file(&self) -> Option<&PatternFile> {
        match self {
            Self::Pattern(file) => Some(file),
            Self::Grid(_) | Self::Points(_) => None,
        }
    }

    pub(super) fn declared(&self) -> Declared {
        match self {
            Self::Grid(grid) => Declared {
                size: Some(grid.bounds().into()),
                ..Declared::default()
            },
            Self::Pattern(file) => Declared {
                rule: file.rule,
                enclosure: file.enclosure,
                size: None,
                drawn: Some(file.frame.into()),
            },
            Self::Points(_) => Declared::default(),
        }
    }
}
