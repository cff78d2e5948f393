//! Many finite boards of one size, stepped together. Many small boards go through a kernel that has
//! a board in each bit of a vector. A few, large ones, or those of another family of rules, each
//! run as a world.

mod bytes;
mod cycles;
mod kernel;

use std::num::NonZeroU64;

use kernel::Advance;

use crate::bits::{add_bits, bits_at, low_bits};
use crate::cells::Grid;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Edges, Enclosure, Symmetry};
use crate::rule::{AnyRule, Rule};
use crate::runtime::{Budget, Pace, SubBudget, unlimited};
use crate::vector::Backend;
use crate::vector::circuit::with_circuit;
use crate::world::AnyWorld;

/// Words that are copied or counted between two questions to a budget.
const SLICE: usize = 1 << 16;

/// Many finite boards of one size under one rule, a bit a cell. Each evolves as a
/// [`World`](crate::World) of its own would. As in a [`Grid`], states above 1 take more bits.
///
/// ```
/// use life_engine::{Batch, Edges, Grid, Rule, World};
///
/// let soup = |seed| Grid::random(25, 25, 0.4, seed);
/// let mut batch = Batch::from_grids((0..1000).map(soup))?.with_edges(Edges::Torus);
/// batch.advance(10);
///
/// let mut world = World::torus(soup(7), Rule::LIFE);
/// world.advance(10)?;
/// assert_eq!(batch.get(7).as_ref(), world.grid());
/// # Ok::<(), life_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Batch {
    len: usize,
    width: usize,
    height: usize,
    /// The boards end to end with no padding, each as a [`Grid`] has its cells. Spare bits are
    /// zero.
    words: Vec<u64>,
    /// The same for each of the higher [layers](crate::layers).
    higher: Vec<Vec<u64>>,
    edges: Edges,
    rule: AnyRule,
    backend: Backend,
    threads: usize,
    cell_updates: u64,
}

