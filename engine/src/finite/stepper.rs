//! The interface of the algorithms for finite worlds.

use std::hash::{BuildHasher, Hash, Hasher};

use crate::budget::Budget;
use crate::error::Result;
use crate::grid::Grid;
use crate::topology::Edges;

/// An algorithm, holding the cells in whatever form suits it.
pub(super) trait Stepper: Send + Sync {
    /// Computes one slice of at most `limit` generations, and at least one, and says how many.
    /// After an error the cells are as they were.
    fn step(&mut self, limit: u64, budget: &dyn Budget) -> Result<u64>;

    /// A hash that is equal for equal cells.
    fn fingerprint(&self, budget: &dyn Budget) -> Result<u64> {
        Ok(hash([self.export(budget)?.words()]))
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid>;

    fn population(&self) -> u64;

    fn duplicate(&self) -> Box<dyn Stepper>;
}

/// Where a stepper keeps a cell.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub(super) word: u32,
    /// Which of the stepper's lists of words.
    pub(super) part: u16,
    pub(super) bit: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) from: Address,
    pub(super) to: Address,
}

/// Copies a cell for each of `links`, among a stepper's lists of words.
pub(super) fn copy_cells(links: &[Link], parts: &mut [&mut [u64]]) {
    let cell = |word: u64, from: Address| word >> (from.bit % 64) & 1;
    let set = |word: &mut u64, to: Address, cell: u64| *word = *word & !(1 << (to.bit % 64)) | cell << (to.bit % 64);
    // With one part there is none to look up, which saves a good share of the time.
    if let [words] = parts {
        let words = &mut **words;
        for &Link { from, to } in links {
            let cell = cell(words[from.word as usize], from);
            set(&mut words[to.word as usize], to, cell);
        }
        return;
    }
    for &Link { from, to } in links {
        let cell = cell(parts[usize::from(from.part)][from.word as usize], from);
        set(&mut parts[usize::from(to.part)][to.word as usize], to, cell);
    }
}

/// A stepper whose cells can be changed between generations.
pub(super) trait Editable: Stepper {
    /// It holds for good, and in any duplicate.
    fn address(&self, x: usize, y: usize) -> Address;

    fn is_alive(&self, address: Address) -> bool;

    fn copy_cells(&mut self, links: &[Link]);

    /// Must follow the copying, before anything else is done.
    fn finish_copying(&mut self) {}

    fn duplicate_editable(&self) -> Box<dyn Editable>;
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
