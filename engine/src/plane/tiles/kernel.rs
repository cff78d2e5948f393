//! Stepping tiles in groups, one tile to each lane of a vector.
//!
//! A row's neighbours are then the neighbouring vectors, so no lane ever needs another. Each
//! generation spoils one more row at the top and at the bottom of the margin, and those rows are
//! not computed again.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use super::atlas::{Around, HERE, NORTH, SOUTH};
use super::tile::{Bands, HEIGHT, INSIDE, MARGIN, Rows, WIDTH, bands};
use crate::rule::Rule;
use crate::runtime::team::{self, Queue, Worker};
use crate::runtime::unlimited;
use crate::vector::circuit::{Circuit, CircuitTask, with_four_lane_circuit};
use crate::vector::{Backend, BitCounter, Vector, step_rows, transpose_lanes};

/// The tiles in a group. Eight would be slower: the margin, too, is loaded a whole square of lanes
/// at a time.
const LANES: usize = MARGIN;

/// A thread must have this many tiles to make up for being started.
const TILES_PER_THREAD: usize = 2048;

/// One step of some tiles.
pub(super) struct Step<'a> {
    /// In rising order.
    pub(super) chosen: &'a [u32],
    /// From 1 to [`MARGIN`].
    pub(super) generations: usize,
    pub(super) around: &'a [Around],
    pub(super) rows: &'a [Rows],
    /// Takes the new rows of the chosen tiles. It starts at tile number `first`.
    pub(super) next_rows: &'a mut [Rows],
    pub(super) first: usize,
    /// Takes the cells that changed in each of them, in their order.
    pub(super) changes: &'a mut [Bands],
    /// Takes the change in their population.
    pub(super) gained: Option<&'a AtomicI64>,
}

impl Step<'_> {
    /// The step of the first `count` tiles, and that of the rest.
    fn split(self, count: usize) -> (Self, Self) {
        let (chosen, later_chosen) = self.chosen.split_at(count);
        let (changes, later_changes) = self.changes.split_at_mut(count);
        let later_first = later_chosen[0] as usize;
        let (next_rows, later_rows) = self.next_rows.split_at_mut(later_first - self.first);

        let earlier = Self {
            chosen,
            next_rows,
            changes,
            ..self
        };
        let later = Self {
            chosen: later_chosen,
            next_rows: later_rows,
            first: later_first,
            changes: later_changes,
            ..self
        };
        (earlier, later)
    }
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

        with_four_lane_circuit(backend, rule, Build)
    }

    pub(super) fn run(&self, step: Step<'_>, threads: usize) {
        let Self(kernel) = self;
        let threads = threads.min(step.chosen.len() / TILES_PER_THREAD);
        if threads < 2 {
            return kernel(step);
        }

        let share = step.chosen.len() / threads;
        let mut parts = Vec::new();
        let mut rest = step;
        for _ in 1..threads {
            let (part, later) = rest.split(share);
            parts.push(part);
            rest = later;
        }
        parts.push(rest);

        let queue = Queue::new(parts.into_iter());
        let work = |worker: &Worker<'_>| {
            while let Some(part) = worker.take(&queue) {
                kernel(part);
            }
            Ok(())
        };
        unlimited(|budget| team::run(threads, budget, work));
    }
}

#[inline(always)]
fn run<V: Vector, C: Circuit<V>>(step: Step<'_>, circuit: &C) {
    let mut rows = [V::splat(0); MARGIN + HEIGHT + MARGIN];
    let mut gained = 0;
    for (first, group) in (0..).step_by(LANES).zip(step.chosen.chunks(LANES)) {
        // The spare lanes of the last group repeat its last tile.
        let tiles: [usize; LANES] =
            std::array::from_fn(|lane| group[lane.min(group.len() - 1)] as usize);
        load(&step, &tiles, NORTH, HEIGHT - MARGIN, &mut rows[..MARGIN]);
        load(&step, &tiles, HERE, 0, &mut rows[MARGIN..][..HEIGHT]);
        load(&step, &tiles, SOUTH, 0, &mut rows[MARGIN + HEIGHT..]);

        let before: [V; HEIGHT] = std::array::from_fn(|y| rows[MARGIN + y]);
        if C::IS_SHORT && step.generations == MARGIN {
            // Spelt out, so that the compiler knows each loop's length.
            generation(&mut rows, 4, circuit);
            generation(&mut rows, 3, circuit);
            generation(&mut rows, 2, circuit);
            generation(&mut rows, 1, circuit);
        } else {
            for margin in (1..=step.generations).rev() {
                generation(&mut rows, margin, circuit);
            }
        }
        for top in (0..HEIGHT).step_by(LANES) {
            transpose_lanes(
                #[inline(always)]
                |y| rows[MARGIN + top + y] & V::splat(INSIDE),
                |lane, own| own.store(&mut step.next_rows[tiles[lane] - step.first][top..]),
            );
        }
        if step.gained.is_some() {
            let after = count_inside(&rows[MARGIN..][..HEIGHT]);
            let before = count_inside(&before);
            gained += (0..group.len())
                .map(|lane| after.lane(lane) as i64 - before.lane(lane) as i64)
                .sum::<i64>();
        }
        let changes = bands(V::splat(0), step.generations, |y| {
            before[y] ^ rows[MARGIN + y]
        });
        for (lane, bands) in step.changes[first..][..group.len()].iter_mut().enumerate() {
            *bands = [
                changes[0].lane(lane),
                changes[1].lane(lane),
                changes[2].lane(lane),
            ];
        }
    }
    if let Some(total) = step.gained {
        total.fetch_add(gained, Relaxed);
    }
}

/// Advances the tiles' own rows, and all but the outermost of a `margin` above and below.
#[inline(always)]
fn generation<V: Vector>(rows: &mut [V], margin: usize, circuit: &impl Circuit<V>) {
    step_rows(
        &mut rows[MARGIN - margin..MARGIN + HEIGHT + margin],
        circuit,
    );
}

/// The live cells in each lane, without the margins.
#[inline(always)]
fn count_inside<V: Vector>(rows: &[V]) -> V {
    let mut counter = BitCounter::new();
    counter.add(rows, V::splat(INSIDE));
    counter.finish()
}

/// Fills each lane of `rows` from the tile in `direction` of one of `tiles`, starting at its row
/// `first`, and the margins from the tiles on either side of that.
#[inline(always)]
fn load<V: Vector>(
    step: &Step<'_>,
    tiles: &[usize; LANES],
    direction: usize,
    first: usize,
    rows: &mut [V],
) {
    let mut sources = [[&[0; HEIGHT]; 3]; LANES];
    for (sources, &tile) in sources.iter_mut().zip(tiles) {
        for (source, &neighbour) in sources.iter_mut().zip(&step.around[tile][direction - 1..]) {
            *source = &step.rows[neighbour as usize];
        }
    }
    for (block, rows) in rows.chunks_exact_mut(LANES).enumerate() {
        transpose_lanes(
            #[inline(always)]
            |lane| {
                let part = |column: usize| V::load(&sources[lane][column][first + block * LANES..]);
                part(0).shr(WIDTH as u32) | part(1) | part(2).shl(WIDTH as u32)
            },
            |y, row| rows[y] = row,
        );
    }
}
