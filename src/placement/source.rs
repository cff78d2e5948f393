//! The cells that a request gives. Its many ways to give them come to three kinds, each placed in
//! its own way: a grid, points, and a pattern file.

use std::sync::Arc;

use bytes::Bytes;
use life_engine::analysis::SoupSymmetry;
use life_engine::formats::{self, Content, Expected, PatternFile};
use life_engine::{AnyRule, AnyWorld, Grid, Rect, Turn, View};

use super::picture::{Tracing, trace};
use super::precedence::Declared;
use super::size::{Size, admit_grid};
use crate::compute::{Held, Job};
use crate::error::{Code, Error, Result};

/// A cell's x, y and state.
pub(crate) type Point = (i64, i64, u8);
pub(crate) type Points = Held<Vec<Point>>;

/// It is given a width, a height and the world's rule.
type MakeGrid = dyn FnOnce(usize, usize, &AnyRule, &Job) -> Result<Grid> + Send;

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
    Plane(Arc<AnyWorld>),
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
    /// That of a file.
    pub(super) rule: Option<AnyRule>,
}

impl Source {
    pub(super) fn load(
        self,
        size: Option<Size>,
        expected: &Expected,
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
            Self::File(text) => read_file(&text, expected, remarks, job),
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
                    expected,
                    remarks,
                    job,
                )
            }
            Self::Soup { seed, symmetry } => read_file(
                as_rle(&symmetry.soup(&seed)).as_bytes(),
                expected,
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
                let rule = expected
                    .replacing_rule
                    .as_ref()
                    .or(expected.usual_rule.as_ref());
                let rule = rule.unwrap_or(&AnyRule::LIFE);
                memory.grow_to(memory.bytes() * rule.bits_per_cell() as u64)?;
                let grid = make(size.width as usize, size.height as usize, rule, job)?;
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

fn read_file(text: &[u8], expected: &Expected, remarks: &mut Remarks, job: &Job) -> Result<Cells> {
    let mut reading = job.metered(|budget| {
        // A grid in a text has at most a cell a byte, and its builder may double its room.
        budget.reserve(text.len() as u64 / 4)?;
        formats::read_any(text, expected, &job.compute().collection.rules, budget)
    })?;
    remarks.warnings.append(&mut reading.warnings);
    remarks.rule = reading.rule.take();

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
    /// Fails, with its place in the source, if a cell has a state that `rule` lacks.
    pub(super) fn check_states(&self, rule: &AnyRule, job: &Job) -> Result<()> {
        let states = rule.states();
        let find = |view: View<'_>| job.with_budget(|budget| view.find_beyond(states, budget));
        let fault = match self {
            Self::Grid(grid) => find(grid.view())?.map(|cell| stray_in_grid(cell, rule)),
            Self::Pattern(file) => find(file.pattern.view())?.map(|(x, y, state)| {
                rule.lacks_state(state.into(), &format!("the cell ({x}, {y})"))
                    .into()
            }),
            Self::Points(points) => {
                let stray = points
                    .iter()
                    .enumerate()
                    .find(|(_, (_, _, state))| u16::from(*state) >= states);
                stray.map(|(index, &(x, y, state))| {
                    let place = format!("point {index} (counted from 0), [{x},{y},{state}],");
                    rule.lacks_state(state.into(), &place).into()
                })
            }
        };
        fault.map_or(Ok(()), Err)
    }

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
                let cells = points.iter().map(|&(x, y, _)| Rect::new(x, y, 1, 1));
                let frame = cells.fold(Rect::default(), Rect::union);
                for (x, y, _) in points.iter_mut() {
                    (*x, *y) = turn.apply(frame, *x, *y);
                }
                Self::Points(points)
            }
        })
    }

    /// What each will take in a grid.
    pub(super) fn bits_per_cell(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.bits_per_cell(),
            Self::Pattern(file) => file.pattern.view().bits_per_cell(),
            Self::Points(points) => {
                Grid::bits_for(points.iter().map(|&(_, _, state)| state).max().unwrap_or(0))
            }
        }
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
                enclosure: file.enclosure,
                drawn: Some(file.frame.into()),
                ..Declared::default()
            },
            Self::Points(_) => Declared::default(),
        }
    }
}

fn stray_in_grid((x, y, state): Point, rule: &AnyRule) -> Error {
    let place = format!("row {y}, column {x} (counted from 0)");
    if rule.states() > 2 {
        return rule.lacks_state(state.into(), &place).into();
    }
    let advice = if x < 2 {
        "; coordinates go in `points`"
    } else {
        ""
    };
    Code::InvalidBoard.error(format!(
        "{place} is {state}; a cell is 0 or 1 (or true or false){advice}"
    ))
}
