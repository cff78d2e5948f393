//! The interface of the algorithms for finite worlds. Each goes a slice at a time, so that the
//! caller can look for a period and ask the budget in between.

use std::hash::{BuildHasher, Hash, Hasher};

use crate::cells::Grid;
use crate::error::Result;
use crate::geometry::Edges;
use crate::period::Watched;
use crate::runtime::{Budget, Pace};

/// An algorithm, holding the cells in whatever form suits it.
pub(super) trait Stepper: Send + Sync {
    /// Computes one slice of at most `limit` generations, and at least one, and says how many.
    /// After an error the cells are as they were.
    fn step(&mut self, limit: u64, budget: &dyn Budget) -> Result<u64>;

    /// A hash that is equal for equal cells.
    fn fingerprint(&self, budget: &dyn Budget) -> Result<u64> {
        Ok(hash(self.export(budget)?.layers().map(Grid::words)))
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid>;

    fn population(&self) -> u64;

    fn duplicate(&self) -> Box<dyn Stepper>;
}

impl Watched for Box<dyn Stepper> {
    fn fingerprint(&self, budget: &dyn Budget) -> Result<u64> {
        self.as_ref().fingerprint(budget)
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid> {
        self.as_ref().export(budget)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Line {
    Row(usize),
    Column(usize),
}

/// A stepper of a bounded world whose cells can be changed between generations. The `cells` of a
/// line are bits, followed by a spare word.
pub(super) trait Editable: Stepper {
    fn read_line(&self, line: Line, cells: &mut [u64], pace: &mut Pace<'_>);

    fn write_line(&mut self, line: Line, cells: &[u64], pace: &mut Pace<'_>);

    fn duplicate_editable(&self) -> Box<dyn Editable>;
}

impl Clone for Box<dyn Editable> {
    fn clone(&self) -> Self {
        self.duplicate_editable()
    }
}

impl Clone for Box<dyn Stepper> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

pub(super) fn hash<'a>(parts: impl IntoIterator<Item = &'a [u64]>) -> u64 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    parts.into_iter().for_each(|words| words.hash(&mut hasher));
    hasher.finish()
}

/// The edges that the vector kernels know by themselves.
#[derive(Clone, Copy, Debug)]
pub(super) enum Border {
    Dead,
    Wraps,
}

/// A finite world without its cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) edges: Edges,
}

impl Shape {
    /// None if the world needs a ring.
    pub(super) fn border(self) -> Option<Border> {
        match self.edges {
            Edges::Bounded => Some(Border::Dead),
            Edges::Torus => Some(Border::Wraps),
            Edges::ShiftedTorus { .. } | Edges::Klein { .. } | Edges::Cross | Edges::Sphere => None,
        }
    }

    pub(crate) fn cells(self) -> usize {
        self.width * self.height
    }
}
