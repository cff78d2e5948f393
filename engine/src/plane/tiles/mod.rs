//! `bitwise` on the plane: the vector kernel over the tiles in which something is happening.
//!
//! A tile is 56×16. With a margin of 4 cells from its neighbours its rows fill a word, and it can
//! go 4 generations at once. A tile that is the same as a step ago, margin and all, would give the
//! same result, so it sleeps until a neighbour changes within reach. Still lifes and blinkers thus
//! cost nothing. Larger tiles would compute more cells that do not change, and smaller ones more
//! margins.

mod atlas;
mod kernel;
mod tile;

use std::sync::OnceLock;
use std::sync::atomic::AtomicI64;

use atlas::{Atlas, Position, VOID, close_gaps};
use kernel::Step;
pub(super) use kernel::TileKernel;
pub(super) use tile::MARGIN;
use tile::{Bands, HEIGHT, INSIDE, Rows, WIDTH, bands};

use crate::bits::{low_bits, ones, pack_flags};
use crate::cells::pattern::{Pattern, PatternBuilder};
use crate::error::Result;
use crate::geometry::Rect;
use crate::runtime::{Budget, Pace, SubBudget, count_steps, push_tightly};

/// A tile's two sets of rows, and its share of the atlas and the lists.
const TILE_BYTES: u64 = 2 * size_of::<Rows>() as u64 * 9 / 8 + 192;
const TILES_PER_SLICE: usize = 1 << 14;

/// The work of one step, in the units of [`super::auto`]. Both factors were measured.
fn cost(awake: f64, all: f64) -> f64 {
    0.6 * awake + 0.001 * all
}

/// About the work of one generation of so many leaves, if all their tiles are awake.
pub(super) fn estimate(leaves: u128) -> f64 {
    // Crowded leaves take little more than a tile each, and a lone one about three.
    let tiles = 1.6 * leaves as f64 + 3.0;
    cost(tiles, tiles) / MARGIN as f64
}

/// Coordinates here count from the centre of the pattern that the tiles were made of.
#[derive(Clone)]
pub(super) struct Tiles {
    atlas: Atlas,
    rows: Vec<Rows>,
    /// Swapped with `rows` after a step. A tile falls asleep only when the two are equal, so it
    /// needs no copying.
    next_rows: Vec<Rows>,
    /// 1 or 0 for each tile, padded to a multiple of 64. Unlike a list, flags are set with no
    /// unpredictable branch.
    awake: Vec<u8>,
    /// The tiles in a step, and what changed in each. Fields only to keep their allocations.
    stepped: Vec<u32>,
    changes: Vec<Bands>,
    /// The generations in the last step. Sleep holds only for steps of the same length.
    stride: usize,
    /// The number of tiles at which the empty ones are next dropped.
    prune_at: usize,
    /// Once it has been counted, steps keep it up to date, since a sleeping tile need not be
    /// counted again.
    population: OnceLock<u64>,
}

impl Tiles {
    pub(super) fn new(pattern: &Pattern, budget: &dyn Budget) -> Result<Self> {
        // A tile meets at most six leaves, so there are at least this many. A regular pattern may
        // be far too large.
        let least = u64::try_from(pattern.occupancy(budget)?.leaves / 6).unwrap_or(u64::MAX);
        budget.reserve(least.saturating_mul(TILE_BYTES))?;

        let mut tiles = Self {
            atlas: Atlas::default(),
            rows: vec![[0; HEIGHT]],
            next_rows: vec![[0; HEIGHT]],
            awake: vec![0; 64],
            stepped: Vec::new(),
            changes: Vec::new(),
            stride: 0,
            prune_at: 0,
            population: OnceLock::new(),
        };
        let (centre_x, centre_y) = pattern.centre;
        pattern.for_each_merged_word(
            0,
            pattern.square(),
            |_| 1,
            budget,
            |x, y, word| {
                tiles.add_word(x - centre_x, y - centre_y, word);
                budget.reserve(tiles.memory())
            },
        )?;
        Ok(tiles)
    }

