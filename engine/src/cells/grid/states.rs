//! A grid's cells as states from 0 to 255. It gains [layers](crate::layers) as it needs
//! them.

use std::hash::{Hash, Hasher};

use super::Grid;
use crate::bits::ones;
use crate::error::Result;
use crate::layers::{self, Words};
use crate::runtime::{Budget, Pace};

impl Grid {
    /// The state of (x, y). Cells outside the grid are 0.
    pub fn state(&self, x: usize, y: usize) -> u8 {
        layers::state_at(&self.words_at(x, y), 0)
    }

    /// Gives (x, y) that state.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid.
    pub fn set_state(&mut self, x: usize, y: usize, state: u8) {
        self.set(x, y, state != 0);
        for layer in ones(layers::layers_with(state)).skip(1) {
            self.layer_mut(layer).set(x, y, true);
        }
    }

    /// The states of the 64 cells from (x, y) rightward.
    #[inline]
    pub fn states(&self, x: usize, y: usize) -> [u8; 64] {
        layers::to_states(&self.words_at(x, y))
    }

    /// Gives `states` to the cells from (x, y) rightward, which must be dead. Cells outside the
    /// grid are ignored.
    pub fn add_states(&mut self, x: usize, y: usize, states: &[u8]) {
        for (x, states) in (x..).step_by(64).zip(states.chunks(64)) {
            let mut padded = [0; 64];
            padded[..states.len()].copy_from_slice(states);
            for (layer, word) in layers::from_states(&padded).into_iter().enumerate() {
                if word != 0 {
                    self.layer_mut(layer).add_word(x, y, word);
                }
            }
        }
    }

    /// Gives each cell that is not 0 in `other` the state that it has there.
    ///
    /// # Panics
    ///
    /// If the two differ in size.
    pub fn add(&mut self, other: &Self, budget: &dyn Budget) -> Result<()> {
        assert!(self.bounds() == other.bounds(), "the grids differ in size");
        let mut pace = Pace::new(budget, 1 << 16);

        for layer in 0..self.bits_per_cell().max(other.bits_per_cell()) {
            let added = other.layers().nth(layer);
            for (index, word) in self.layer_mut(layer).words.iter_mut().enumerate() {
                pace.spend(1)?;
                *word &= !other.words[index];
                *word |= added.map_or(0, |added| added.words[index]);
            }
        }
        Ok(())
    }

    /// The bits that each cell takes. That is 1 until a cell has had a state above 1.
    pub fn bits_per_cell(&self) -> usize {
        1 + self.higher.len()
    }

    /// The bits that each cell takes once one has had that `state`.
    pub fn bits_for(state: u8) -> usize {
        layers::layers_for(u16::from(state) + 1)
    }

    /// Each is to be read for its bits alone.
    pub(crate) fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.higher)
    }

    /// It is made if it is missing.
    #[inline]
    pub(crate) fn layer_mut(&mut self, layer: usize) -> &mut Self {
        while self.higher.len() < layer {
            self.higher.push(Self::new(self.width, self.height));
        }
        match layer {
            0 => self,
            _ => &mut self.higher[layer - 1],
        }
    }

    /// With every state above 1 made 1.
    pub(crate) fn flattened(mut self) -> Self {
        self.higher.clear();
        self
    }

    #[inline]
    pub(crate) fn words_at(&self, x: usize, y: usize) -> Words {
        let mut words = Words::default();
        for (word, layer) in words.iter_mut().zip(self.layers()) {
            *word = layer.word(x, y);
        }
        words
    }

    /// Whether the higher layers have only cells that the first has.
    pub(crate) fn is_consistent(&self) -> bool {
        let is_inside = |layer: &Self| {
            std::iter::zip(&layer.words, &self.words).all(|(own, first)| own & !first == 0)
        };
        self.higher.iter().all(is_inside)
    }

    /// Without those at the top that have become empty.
    fn used_higher_layers(&self) -> &[Self] {
        let is_used = |layer: &Self| layer.words.iter().any(|&word| word != 0);
        let len = self
            .higher
            .iter()
            .rposition(is_used)
            .map_or(0, |last| last + 1);
        &self.higher[..len]
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.bounds() == other.bounds()
            && self.words == other.words
            && self.used_higher_layers() == other.used_higher_layers()
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.width, self.height, &self.words).hash(hasher);
        Self::hash_slice(self.used_higher_layers(), hasher);
    }
}
