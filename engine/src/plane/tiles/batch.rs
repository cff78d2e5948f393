//! Stepping tiles in batches, one tile to each lane of a vector.
//!
//! A row's neighbours are then the neighbouring vectors, so no lane ever needs another. Each generation spoils one
//! more row at the top and at the bottom of the margin, and those rows are not computed again.

use super::atlas::Around;
use super::{Bands, HEIGHT, INSIDE, MARGIN, Rows, WIDTH, bands};
use crate::rule::Rule;
use crate::vector::circuit::{Circuit, CircuitTask, Triple, with_circuit};
use crate::vector::{Backend, Vector};

const PADDED_HEIGHT: usize = HEIGHT + 2 * MARGIN;
const MOST_LANES: usize = 8;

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
}

/// Carries out a [`Step`].
pub(in crate::plane) struct BatchKernel(Box<dyn Fn(Step<'_>)>);

impl BatchKernel {
    pub(in crate::plane) fn new(backend: Backend, rule: Rule) -> Self {
        struct Build;

        impl CircuitTask for Build {
            type Output = BatchKernel;

            fn run<V: Vector, C: Circuit<V>>(self, circuit: C) -> BatchKernel {
                BatchKernel(Box::new(move |step| {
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
fn run<V: Vector>(step: Step<'_>, circuit: &impl Circuit<V>) {
    let mut padded = [[0; PADDED_HEIGHT]; MOST_LANES];
    let mut rows = [V::splat(0); PADDED_HEIGHT];
    for batch in step.chosen.chunks(V::LANES) {
        for (padded, &tile) in padded.iter_mut().zip(batch) {
            pad(step.rows, &step.around[tile as usize], padded);
        }
        for (y, row) in rows.iter_mut().enumerate() {
            *row = V::from_fn(|lane| padded[lane][y]);
        }
        let before = rows;
        for spoilt in MARGIN - step.generations..MARGIN {
            generation(&mut rows[spoilt..PADDED_HEIGHT - spoilt], circuit);
        }
        let changes = bands(V::splat(0), |y| before[MARGIN + y] ^ rows[MARGIN + y]);
        for (lane, &tile) in batch.iter().enumerate().take(V::LANES) {
            let own = rows[MARGIN..].chunks_exact(V::LANES);
            for (next, own) in step.next_rows[tile as usize].chunks_exact_mut(V::LANES).zip(own) {
                let own = V::from_fn(|y| own[y].lane(lane)) & V::splat(INSIDE);
                next.copy_from_slice(bytemuck::cast_slice(&[own]));
            }
            step.changes.push(changes.map(|band| band.lane(lane)));
        }
    }
}

/// Writes a tile with its margin to `padded`.
#[inline(always)]
fn pad(tiles: &[Rows], around: &Around, padded: &mut [u64; PADDED_HEIGHT]) {
    let (top, rest) = padded.split_at_mut(MARGIN);
    let (middle, bottom) = rest.split_at_mut(HEIGHT);
    for (part, first_row, first_direction) in [(top, HEIGHT - MARGIN, 0), (middle, 0, 3), (bottom, 0, 6)] {
        let rows = |column: usize| &tiles[around[first_direction + column] as usize][first_row..];
        for (((row, west), own), east) in part.iter_mut().zip(rows(0)).zip(rows(1)).zip(rows(2)) {
            *row = west >> WIDTH | own | east << WIDTH;
        }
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