    /// Adds the cells of a leaf's row, from (x, y) rightward. They lie in one tile or two.
    fn add_word(&mut self, x: i64, y: i64, word: u64) {
        let (width, height) = (WIDTH as i64, HEIGHT as i64);
        let (column, row) = (x.div_euclid(width), y.div_euclid(height));
        let cells = u128::from(word) << MARGIN << x.rem_euclid(width);
        let parts = [cells as u64 & INSIDE, (cells >> WIDTH) as u64 & INSIDE];
        for (column, part) in (column..).zip(parts) {
            if part != 0 {
                let tile = self.at((column, row));
                self.rows[tile][y.rem_euclid(height) as usize] |= part;
            }
        }
    }

    pub(super) fn memory(&self) -> u64 {
        self.rows.len() as u64 * TILE_BYTES
    }

    pub(super) fn population(&self) -> u64 {
        *self.population.get_or_init(|| {
            self.rows
                .as_flattened()
                .iter()
                .map(|row| u64::from(row.count_ones()))
                .sum()
        })
    }

    /// Spares the steps from counting.
    pub(super) fn forget_population(&mut self) {
        self.population.take();
    }

    /// The bounding box, for a pattern with that centre.
    pub(super) fn bounds(&self, (centre_x, centre_y): (i64, i64)) -> Rect {
        let is_inside = |at: i64, len: usize, start: i64, room: u64| {
            (at >= start) & (at + len as i64 <= start + room as i64)
        };

        let mut bounds = Rect::default();
        // The newest tiles are mostly the outermost, after which few others need a look.
        for (rows, (column, row)) in self.rows.iter().zip(&self.atlas.positions).rev() {
            let x = centre_x + column * WIDTH as i64;
            let y = centre_y + row * HEIGHT as i64;
            if is_inside(x, WIDTH, bounds.x, bounds.width)
                & is_inside(y, HEIGHT, bounds.y, bounds.height)
            {
                continue;
            }
            if let Some(live) = tile::live_bounds(rows) {
                bounds = bounds.union(Rect {
                    x: x + live.x,
                    y: y + live.y,
                    ..live
                });
            }
        }
        bounds
    }

    /// Whether full steps would change nothing any more.
    pub(super) fn is_settled(&self) -> bool {
        self.stride == MARGIN && !self.awake.contains(&1)
    }

    /// Advances by `generations`, at most [`MARGIN`], and returns the work that it took. After an
    /// error the cells are as they were.
    pub(super) fn step(
        &mut self,
        generations: usize,
        kernel: &TileKernel,
        threads: usize,
        budget: &dyn Budget,
    ) -> Result<u64> {
        if self.rows.len() >= self.prune_at {
            self.prune();
        }
        let mut pace = Pace::new(budget, TILES_PER_SLICE);
        if self.stride != generations {
            self.wake_all(generations, &mut pace, budget)?;
        }
        self.list_awake();
        // A tile that changes may bring new ones into being, though seldom more than one.
        budget.reserve(self.memory() + self.stepped.len() as u64 * TILE_BYTES)?;

        self.changes.resize(self.stepped.len(), Bands::default());
        let population = self.population.take();
        let gained = AtomicI64::new(0);
        let slices = self
            .stepped
            .chunks(TILES_PER_SLICE)
            .zip(self.changes.chunks_mut(TILES_PER_SLICE));
        for (chosen, changes) in slices {
            pace.spend(chosen.len())?;
            count_steps(16 * chosen.len());
            let step = Step {
                chosen,
                generations,
                around: &self.atlas.around,
                rows: &self.rows,
                next_rows: &mut self.next_rows,
                first: 0,
                changes,
                gained: population.is_some().then_some(&gained),
            };
            kernel.run(step, threads.min(budget.threads()));
        }
        if let Some(before) = population {
            self.population = before.saturating_add_signed(gained.into_inner()).into();
        }
        std::mem::swap(&mut self.rows, &mut self.next_rows);

        self.awake.fill(0);
        for order in 0..self.stepped.len() {
            self.wake_around(
                self.stepped[order] as usize,
                self.changes[order],
                generations,
            );
        }
        Ok(cost(self.stepped.len() as f64, self.rows.len() as f64).ceil() as u64)
    }

