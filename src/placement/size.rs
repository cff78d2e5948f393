//! The size of a finite board. It is checked, and its memory reserved, before the board is made.

use std::fmt;

use life_engine::{Enclosure, Grid, Rect, Turn};

use crate::compute::{Job, Reservation};
use crate::error::{Code, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size {
    pub(crate) width: u64,
    pub(crate) height: u64,
}

impl Size {
    pub(crate) fn bounds(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Saturating.
    pub(crate) fn cells(self) -> u64 {
        self.bounds().area()
    }

    pub(super) fn turned(self, turn: Turn) -> Self {
        let (width, height) = turn.size(self.width, self.height);
        Self { width, height }
    }

    /// For a size that has been admitted.
    pub(crate) fn dead_grid(self) -> Grid {
        Grid::new(self.width as usize, self.height as usize)
    }
}

impl From<Rect> for Size {
    fn from(Rect { width, height, .. }: Rect) -> Self {
        Self { width, height }
    }
}

impl From<Enclosure> for Size {
    fn from(Enclosure { width, height, .. }: Enclosure) -> Self {
        Self { width, height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

/// Checks a board's size, and reserves its memory for two states.
pub(crate) fn admit_grid(size: Size, job: &Job) -> Result<Reservation> {
    let limit = job.limits().max_cells;
    if size.cells() > limit {
        return Err(Code::LimitExceeded.error(format!(
            "a board of {size} has more than the limit of {limit} cells (--max-cells); a sparse \
             pattern of any size runs on the `plane`"
        )));
    }
    job.memory().work(size.cells() / 8)
}
