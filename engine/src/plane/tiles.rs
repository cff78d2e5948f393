//! `bitwise` on the plane: the vector kernel over the tiles in which something is happening.
//!
//! A tile is 48×48. With a margin of 8 cells from its neighbours it fills the kernel's 64×64 square and can go 8
//! generations at once. A tile whose square is the same as a step ago would give the same result, so it sleeps until
//! a neighbour changes within its margin. Still lifes and blinkers thus cost nothing.

use foldhash::HashMap;

use super::square::SquareKernel;
use crate::bits::low_bits;
use crate::budget::{Budget, Pace};
use crate::error::Result;
use crate::pattern::{Pattern, PatternBuilder};

/// The generations in a full step.
pub(super) const MARGIN: usize = 8;
const SIDE: usize = 64 - 2 * MARGIN;
const ROW: u64 = (1 << SIDE) - 1;
/// The cost of stepping one tile, in the units of [`super::auto`].
pub(super) const TILE_COST: u64 = 4;
/// A tile, its next rows, and its share of the index and the lists.
pub(super) const TILE_BYTES: u64 = (size_of::<Tile>() + size_of::<Rows>() + 96) as u64;

type Rows = [u64; SIDE];
/// The index of the tile that stands for all those that do not exist. It stays empty.
const VOID: usize = 0;

#[derive(Clone)]
struct Tile {
    rows: Rows,
    /// The 3×3 tiles around it, itself in the middle, row by row.
    around: [u32; 9],
    /// Its column and row among tiles.
    place: (i64, i64),
    awake: bool,
}

impl Tile {
    const EMPTY: Self = Self { rows: [0; SIDE], around: [VOID as u32; 9], place: (0, 0), awake: false };
}

fn beside((x, y): (i64, i64), direction: usize) -> (i64, i64) {
    (x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1)
}

/// Coordinates here count from the centre of the pattern that the tiles were made of.
#[derive(Clone)]
pub(super) struct Tiles {
    tiles: Vec<Tile>,
    index: HashMap<(i64, i64), usize>,
    awake: Vec<usize>,
    /// The rows that the awake tiles will have. A field only to keep its allocation.
    next: Vec<Rows>,
    /// The generations in the last step. Sleep holds only for steps of the same length.
    stride: usize,
    /// The number of tiles at which the empty ones are next dropped.
    prune_at: usize,
}

impl Tiles {
    pub(super) fn new(pattern: &Pattern, budget: &dyn Budget) -> Result<Self> {
        let held = pattern.tree.memory();
        // Nine leaves cover four tiles, so there are at least this many. A regular pattern may be far too large.
        let least = u64::try_from(pattern.occupied_leaves() / 9 * 4).unwrap_or(u64::MAX);
        budget.claim(least.saturating_mul(TILE_BYTES).saturating_add(held))?;

        let mut tiles = Self {
            tiles: vec![Tile::EMPTY],
            index: HashMap::default(),
            awake: vec![],
            next: vec![],
            stride: 0,
            prune_at: 0,
        };
        let side = SIDE as i64;
        pattern.for_each_word(pattern.square(), budget, |x, y, word| {
            let (x, y) = (x - pattern.centre.0, y - pattern.centre.1);
            let cells = u128::from(word) << x.rem_euclid(side);
            for (column, part) in [(0, cells as u64 & ROW), (1, (cells >> SIDE) as u64)] {
                if part != 0 {
                    let tile = tiles.at((x.div_euclid(side) + column, y.div_euclid(side)));
                    tiles.tiles[tile].rows[y.rem_euclid(side) as usize] |= part;
                }
            }
            budget.claim(held + tiles.memory())
        })?;
        Ok(tiles)
    }

    pub(super) fn memory(&self) -> u64 {
        self.tiles.len() as u64 * TILE_BYTES
    }

    /// Whether full steps would change nothing any more.
    pub(super) fn is_settled(&self) -> bool {
        self.stride == MARGIN && self.awake.is_empty()
    }

