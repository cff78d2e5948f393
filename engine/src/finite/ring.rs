//! `bitwise` for the edges that the kernels do not know: a Klein bottle's, a cross-surface's, a
//! sphere's and a shifted torus's.
//!
//! The world runs in a bounded one that is a cell larger all round. After each generation that ring
//! is refilled with the cells that the edges show there: the world's outermost rows and columns are
//! read, rearranged a word at a time, and written around it.

use super::cost::Cost;
use super::stepper::{Editable, Line, Shape, Stepper};
use crate::bits::{bits_at, put_bits};
use crate::cells::Grid;
use crate::error::Result;
use crate::geometry::{Edges, Rect};
use crate::runtime::{Budget, Pace, count_steps};

/// A slice has about this much [`Cost`], and at least one generation.
const COST_PER_SLICE: u64 = 1 << 24;
const COPIES_PER_SLICE: usize = 1 << 12;

#[derive(Clone)]
pub(super) struct Ringed {
    shape: Shape,
    cost: Cost,
    padded: Box<dyn Editable>,
    runs: Vec<Run>,
    /// The cells of the world's outermost lines, and those of the ring's.
    inner: [Vec<u64>; 4],
    outer: [Vec<u64>; 4],
}

/// A cell of one of the four lines that [`Shape::sides`] gives.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    side: usize,
    along: usize,
}

/// Cells of the ring that show consecutive cells of the world. Any ring is only a few of these.
#[derive(Clone, Copy)]
struct Run {
    to: Place,
    from: Place,
    len: usize,
    backward: bool,
}

impl Run {
    /// Takes in one more cell, if it follows the others.
    fn extend(&mut self, to: Place, from: Place) -> bool {
        let backward = from.along < self.from.along;
        let follows =
            to == Place {
                along: self.to.along + self.len,
                ..self.to
            } && from.side == self.from.side
                && from.along.abs_diff(self.from.along) == self.len
                && (self.len == 1 || backward == self.backward);
        if follows {
            self.len += 1;
            self.backward = backward;
        }
        follows
    }

    fn copy(self, from: &[u64], to: &mut [u64], pace: &mut Pace<'_>) {
        for done in (0..self.len).step_by(64) {
            pace.pause();
            let count = (self.len - done).min(64);
            let cells = if self.backward {
                bits_at(from, self.from.along + 1 - done - count).reverse_bits() >> (64 - count)
            } else {
                bits_at(from, self.from.along + done)
            };
            put_bits(to, self.to.along + done, count, cells);
        }
    }
}

impl Shape {
    pub(super) fn padded(self) -> Self {
        Self {
            width: self.width + 2,
            height: self.height + 2,
            edges: Edges::Bounded,
        }
    }

    /// The memory beside the padded world's, with its cells on their way in or out.
    pub(super) fn ring_memory(self) -> u64 {
        (2 * self.side_words().iter().sum::<usize>() * 8 + self.padded().cells() / 8) as u64
    }

    /// The lines of the padded world that are `depth` in from its top, bottom, left and right.
    fn sides(self, depth: usize) -> [Line; 4] {
        let (bottom, right) = (self.height + 1 - depth, self.width + 1 - depth);
        [
            Line::Row(depth),
            Line::Row(bottom),
            Line::Column(depth),
            Line::Column(right),
        ]
    }

    fn side_words(self) -> [usize; 4] {
        let Self { width, height, .. } = self.padded();
        [width, width, height, height].map(|cells| cells.div_ceil(64) + 1)
    }

    /// A corner belongs to its row.
    fn place(self, depth: usize, (x, y): (usize, usize)) -> Place {
        let on_side = |(side, line)| match line {
            Line::Row(row) => (row == y).then_some(Place { side, along: x }),
            Line::Column(column) => (column == x).then_some(Place { side, along: y }),
        };
        self.sides(depth)
            .into_iter()
            .enumerate()
            .find_map(on_side)
            .expect("an edge shows only outermost cells")
    }

    fn runs(self, budget: &dyn Budget) -> Result<Vec<Run>> {
        let mut runs = Vec::<Run>::new();
        let mut pace = Pace::new(budget, COPIES_PER_SLICE);
        for [to, from] in self.edges.ring(self.width, self.height) {
            pace.spend(1)?;
            count_steps(1);
            let to = self.place(0, to);
            let from = self.place(1, from);
            if !runs.last_mut().is_some_and(|run| run.extend(to, from)) {
                runs.push(Run {
                    to,
                    from,
                    len: 1,
                    backward: false,
                });
            }
        }
        debug_assert!(runs.len() <= 32, "their memory is not counted");
        Ok(runs)
    }
}

impl Ringed {
    pub(super) fn new(
        grid: &Grid,
        shape: Shape,
        cost: Cost,
        budget: &dyn Budget,
        stepper: impl FnOnce(&Grid) -> Result<Box<dyn Editable>>,
    ) -> Result<Self> {
        let padded = stepper(&*grid.view().window(grid.bounds().grown(1)).to_grid(budget)?)?;
        let sides = || shape.side_words().map(|words| vec![0; words]);
        let mut ringed = Self {
            shape,
            cost,
            padded,
            runs: shape.runs(budget)?,
            inner: sides(),
            outer: sides(),
        };
        ringed.refill(budget);
        budget.check().map(|()| ringed)
    }

    /// It can be paused but not stopped, since the generation has been computed.
    fn refill(&mut self, budget: &dyn Budget) {
        let pace = &mut Pace::new(budget, COPIES_PER_SLICE);
        for (line, cells) in self.shape.sides(1).into_iter().zip(&mut self.inner) {
            self.padded.read_line(line, cells, pace);
        }
        for run in &self.runs {
            run.copy(
                &self.inner[run.from.side],
                &mut self.outer[run.to.side],
                pace,
            );
        }
        // The rows go last, since they have the corners.
        for (line, cells) in self.shape.sides(0).into_iter().zip(&self.outer).rev() {
            self.padded.write_line(line, cells, pace);
        }
    }
}

impl Stepper for Ringed {
    fn step(&mut self, limit: u64, budget: &dyn Budget) -> Result<u64> {
        let generations = limit.min((COST_PER_SLICE / self.cost.of(1, 0)).max(1));
        for done in 0..generations {
            match self.padded.step(1, budget) {
                Ok(_) => self.refill(budget),
                Err(error) if done == 0 => return Err(error),
                Err(_) => return Ok(done),
            }
        }
        Ok(generations)
    }

    fn fingerprint(&self, budget: &dyn Budget) -> Result<u64> {
        self.padded.fingerprint(budget)
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid> {
        let inside = Rect::new(1, 1, self.shape.width as u64, self.shape.height as u64);
        Ok(self
            .padded
            .export(budget)?
            .view()
            .window(inside)
            .to_grid(budget)?
            .into_owned())
    }

    fn population(&self) -> u64 {
        let in_ring: u64 = self
            .outer
            .iter()
            .flatten()
            .map(|word| u64::from(word.count_ones()))
            .sum();
        self.padded.population() - in_ring
    }

    fn duplicate(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}