    /// Begins steps of another length, as if every live cell had just changed.
    fn wake_all(
        &mut self,
        generations: usize,
        pace: &mut Pace<'_>,
        budget: &dyn Budget,
    ) -> Result<()> {
        for tile in 1..self.rows.len() {
            pace.spend(1)?;
            budget.reserve(self.memory())?;
            let live = bands(0, generations, |y| self.rows[tile][y]);
            self.wake_around(tile, live, generations);
        }
        self.stride = generations;
        Ok(())
    }

    fn list_awake(&mut self) {
        self.stepped.clear();
        let (groups, _) = self.awake.as_chunks();
        for (first, flags) in (0..).step_by(64).zip(groups) {
            let tiles = ones(pack_flags(flags)).map(|offset| first + offset as u32);
            self.stepped.extend(tiles);
        }
    }

    /// Wakes the tiles that hold one of the `changes` of `tile`, or are within so many
    /// `generations` of one.
    #[inline(always)]
    fn wake_around(&mut self, tile: usize, changes: Bands, generations: usize) {
        let columns = [
            low_bits(generations) << MARGIN,
            INSIDE,
            low_bits(generations) << (MARGIN + WIDTH - generations),
        ];
        let touches = |direction: usize| changes[direction / 3] & columns[direction % 3] != 0;
        let awake = &mut self.awake[..];
        for (direction, &neighbour) in self.atlas.around[tile].iter().enumerate() {
            awake[neighbour as usize] |= u8::from(touches(direction));
        }
        // Those that do not exist have woken the void instead.
        if std::mem::take(&mut awake[VOID]) != 0 {
            let around = self.atlas.around[tile];
            for direction in
                (0..9).filter(|&direction| touches(direction) && around[direction] as usize == VOID)
            {
                let neighbour = self.at(self.atlas.beside(tile, direction));
                self.awake[neighbour] = 1;
            }
        }
    }

    /// The tile at `position`, made if need be.
    fn at(&mut self, position: Position) -> usize {
        self.atlas.find(position).unwrap_or_else(|| {
            push_tightly(&mut self.rows, [0; HEIGHT]);
            push_tightly(&mut self.next_rows, [0; HEIGHT]);
            self.pad_flags();
            self.atlas.add(position)
        })
    }

    fn pad_flags(&mut self) {
        self.awake.resize(self.rows.len().next_multiple_of(64), 0);
    }

    /// Drops the empty, sleeping tiles that spaceships leave behind.
    fn prune(&mut self) {
        let is_needed =
            |&tile: &usize| tile == VOID || self.awake[tile] != 0 || self.rows[tile] != [0; HEIGHT];
        let kept: Vec<usize> = (0..self.rows.len()).filter(is_needed).collect();
        self.atlas.keep(&kept);
        close_gaps(&mut self.rows, &kept);
        close_gaps(&mut self.next_rows, &kept);
        close_gaps(&mut self.awake, &kept);
        self.pad_flags();
        self.prune_at = kept.len() + kept.len() / 2 + 64;
    }

    /// Makes these cells the root of `pattern`, whose tree keeps what it remembers.
    pub(super) fn store(&self, pattern: &mut Pattern, budget: &dyn Budget) -> Result<()> {
        let budget = SubBudget::new(budget, self.memory());
        let mut builder = PatternBuilder::new(&budget);
        for (rows, (x, y)) in self.rows.iter().zip(&self.atlas.positions) {
            for (row, &word) in rows.iter().enumerate().filter(|(_, word)| **word != 0) {
                builder.add_word(
                    x * WIDTH as i64,
                    y * HEIGHT as i64 + row as i64,
                    word >> MARGIN,
                )?;
            }
        }
        builder.finish_in(pattern)
    }
}
