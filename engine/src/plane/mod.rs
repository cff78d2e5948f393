//! The infinite plane, on HashLife or on active tiles.

mod auto;
mod hashlife;
mod tiles;

use auto::Chooser;
use hashlife::SquareKernel;
use tiles::{MARGIN, TileKernel, Tiles};

use crate::algorithm::{Algorithm, Options};
use crate::budget::{Beside, Budget};
use crate::error::{ErrorKind, Result};
use crate::pattern::Pattern;
use crate::pattern::tree::Id;
use crate::rule::Rule;

/// HashLife's first step: as far as one run of the kernel goes.
const FIRST_LOG_STEPS: u32 = 4;

#[derive(Clone)]
pub(crate) struct Plane {
    /// Current whenever `advance` is not running.
    pattern: Pattern,
    /// The same cells, while tiles are the algorithm in use.
    tiles: Option<Box<Tiles>>,
    /// The generations by which `tiles` are ahead of `pattern`.
    lead: u64,
    /// The tree's memory above which tiles, which leave a tree behind at every advance, have it collected.
    collect_at: u64,
    chooser: Chooser,
}

/// What one advance works with.
struct Advance<'a> {
    squares: SquareKernel,
    tiles: TileKernel,
    budget: &'a dyn Budget,
    /// The generation of the pattern, and the one to reach.
    generation: &'a mut u64,
    end: u64,
}

impl Plane {
    pub(crate) fn new(pattern: Pattern) -> Self {
        Self { pattern, tiles: None, lead: 0, collect_at: 0, chooser: Chooser::default() }
    }

    pub(crate) fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    pub(crate) fn algorithm(&self) -> Algorithm {
        if self.tiles.is_some() { Algorithm::Bitwise } else { Algorithm::HashLife }
    }

    pub(crate) fn memory(&self) -> u64 {
        self.pattern.tree.memory() + self.tiles.as_ref().map_or(0, |tiles| tiles.memory())
    }

    /// Adds to `generation` as far as it gets.
    pub(crate) fn advance(
        &mut self,
        generations: u64,
        generation: &mut u64,
        rule: Rule,
        options: Options,
        budget: &dyn Budget,
    ) -> Result<()> {
        let end = *generation + generations;
        let (squares, tiles) = (SquareKernel::new(options.backend, rule), TileKernel::new(options.backend, rule));
        let mut advance = Advance { squares, tiles, budget, generation, end };
        let outcome = self.run(options.algorithm, &mut advance);
        let stored = self.store_tiles(&mut advance);
        outcome.and(stored)
    }

    fn run(&mut self, mut wanted: Algorithm, advance: &mut Advance<'_>) -> Result<()> {
        while *advance.generation + self.lead < advance.end {
            advance.budget.check()?;
            let chosen = match wanted {
                Algorithm::Auto => self.chooser.choose(self.algorithm(), advance.end - *advance.generation - self.lead),
                wanted => wanted,
            };
            if chosen == Algorithm::HashLife {
                self.step_hashlife(wanted == Algorithm::Auto, advance)?;
                continue;
            }
            match self.step_tiles(advance) {
                Err(error) if error.kind() == ErrorKind::OutOfMemory && wanted == Algorithm::Auto => {
                    wanted = Algorithm::HashLife;
                    // If even storing the tiles takes too much, HashLife starts from where they did.
                    let _ = self.store_tiles(advance);
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn step_hashlife(&mut self, observed: bool, advance: &mut Advance<'_>) -> Result<()> {
        self.store_tiles(advance)?;
        let after_tiles = self.tiles.take().is_some();
        if self.pattern.root == Id::EMPTY {
            *advance.generation = advance.end;
            return Ok(());
        }
        // Steps double, which costs little more than one leap and shows early how HashLife fares.
        let remaining = advance.end - *advance.generation;
        let log_steps = remaining.ilog2().min(advance.generation.checked_ilog2().unwrap_or(0).max(FIRST_LOG_STEPS));
        if observed {
            self.chooser.estimate(&self.pattern, after_tiles);
        }
        let work = hashlife::step(&mut self.pattern, log_steps, &advance.squares, advance.budget)?;
        self.chooser.record(Algorithm::HashLife, 1 << log_steps, work);
        *advance.generation += 1 << log_steps;
        Ok(())
    }

    fn step_tiles(&mut self, advance: &Advance<'_>) -> Result<()> {
        let tiles = match &mut self.tiles {
            Some(tiles) => tiles,
            none => {
                none.insert(Box::new(Tiles::new(&self.pattern, &Beside(self.pattern.tree.memory(), advance.budget))?))
            }
        };
        let remaining = advance.end - *advance.generation - self.lead;
        if tiles.is_settled() && remaining >= MARGIN as u64 {
            self.lead += remaining - remaining % MARGIN as u64;
            return Ok(());
        }
        let generations = remaining.min(MARGIN as u64);
        let work =
            tiles.step(generations as usize, &advance.tiles, &Beside(self.pattern.tree.memory(), advance.budget))?;
        self.chooser.record(Algorithm::Bitwise, generations, work);
        self.lead += generations;
        Ok(())
    }

    /// Brings the pattern level with the tiles. If that fails, the tiles and their lead are lost.
    fn store_tiles(&mut self, advance: &mut Advance<'_>) -> Result<()> {
        let lead = std::mem::take(&mut self.lead);
        let Some(tiles) = self.tiles.take_if(|_| lead > 0) else { return Ok(()) };
        if self.pattern.tree.memory() > self.collect_at {
            self.pattern.collect_garbage();
            self.collect_at = 2 * self.pattern.tree.memory() + tiles.memory();
        }
        tiles.store(&mut self.pattern, &Unstoppable(advance.budget))?;
        *advance.generation += lead;
        self.tiles = Some(tiles);
        Ok(())
    }
}

/// A budget that can pause work but not stop it, so that stopping does not lose what has been computed.
struct Unstoppable<'a>(&'a dyn Budget);

impl Budget for Unstoppable<'_> {
    fn check(&self) -> Result<()> {
        self.0.check().or(Ok(()))
    }

    fn reserve(&self, bytes: u64) -> Result<()> {
        self.0.reserve(bytes)
    }
}
