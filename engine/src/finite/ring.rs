//! `bitwise` for the edges that the kernels do not know: a Klein bottle's, a cross-surface's, a sphere's and a shifted
//! torus's.
//!
//! The world runs in a bounded one that is a cell larger all round. After each generation that ring is refilled with
//! the cells that the edges show there. It goes cell by cell, but only round the perimeter.

use std::ops::Range;
use std::sync::Arc;

use super::stepper::{Address, Editable, Link, Shape, Stepper};
use crate::budget::{Budget, Pace, tally};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;
use crate::grid::Grid;
use crate::topology::Edges;

/// The links of a longer ring are worked out anew each time, so many at once, since they would outweigh the cells.
const MOST_LINKS: usize = 1 << 17;
/// Copying a cell across a twisted or shifted edge takes about this many times as long as stepping one.
pub(crate) const ACROSS_AN_EDGE: u64 = 128;
/// A slice has about this many cells, at least one generation.
const CELLS_PER_SLICE: usize = 1 << 24;

pub(super) struct Ringed {
    shape: Shape,
    padded: Box<dyn Editable>,
    links: Option<Arc<[Link]>>,
}

impl Shape {
    pub(super) fn padded(self) -> Self {
        Self { width: self.width + 2, height: self.height + 2, edges: Edges::Bounded }
    }

    fn ring_len(self) -> usize {
        Edges::ring_len(self.width, self.height)
    }

    /// The memory beside the padded world's, with its cells on their way in or out.
    pub(super) fn ring_memory(self) -> u64 {
        (self.ring_len().min(MOST_LINKS) * size_of::<Link>() + self.padded().cells() / 8) as u64
    }
}

impl Ringed {
    pub(super) fn new(
        grid: &Grid,
        shape: Shape,
        budget: &dyn Budget,
        stepper: impl FnOnce(&Grid) -> Result<Box<dyn Editable>>,
    ) -> Result<Self> {
        if shape.padded().cells() as u64 >= 1 << 36 {
            return Err(Error::new(ErrorKind::TooLarge, "a world with such edges holds fewer than 2^36 cells"));
        }
        let padded = stepper(&*grid.view().window(grid.bounds().grown(1)).to_grid(budget)?)?;
        let mut ringed = Self { shape, padded, links: None };
        ringed.links = (shape.ring_len() <= MOST_LINKS).then(|| ringed.links(0..shape.ring_len()).collect());
        ringed.refill(budget);
        budget.check().map(|()| ringed)
    }

    /// Those of some of the ring's cells.
    fn links(&self, numbers: Range<usize>) -> impl Iterator<Item = Link> {
        let Shape { width, height, edges } = self.shape;
        let address = |(x, y)| self.padded.address(x, y);
        edges.ring(numbers, width, height).map(move |[to, from]| Link { to: address(to), from: address(from) })
    }

    /// It can be paused but not stopped, since the generation has been computed.
    fn refill(&mut self, budget: &dyn Budget) {
        match &self.links {
            Some(links) => self.padded.copy_cells(links),
            None => {
                let (len, mut pace) = (self.shape.ring_len(), Pace::new(budget, 1));
                for start in (0..len).step_by(MOST_LINKS) {
                    pace.pause();
                    let links: Vec<_> = self.links(start..len.min(start + MOST_LINKS)).collect();
                    tally(links.len());
                    self.padded.copy_cells(&links);
                }
            }
        }
        self.padded.finish_copying();
    }
}

impl Stepper for Ringed {
    fn step(&mut self, limit: u64, budget: &dyn Budget) -> Result<u64> {
        let generations = limit
            .min((CELLS_PER_SLICE / (self.shape.cells() + ACROSS_AN_EDGE as usize * self.shape.ring_len())).max(1)
                as u64);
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
        Ok(self.padded.export(budget)?.view().window(inside).to_grid(budget)?.into_owned())
    }

    fn population(&self) -> u64 {
        let is_alive = |address: &Address| self.padded.is_alive(*address);
        let in_ring = match &self.links {
            Some(links) => links.iter().map(|link| link.to).filter(is_alive).count(),
            None => self.links(0..self.shape.ring_len()).map(|link| link.to).filter(is_alive).count(),
        };
        self.padded.population() - in_ring as u64
    }

    fn duplicate(&self) -> Box<dyn Stepper> {
        Box::new(Self { shape: self.shape, padded: self.padded.duplicate_editable(), links: self.links.clone() })
    }
}
