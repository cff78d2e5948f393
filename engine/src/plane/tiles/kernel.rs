//! Stepping tiles in groups, one tile to each lane of a vector.
//!
//! A row's neighbours are then the neighbouring vectors, so no lane ever needs another. Each generation spoils one
//! more row at the top and at the bottom of the margin, and those rows are not computed again.

use super::atlas::{Around, HERE, NORTH, SOUTH};
use super::tile::{Bands, HEIGHT, INSIDE, MARGIN, Rows, WIDTH, bands};
use crate::rule::Rule;
use crate::vector::circuit::{Circuit, CircuitTask, Triple, with_circuit};
use crate::vector::{Backend, MOST_LANES, Vector, transpose_lanes};

/// Where a tile's own rows start among those of a group. The margin is loaded a whole square of lanes at a time.
const TOP: usize = MARGIN.next_multiple_of(MOST_LANES);

/// One step of some tiles.
pub(super) struct Step<'a> {
    pub(super) chosen: &'a [u32],
    /// From 1 to [`MARGIN`].
    pub(super) generations: usize,
    pub(super) around: &'a [Around],
    pub(super) rows: &'a [Rows],
    /// Takes the new rows of the chosen tiles.
    pub(super) next_rows: &'a mut [Rows],
    /// Takes the cells that changed in each of them, in their order.
    pub(super) changes: &'a mut Vec<Bands>,
    /// Of all tiles, to be kept up to date.
    pub(super) population: Option<&'a mut u64>,
}

/// Carries out a [`Step`].
pub(in crate::plane) struct TileKernel(Box<dyn Fn(Step<'_>) + Send + Sync>);

impl TileKernel {
    pub(in crate::plane) fn new(backend: Backend, rule: Rule) -> Self {
        struct Build;

        impl CircuitTask for Build {
            type Output = TileKernel;

            fn run<V: Vector, C: Circuit<V>>(self, circuit: C) -> TileKernel {
                TileKernel(Box::new(move |step| {
                    V::enter(
                        #[inline(always)]
                        || run(step, &circuit),
                    );
                }))
            }
        }

        with_circuit(backend, rule, Build)
    }

    pub(super) fn run(&self, step: Step<'_>) {
        self.0(step);
    }
}

#[inline(always)]
fn run<V: Vector>(mut step: Step<'_>, circuit: &impl Circuit<V>) {
    let mut rows = [V::splat(0); TOP + HEIGHT + TOP];
    let rim = MARGIN.next_multiple_of(V::LANES);
    for group in step.chosen.chunks(V::LANES) {
        // The spare lanes of the last group repeat its last tile.
        let tiles: [usize; MOST_LANES] = std::array::from_fn(|lane| group[lane.min(group.len() - 1)] as usize);
        load(&step, &tiles, NORTH, HEIGHT - rim, &mut rows[TOP - rim..TOP]);
        load(&step, &tiles, HERE, 0, &mut rows[TOP..][..HEIGHT]);
        load(&step, &tiles, SOUTH, 0, &mut rows[TOP + HEIGHT..][..rim]);

        let before: [V; HEIGHT] = std::array::from_fn(|y| rows[TOP + y]);
        for margin in (1..=step.generations).rev() {
            generation(&mut rows[TOP - margin..TOP + HEIGHT + margin], circuit);
        }
        for top in (0..HEIGHT).step_by(V::LANES) {
            transpose_lanes(
                #[inline(always)]
                |y| rows[TOP + top + y] & V::splat(INSIDE),
                |lane, own| own.store(&mut step.next_rows[tiles[lane]][top..]),
            );
        }
        if let Some(population) = &mut step.population {
            let (after, before) = (count_inside(&rows[TOP..][..HEIGHT]), count_inside(&before));
            **population = (0..group.len()).fold(**population, |sum, lane| sum + after.lane(lane) - before.lane(lane));
        }
        let changes = bands(V::splat(0), |y| before[y] ^ rows[TOP + y]);
        step.changes.extend((0..group.len()).map(|lane| changes.map(|band| band.lane(lane))));
    }
}

/// The live cells in each lane, without the margins.
#[inline(always)]
fn count_inside<V: Vector>(rows: &[V]) -> V {
    let mut counts = V::splat(0);
    for &row in rows {
        let inside = row & V::splat(INSIDE);
        counts = V::from_fn(|lane| counts.lane(lane) + u64::from(inside.lane(lane).count_ones()));
    }
    counts
}

/// Fills each lane of `rows` from the tile in `direction` of one of `tiles`, starting at its row `first`, and the
/// margins from the tiles on either side of that.
#[inline(always)]
fn load<V: Vector>(step: &Step<'_>, tiles: &[usize; MOST_LANES], direction: usize, first: usize, rows: &mut [V]) {
    let mut sources = [[&[0; HEIGHT]; 3]; MOST_LANES];
    for (sources, &tile) in sources[..V::LANES].iter_mut().zip(tiles) {
        for (source, &neighbour) in sources.iter_mut().zip(&step.around[tile][direction - 1..]) {
            *source = &step.rows[neighbour as usize];
        }
    }
    for (block, rows) in rows.chunks_exact_mut(V::LANES).enumerate() {
        transpose_lanes(
            #[inline(always)]
            |lane| {
                let part = |column: usize| V::load(&sources[lane][column][first + block * V::LANES..]);
                part(0).shr(WIDTH as u32) | part(1) | part(2).shl(WIDTH as u32)
            },
            |y, row| rows[y] = row,
        );
    }
}

/// Advances all rows but the first and the last.
#[inline(always)]
fn generation<V: Vector>(rows: &mut [V], circuit: &impl Circuit<V>) {
    let (mut above, mut here) = (Triple::across(rows[0]), Triple::across(rows[1]));
    for y in 2..rows.len() {
        let below = Triple::across(rows[y]);
        rows[y - 1] = circuit.next(above, here, below);
        (above, here) = (here, below);
    }
}
