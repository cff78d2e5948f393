//! A rule table, on a byte a cell. The rows lie end to end, and are stepped as one long row. What
//! that spoils is only the ring, which is refilled.
//!
//! Most of a machine is still at any time. So a run of cells is passed over if nothing round it has
//! just changed.

use std::sync::Arc;

use super::board::Board;
use super::padded::Padded;
use crate::cells::Grid;
use crate::error::Result;
use crate::finite::stepper::Shape;
use crate::rule::diagram::Diagram;
use crate::runtime::{Budget, Pace, count_steps};
use crate::vector::Backend;
use crate::vector::diagram::{DiagramKernel, RUN};

const RUNS_PER_SLICE: usize = 1 << 11;

#[derive(Clone)]
pub(super) struct Bytes {
    shape: Shape,
    stride: usize,
    cells: Vec<u8>,
    /// The generation before, which the next one replaces.
    older: Vec<u8>,
    is_older_whole: bool,
    /// For each run of the two, whether they differ in it.
    changed: Vec<bool>,
    diagram: Arc<Diagram>,
    kernel: Arc<DiagramKernel>,
}

/// With room for the last run to go past the end.
fn len(shape: Shape) -> usize {
    (shape.padded().cells() + RUN + 2).next_multiple_of(RUN)
}

pub(super) fn memory(shape: Shape) -> u64 {
    (2 * len(shape) + len(shape) / RUN) as u64
}

impl Bytes {
    pub(super) fn new(
        grid: &Grid,
        shape: Shape,
        diagram: Arc<Diagram>,
        backend: Backend,
        budget: &dyn Budget,
    ) -> Result<Self> {
        let stride = shape.padded().width;
        let mut board = Self {
            shape,
            stride,
            cells: vec![0; len(shape)],
            older: vec![0; len(shape)],
            is_older_whole: false,
            changed: vec![true; len(shape) / RUN],
            kernel: Arc::new(DiagramKernel::new(backend, &diagram)),
            diagram,
        };
        shape.copy_to_bytes(grid, &mut board.cells[stride + 1..], stride, budget)?;
        board.refill_ring(shape, budget);
        Ok(board)
    }

    fn find_changes(&mut self, pace: &mut Pace<'_>) -> Result<()> {
        // Until the next generation is done, `older` is a mixture.
        if !std::mem::take(&mut self.is_older_whole) {
            self.changed.fill(true);
            return Ok(());
        }
        let runs = self
            .cells
            .as_chunks::<RUN>()
            .0
            .iter()
            .zip(self.older.as_chunks::<RUN>().0);
        for (changed, (now, before)) in self.changed.iter_mut().zip(runs) {
            pace.spend(1)?;
            *changed = now
                .iter()
                .zip(before)
                .fold(0, |any, (now, before)| any | now ^ before)
                != 0;
        }
        Ok(())
    }

    /// For the run whose north-west neighbour is at `corner`.
    fn is_near_a_change(&self, corner: usize) -> bool {
        (0..3).map(|row| corner + row * self.stride).any(|first| {
            self.changed[first / RUN..=(first + RUN + 1) / RUN]
                .iter()
                .any(|&changed| changed)
        })
    }
}

impl Board for Bytes {
    fn generation(&mut self, budget: &dyn Budget) -> Result<()> {
        let mut pace = Pace::new(budget, RUNS_PER_SLICE);
        self.find_changes(&mut pace)?;

        let stride = self.stride;
        for corner in (0..self.shape.height * stride).step_by(RUN) {
            pace.spend(1)?;
            if self.is_near_a_change(corner) {
                count_steps(RUN / 4);
                let next = &mut self.older[corner + stride + 1..].as_chunks_mut().0[0];
                self.kernel
                    .step(&self.diagram, &self.cells[corner..], stride, RUN, next);
            }
        }
        std::mem::swap(&mut self.cells, &mut self.older);
        self.is_older_whole = true;
        self.refill_ring(self.shape, budget);
        Ok(())
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid> {
        self.shape
            .grid_of_bytes(&self.cells[self.stride + 1..], self.stride, budget)
    }
}

impl Padded for Bytes {
    #[inline]
    fn copy_cell(&mut self, from: Option<(usize, usize)>, (x, y): (usize, usize)) {
        self.cells[y * self.stride + x] = from.map_or(0, |(x, y)| self.cells[y * self.stride + x]);
    }

    fn copy_row(&mut self, from: Option<usize>, to: usize) {
        let row = |y| y * self.stride..(y + 1) * self.stride;
        match from {
            Some(from) => self.cells.copy_within(row(from), row(to).start),
            None => self.cells[row(to)].fill(0),
        }
    }
}