    /// Advances by `generations`, at most [`MARGIN`], and returns the work that it took. `held` is the memory that
    /// the work holds elsewhere. After an error the cells are as they were.
    pub(super) fn step(
        &mut self,
        generations: usize,
        kernel: &SquareKernel,
        held: u64,
        budget: &dyn Budget,
    ) -> Result<u64> {
        if self.tiles.len() >= self.prune_at {
            self.prune();
        }
        if self.stride != generations {
            for tile in 1..self.tiles.len() {
                budget.claim(held + self.memory())?;
                self.wake_around(tile, self.tiles[tile].rows);
            }
            self.stride = generations;
        }
        // A tile that changes may bring new ones into being, though seldom more than one.
        budget.claim(held + self.memory() + self.awake.len() as u64 * TILE_BYTES)?;

        let mut pace = Pace::new(budget, 1 << 12);
        self.next.clear();
        for &tile in &self.awake {
            pace.spend(1)?;
            let mut square = self.square(tile);
            kernel(&mut square, generations);
            self.next.push(std::array::from_fn(|y| square[MARGIN + y] >> MARGIN & ROW));
        }

        let stepped = std::mem::take(&mut self.awake);
        stepped.iter().for_each(|&tile| self.tiles[tile].awake = false);
        for (order, &tile) in stepped.iter().enumerate() {
            let (rows, next) = (&mut self.tiles[tile].rows, &self.next[order]);
            let changes = std::array::from_fn(|y| rows[y] ^ next[y]);
            *rows = *next;
            self.wake_around(tile, changes);
        }
        Ok(stepped.len() as u64 * TILE_COST)
    }

    /// The tile with its margin.
    fn square(&self, tile: usize) -> [u64; 64] {
        let around = self.tiles[tile].around.map(|neighbour| &self.tiles[neighbour as usize].rows);
        let mut square = [0; 64];
        let (top, rest) = square.split_at_mut(MARGIN);
        let (middle, bottom) = rest.split_at_mut(SIDE);
        for (part, first_row, tiles) in [(top, SIDE - MARGIN, 0), (middle, 0, 3), (bottom, 0, 6)] {
            let [west, own, east] = [0, 1, 2].map(|column| &around[tiles + column][first_row..]);
            for (((row, west), own), east) in part.iter_mut().zip(west).zip(own).zip(east) {
                *row = west >> (SIDE - MARGIN) | own << MARGIN | east << (SIDE + MARGIN);
            }
        }
        square
    }

    /// Wakes the tiles whose squares hold one of `changes`, which are cells of `tile`.
    #[inline]
    fn wake_around(&mut self, tile: usize, changes: Rows) {
        let any = |rows: &[u64]| rows.iter().fold(0, |any, row| any | row);
        let bands = [any(&changes[..MARGIN]), any(&changes), any(&changes[SIDE - MARGIN..])];
        let columns = [low_bits(MARGIN), ROW, low_bits(MARGIN) << (SIDE - MARGIN)];
        for direction in (0..9).filter(|direction| bands[direction / 3] & columns[direction % 3] != 0) {
            let neighbour = match self.tiles[tile].around[direction] as usize {
                VOID => self.at(beside(self.tiles[tile].place, direction)),
                neighbour => neighbour,
            };
            if !std::mem::replace(&mut self.tiles[neighbour].awake, true) {
                self.awake.push(neighbour);
            }
        }
    }

    /// The tile at `place`, made if need be.
    fn at(&mut self, place: (i64, i64)) -> usize {
        self.index.get(&place).copied().unwrap_or_else(|| self.insert(Tile { place, ..Tile::EMPTY }))
    }

    fn insert(&mut self, tile: Tile) -> usize {
        let (new, place) = (self.tiles.len(), tile.place);
        self.awake.extend(tile.awake.then_some(new));
        self.tiles.push(Tile { around: Tile::EMPTY.around, ..tile });
        self.index.insert(place, new);
        for direction in 0..9 {
            if let Some(&neighbour) = self.index.get(&beside(place, direction)) {
                self.tiles[new].around[direction] = neighbour as u32;
                self.tiles[neighbour].around[8 - direction] = new as u32;
            }
        }
        new
    }

    /// Drops the empty, sleeping tiles that spaceships leave behind.
    fn prune(&mut self) {
        self.next = Vec::new();
        self.index.clear();
        self.awake.clear();
        let old = std::mem::replace(&mut self.tiles, vec![Tile::EMPTY]);
        for tile in old.into_iter().filter(|tile| tile.awake || tile.rows != Tile::EMPTY.rows) {
            self.insert(tile);
        }
        self.prune_at = 2 * self.tiles.len() + 64;
    }

    /// Makes these cells the root of `pattern`, whose tree keeps what it remembers.
    pub(super) fn store(&self, pattern: &mut Pattern, budget: &dyn Budget) -> Result<()> {
        let mut builder = PatternBuilder::beside(self.memory(), budget);
        for Tile { rows, place: (x, y), .. } in &self.tiles {
            for (row, &word) in rows.iter().enumerate().filter(|(_, word)| **word != 0) {
                builder.add_word(x * SIDE as i64, y * SIDE as i64 + row as i64, word)?;
            }
        }
        (pattern.root, pattern.level) = builder.finish_in(&mut pattern.tree)?;
        Ok(())
    }
}
