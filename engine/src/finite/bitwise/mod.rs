//! `bitwise` in a finite world: the vector kernel. Read [`layout`] first, then [`slab`].

mod board;
mod convert;
mod layout;
mod line;
mod rim;
mod slab;

use board::Board;
use layout::Layout;
use slab::Slab;

use super::stepper::{Border, Editable, Line, Shape, Stepper, hash};
use crate::algorithm::Options;
use crate::cells::Grid;
use crate::error::Result;
use crate::rule::Rule;
use crate::runtime::rounds::Rounds;
use crate::runtime::{Budget, Pace};
use crate::vector::Vector;
use crate::vector::circuit::{Circuit, CircuitTask, with_circuit};

/// A slice computes about this many vectors of Life on each thread: a few milliseconds.
const VECTORS_PER_SLICE: usize = 1 << 21;
/// A thread must have this many to compute in a slice to make up for being started.
const VECTORS_PER_THREAD: usize = 1 << 16;

pub(super) fn new_stepper(
    grid: &Grid,
    shape: Shape,
    border: Border,
    rule: Rule,
    options: Options,
    budget: &dyn Budget,
) -> Result<Box<dyn Editable>> {
    struct Build<'a> {
        grid: &'a Grid,
        layout: Layout,
        border: Border,
        rule: Rule,
        budget: &'a dyn Budget,
    }

    impl CircuitTask for Build<'_> {
        type Output = Result<Box<dyn Editable>>;

        fn run<V: Vector, C: Circuit<V>>(self, circuit: C) -> Self::Output {
            let board = Board::load(self.grid, self.layout, self.border, self.rule, self.budget)?;
            Ok(Box::new(Bitwise { board, circuit }))
        }
    }

    let layout = Layout::new(shape, options.backend.lanes(), options.threads);
    with_circuit(
        options.backend,
        rule,
        Build {
            grid,
            layout,
            border,
            rule,
            budget,
        },
    )
}

pub(super) fn memory(shape: Shape, options: Options) -> u64 {
    Layout::new(shape, options.backend.lanes(), options.threads).memory()
}

#[derive(Clone)]
struct Bitwise<V, C> {
    board: Board<V>,
    circuit: C,
}

impl<V: Vector, C: Circuit<V>> Bitwise<V, C> {
    fn compute(&mut self, generations: usize, threads: usize) {
        let board = &mut self.board;
        let circuit = self.circuit;
        let rim = board.rim;
        let deepest = board.layout.depth;
        let depths = (0..generations)
            .step_by(deepest)
            .map(|done| deepest.min(generations - done));
        let pass = |slab: &mut Slab<V>, depth| {
            V::enter(
                #[inline(always)]
                || slab.pass(depth, &rim, &circuit),
            );
        };

        if threads == 1 {
            for depth in depths {
                board.exchange_halos(depth);
                board.slabs.iter_mut().for_each(|slab| pass(slab, depth));
            }
            return;
        }

        Rounds::gather(threads, &|(slab, depth)| pass(slab, *depth), |rounds| {
            for depth in depths {
                board.exchange_halos(depth);
                let passes = std::mem::take(&mut board.slabs)
                    .into_iter()
                    .map(|slab| (slab, depth));
                board
                    .slabs
                    .extend(rounds.round(passes).map(|(slab, _)| slab));
            }
        });
    }
}

impl<V: Vector, C: Circuit<V>> Stepper for Bitwise<V, C> {
    fn step(&mut self, limit: u64, budget: &dyn Budget) -> Result<u64> {
        let layout = self.board.layout;
        let slabs = self.board.slabs.len();
        let threads = budget.threads().clamp(1, layout.threads.min(slabs));

        let slab_vectors = layout.slab_width * layout.column_len() * C::COST;
        let thread_vectors = slabs.div_ceil(threads) * slab_vectors;
        let full_slice = (VECTORS_PER_SLICE / thread_vectors)
            .max(1)
            .next_multiple_of(layout.depth);
        let generations = limit.min(full_slice as u64) as usize;

        let worthwhile_threads = generations * slabs * slab_vectors / VECTORS_PER_THREAD;
        self.compute(generations, worthwhile_threads.clamp(1, threads));
        Ok(generations as u64)
    }

    fn fingerprint(&self, _: &dyn Budget) -> Result<u64> {
        Ok(hash(self.board.slabs.iter().map(Slab::words)))
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid> {
        self.board.store(budget)
    }

    fn population(&self) -> u64 {
        self.board.population()
    }

    fn duplicate(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}

/// A line is far less work than a generation, so it needs no pause.
impl<V: Vector, C: Circuit<V>> Editable for Bitwise<V, C> {
    fn read_line(&self, line: Line, cells: &mut [u64], _: &mut Pace<'_>) {
        self.board.read_line(line, cells);
    }

    fn write_line(&mut self, line: Line, cells: &[u64], _: &mut Pace<'_>) {
        self.board.write_line(line, cells);
    }

    fn duplicate_editable(&self) -> Box<dyn Editable> {
        Box::new(self.clone())
    }
}