impl Batch {
    /// A batch with no boards yet, bounded and under Conway's rule.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            len: 0,
            width,
            height,
            words: vec![0; words_for(0)],
            higher: Vec::new(),
            edges: Edges::Bounded,
            rule: AnyRule::LIFE,
            backend: Backend::detect(),
            threads: 1,
            cell_updates: 0,
        }
    }

    /// Fails as [`push`](Self::push) does, with the size of the first grid.
    pub fn from_grids(grids: impl IntoIterator<Item = Grid>) -> Result<Self> {
        let mut grids = grids.into_iter().peekable();
        let mut batch = grids.peek().map_or(Self::new(0, 0), |first| {
            Self::new(first.width(), first.height())
        });
        grids.try_for_each(|grid| batch.push(&grid)).map(|()| batch)
    }

    /// `len` soups, of which number i is [`Grid::random`] with `seed` + i.
    pub fn random(
        len: usize,
        width: usize,
        height: usize,
        density: f64,
        seed: u64,
        budget: &dyn Budget,
    ) -> Result<Self> {
        Self::from_fn(len, width, height, budget, |index| {
            let seed = seed.wrapping_add(index as u64);
            Grid::random_within(width, height, density, seed, budget)
        })
    }

    /// `len` boards, which `make` gives by their numbers. Fails if one has another size.
    pub fn from_fn(
        len: usize,
        width: usize,
        height: usize,
        budget: &dyn Budget,
        mut make: impl FnMut(usize) -> Result<Grid>,
    ) -> Result<Self> {
        let mut batch = Self::dead(len, width, height, budget)?;
        let one_grid = if len > 0 { batch.cells() as u64 / 8 } else { 0 };
        budget.reserve(batch.memory() + one_grid)?;

        let mut pace = Pace::new(budget, 1 << 18);
        for index in 0..len {
            pace.spend(batch.cells() + 64)?;
            let grid = make(index)?;
            batch.check_size(index, &grid)?;
            batch.make_room_for(&grid, budget)?;
            batch.fill(index, &grid);
        }
        Ok(batch)
    }

    fn dead(len: usize, width: usize, height: usize, budget: &dyn Budget) -> Result<Self> {
        let Some(bits) = width
            .checked_mul(height)
            .and_then(|cells| cells.checked_mul(len))
        else {
            let message = format!("{len} boards of {width}×{height} are too large");
            return Err(Error::new(ErrorKind::TooLarge, message));
        };
        if len > 0 && bits == 0 {
            return Err(no_cells());
        }
        budget.reserve(8 * words_for(bits) as u64)?;
        Ok(Self {
            len,
            words: vec![0; words_for(bits)],
            ..Self::new(width, height)
        })
    }

    /// Adds a board. Fails if its size is not the batch's, or if it has no cells.
    pub fn push(&mut self, grid: &Grid) -> Result<()> {
        self.check_size(self.len, grid)?;
        if self.cells() == 0 {
            return Err(no_cells());
        }
        let index = self.push_dead();
        self.fill(index, grid);
        Ok(())
    }

    fn check_size(&self, index: usize, grid: &Grid) -> Result<()> {
        let Self { width, height, .. } = *self;
        if grid.width() == width && grid.height() == height {
            return Ok(());
        }
        Err(Error::invalid_pattern(format!(
            "board {index} is {}×{}, but the batch's boards are {width}×{height}",
            grid.width(),
            grid.height()
        )))
    }

    /// Gives its number.
    fn push_dead(&mut self) -> usize {
        self.len += 1;
        let words = words_for(self.len * self.cells());
        for layer in std::iter::once(&mut self.words).chain(&mut self.higher) {
            layer.resize(words, 0);
        }
        self.len - 1
    }

    /// Adds board number `index` of `source`, whose boards have the same size and two states.
    fn push_from(&mut self, source: &Self, index: usize) {
        let start = self.push_dead() * self.cells();
        for (at, word) in (start..).step_by(64).zip(source.board(index)) {
            add_bits(&mut self.words, at, word);
        }
    }

    /// A batch like this one, with only the boards of those numbers.
    fn select(&self, indices: &[usize]) -> Self {
        let mut words = Vec::with_capacity(words_for(indices.len() * self.cells()));
        words.resize(words_for(0), 0);
        let mut selection = self.with_words(0, words);
        for &index in indices {
            selection.push_from(self, index);
        }
        selection
    }

    /// A batch like this one, with other boards.
    fn with_words(&self, len: usize, words: Vec<u64>) -> Self {
        Self {
            len,
            words,
            higher: Vec::new(),
            rule: self.rule.clone(),
            ..*self
        }
    }

    /// Sets what the boards' edges do.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// Sets the rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        self.with_any_rule(rule.into())
    }

    /// Sets a rule of any family. A board with a state that it lacks is an error when it is stepped.
    #[must_use]
    pub fn with_any_rule(self, rule: AnyRule) -> Self {
        Self { rule, ..self }
    }

    /// Fails, and says where, if a board has a state that the rule lacks.
    pub fn check_states(&self, budget: &dyn Budget) -> Result<()> {
        if self.higher.is_empty() {
            return Ok(());
        }
        for (index, grid) in self.iter().enumerate() {
            budget.check()?;
            if let Some((x, y, state)) = grid.view().find_beyond(self.rule.states(), budget)? {
                let place = format!("board {index}, row {y}, column {x} (counted from 0)");
                return Err(self.rule.lacks_state(state.into(), &place));
            }
        }
        Ok(())
    }

    /// Uses these vector instructions instead of the fastest.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Allows so many threads, the caller's included. The default is one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: threads.max(1),
            ..self
        }
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The columns of each board.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows of each board.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The bytes that the cells take.
    pub fn memory(&self) -> u64 {
        (size_of_val(&self.words[..]) * (1 + self.higher.len())) as u64
    }

    /// The cells that have really been computed, which leaves out the periods that a long run
    /// skipped.
    pub fn cell_updates(&self) -> u64 {
        self.cell_updates
    }

    /// Board number `index`, if there is one.
    pub fn get(&self, index: usize) -> Option<Grid> {
        (index < self.len).then(|| self.grid(index))
    }

    fn grid(&self, index: usize) -> Grid {
        let mut grid = Grid::new(self.width, self.height);
        for (layer, words) in std::iter::once(&self.words).chain(&self.higher).enumerate() {
            let cells = self.board_in(words, index);
            for (word, cells) in grid.layer_mut(layer).words_mut().iter_mut().zip(cells) {
                *word = cells;
            }
        }
        grid
    }

    /// The boards in order.
    pub fn iter(&self) -> impl Iterator<Item = Grid> {
        (0..self.len).map(|index| self.grid(index))
    }

    /// The number of live cells of each board.
    pub fn populations(&self) -> impl ExactSizeIterator<Item = u64> {
        (0..self.len).map(|index| {
            self.board(index)
                .map(|word| u64::from(word.count_ones()))
                .sum()
        })
    }

    /// Advances every board.
    ///
    /// # Panics
    ///
    /// For spheres that are not square.
    pub fn advance(&mut self, generations: u64) {
        *self = unlimited(|budget| self.advanced(generations, budget));
    }

    /// The batch as it is `generations` later, unless `budget` stops the work or the edges do not
    /// fit the size.
    pub fn advanced(&self, generations: u64, budget: &dyn Budget) -> Result<Self> {
        self.enclosure()?;
        let dead = Self::dead(self.len, self.width, self.height, budget)?;
        let mut next = self.with_words(self.len, dead.words);
        let held = next.memory() * self.rule.bits_per_cell() as u64;
        budget.reserve(held)?;
        let budget = SubBudget::new(budget, held);

        if generations == 0 && self.higher.is_empty() {
            next.copy_cells(self, &budget)?;
        } else if let Some(rule) = self.rule_of_kernel(self.len, generations) {
            next.copy_cells(self, &budget)?;
            next.advance_together(rule, generations, &mut [], &budget)?;
        } else {
            next.advance_one_by_one(self, generations, &budget)?;
        }
        Ok(next)
    }

    /// None unless the kernel can take so many of its boards that far, and is the quicker way.
    fn rule_of_kernel(&self, boards: usize, generations: u64) -> Option<Rule> {
        let suits = self.higher.is_empty() && kernel::suits(boards, self.cells(), generations);
        self.rule.two_state().filter(|_| suits)
    }

    /// Also gives the first generation, if any, at which each board was as it is now.
    fn advanced_watching(
        &self,
        rule: Rule,
        generations: u64,
        budget: &dyn Budget,
    ) -> Result<(Self, Vec<Option<NonZeroU64>>)> {
        let mut next = self.advanced(0, budget)?;
        let mut returns = vec![None; self.len];
        next.advance_together(rule, generations, &mut returns, budget)?;
        Ok((next, returns))
    }

    fn enclosure(&self) -> Result<Enclosure> {
        Enclosure::new(self.edges, self.width as u64, self.height as u64)
    }

    fn copy_cells(&mut self, source: &Self, budget: &dyn Budget) -> Result<()> {
        for (to, from) in self.words.chunks_mut(SLICE).zip(source.words.chunks(SLICE)) {
            budget.check()?;
            to.copy_from_slice(from);
        }
        Ok(())
    }

    fn advance_together(
        &mut self,
        rule: Rule,
        generations: u64,
        returns: &mut [Option<NonZeroU64>],
        budget: &dyn Budget,
    ) -> Result<()> {
        let task = Advance {
            edges: self.enclosure()?.edges,
            words: &mut self.words,
            returns,
            len: self.len,
            width: self.width,
            height: self.height,
            generations,
            threads: self.threads.min(budget.threads()).max(1),
            budget,
        };
        // The kernel adds up columns, and not rows.
        with_circuit(self.backend, rule.turned(Symmetry::TRANSPOSE), task)?;
        self.cell_updates += (self.len * self.cells()) as u64 * generations;
        Ok(())
    }

    /// Fills this dead batch with what each board of `source` becomes as a world.
    fn advance_one_by_one(
        &mut self,
        source: &Self,
        generations: u64,
        budget: &dyn Budget,
    ) -> Result<()> {
        for index in 0..source.len {
            budget.check()?;
            let mut world = source.world(index, budget)?;
            world.advance_within(generations, budget)?;
            world.prepare_view(budget)?;
            self.cell_updates += world.cell_updates().unwrap_or(0);
            self.fill(index, &*world.view().to_grid(budget)?);
        }
        Ok(())
    }

    fn world(&self, index: usize, budget: &dyn Budget) -> Result<AnyWorld> {
        let world = AnyWorld::enclosed(self.grid(index), self.edges, self.rule.clone(), budget)?;
        Ok(world.with_backend(self.backend).with_threads(self.threads))
    }

    fn cells(&self) -> usize {
        self.width * self.height
    }

    /// The cells of a board, 64 at a time.
    #[inline(always)]
    fn board(&self, index: usize) -> impl Iterator<Item = u64> {
        self.board_in(&self.words, index)
    }

    #[inline(always)]
    fn board_in(&self, layer: &[u64], index: usize) -> impl Iterator<Item = u64> {
        let cells = self.cells();
        (0..cells)
            .step_by(64)
            .map(move |at| bits_at(layer, index * cells + at) & low_bits(cells - at))
    }

    /// Reserves the layers that `grid` would add.
    fn make_room_for(&self, grid: &Grid, budget: &dyn Budget) -> Result<()> {
        if grid.bits_per_cell() <= 1 + self.higher.len() {
            return Ok(());
        }
        budget.reserve((size_of_val(&self.words[..]) * grid.bits_per_cell()) as u64 + grid.memory())
    }

    /// Gives a dead board the cells of `grid`.
    fn fill(&mut self, index: usize, grid: &Grid) {
        let cells = self.cells();
        while 1 + self.higher.len() < grid.bits_per_cell() {
            self.higher.push(vec![0; self.words.len()]);
        }
        for (words, layer) in std::iter::once(&mut self.words)
            .chain(&mut self.higher)
            .zip(grid.layers())
        {
            for (at, &word) in (0..cells).step_by(64).zip(layer.words()) {
                add_bits(words, index * cells + at, word);
            }
        }
    }
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Batch of {} boards of {}×{}",
            self.len, self.width, self.height
        )
    }
}

fn no_cells() -> Error {
    Error::invalid_pattern("a board of a batch needs at least one cell")
}

/// With a spare word, so that 64 cells can be read from anywhere.
fn words_for(bits: usize) -> usize {
    bits / 64 + 2
}
