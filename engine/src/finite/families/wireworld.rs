//! Wireworld, at a few bits a cell, where a table would take a byte.
//!
//! Its electrons follow a Generations rule: a head is born beside one head or two, becomes a tail,
//! and is gone. They are only kept to the wires, which never change.

use std::sync::{Arc, LazyLock};

use super::board::Board;
use super::generations::{self, Layered};
use crate::cells::Grid;
use crate::error::Result;
use crate::finite::stepper::Shape;
use crate::rule::generations::Generations;
use crate::runtime::Budget;
use crate::vector::Backend;

static ELECTRONS: LazyLock<Generations> = LazyLock::new(|| Generations {
    live: "B12/S".parse().expect("it is a rule"),
    states: 3,
});

/// The layer of a grid that has the cells in state 3: wire with no electron on it.
const BARE_WIRE: usize = 2;

#[derive(Clone)]
pub(super) struct Wireworld {
    electrons: Layered,
    /// All cells that are not 0.
    wires: Arc<Grid>,
    /// The same in the kernel's layout.
    mask: Arc<Vec<u64>>,
}

/// The wires, twice, and a second mask at the start take less than the electrons.
pub(super) fn memory(shape: Shape) -> u64 {
    2 * generations::memory(shape, *ELECTRONS)
}

impl Wireworld {
    pub(super) fn new(
        grid: &Grid,
        shape: Shape,
        backend: Backend,
        budget: &dyn Budget,
    ) -> Result<Self> {
        // It has no bit for bare wire, and takes that for heads.
        let mut electrons = Layered::new(grid, shape, *ELECTRONS, backend, budget)?;
        if let Some(bare) = grid.layers().nth(BARE_WIRE) {
            let mut elsewhere = electrons.padded(bare, budget)?;
            elsewhere.iter_mut().for_each(|word| *word = !*word);
            electrons.keep_only(&elsewhere, budget);
        }
        Ok(Self {
            mask: electrons.padded(grid, budget)?.into(),
            wires: grid.clone().flattened().into(),
            electrons,
        })
    }
}

impl Board for Wireworld {
    fn generation(&mut self, budget: &dyn Budget) -> Result<()> {
        self.electrons.step_inside(budget);
        self.electrons.keep_only(&self.mask, budget);
        Ok(())
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid> {
        let mut grid = self.electrons.export(budget)?;
        for (index, &wires) in self.wires.words().iter().enumerate() {
            let electrons = std::mem::replace(&mut grid.words_mut()[index], wires);
            grid.layer_mut(BARE_WIRE).words_mut()[index] = wires & !electrons;
        }
        Ok(grid)
    }
}
