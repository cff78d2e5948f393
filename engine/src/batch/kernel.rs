//! The kernel for many small boards: a vector holds one cell of hundreds of boards, so no bit looks
//! at another.
//!
//! A *group* is as many boards as a vector has bits. It is transposed into that form, stepped in
//! the cache, and transposed back. Any 64 boards fill whole words of a batch, so threads share no
//! word.

use std::cell::Cell;
use std::num::NonZeroU64;

use crate::bits::{low_bits, ones};
use crate::error::Result;
use crate::geometry::Edges;
use crate::runtime::team::Queue;
use crate::runtime::{Budget, count_kernel_words, team};
use crate::vector::circuit::{Circuit, CircuitTask, Triple};
use crate::vector::{Vector, step_lines, transpose};

/// The most vectors of Life that a thread computes between two questions to the budget.
const SLICE: usize = 1 << 21;

/// A few boards would leave most bits idle, large ones would not fit the cache, and in a very long
/// run a [`World`](crate::World) wins by noticing that its board repeats.
pub(super) fn suits(boards: usize, cells: usize, generations: u64) -> bool {
    boards >= 32 && cells <= 128 * 128 && generations <= 100_000
}

/// Advances the `len` boards that lie end to end in `words`.
pub(super) struct Advance<'a> {
    pub(super) words: &'a mut [u64],
    /// Empty, or a place for each board, for the first generation at which it is as it began.
    pub(super) returns: &'a mut [Option<NonZeroU64>],
    pub(super) len: usize,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) edges: Edges,
    pub(super) generations: u64,
    pub(super) threads: usize,
    pub(super) budget: &'a dyn Budget,
}

impl CircuitTask for Advance<'_> {
    type Output = Result<()>;

    fn run<V: Vector, C: Circuit<V>>(self, circuit: C) -> Result<()> {
        let Self {
            words,
            returns,
            len,
            width,
            height,
            edges,
            ..
        } = self;
        let cells = width * height;
        let padded_cells = (width + 2) * (height + 2);
        let groups = len.div_ceil(64 * V::LANES);
        let threads = self.threads.min(groups);

        // Each thread has its boards of vectors, and all share the rim.
        let boards = if returns.is_empty() { 2 } else { 3 };
        let bytes_per_cell = boards * threads * size_of::<V>() + size_of::<(usize, usize)>();
        self.budget
            .reserve((padded_cells * bytes_per_cell) as u64)?;
        let rim = rim(width, height, edges);

        let used_words = &mut words[..(len * cells).div_ceil(64)];
        let returns = returns
            .chunks_mut(64 * V::LANES)
            .chain(std::iter::repeat_with(Default::default));
        let queue = Queue::new(used_words.chunks_mut(cells * V::LANES).zip(returns));
        team::run(threads, self.budget, |worker| {
            let blank = || vec![V::splat(0); padded_cells];
            let mut group = Group {
                width,
                height,
                rim: &rim,
                circuit,
                now: blank(),
                next: blank(),
            };
            while let Some((words, returns)) = worker.take(&queue) {
                group.run(words, self.generations, returns, worker)?;
            }
            Ok(())
        })?;

        // Under B0 the boards that pad the last group have come to life.
        words[len * cells / 64] &= low_bits(len * cells % 64);
        Ok(())
    }
}

/// The places just outside a padded board that show a cell of it, each with the place of that cell.
fn rim(width: usize, height: usize, edges: Edges) -> Vec<(usize, usize)> {
    let place = |(x, y): (usize, usize)| y * (width + 2) + x;
    edges
        .ring(width, height)
        .map(|[to, from]| (place(to), place(from)))
        .collect()
}

/// The working space of one thread: a board of vectors, padded by a cell all round, twice.
struct Group<'a, V, C> {
    width: usize,
    height: usize,
    rim: &'a [(usize, usize)],
    circuit: C,
    now: Vec<V>,
    next: Vec<V>,
}

impl<V: Vector, C: Circuit<V>> Group<'_, V, C> {
    fn run(
        &mut self,
        words: &mut [u64],
        generations: u64,
        returns: &mut [Option<NonZeroU64>],
        budget: &dyn Budget,
    ) -> Result<()> {
        let generations_per_slice = (SLICE / (self.now.len() * C::COST)).max(1) as u64;
        V::enter(
            #[inline(always)]
            || {
                self.load(words);
                let first = (!returns.is_empty()).then(|| self.now.clone());
                let mut away = V::splat(!0);
                for done in 0..generations {
                    if done.is_multiple_of(generations_per_slice) {
                        budget.check()?;
                    }
                    self.step();
                    if let Some(first) = &first {
                        let different = self.different_from(first);
                        note(away.and_not(different), done + 1, returns);
                        away = away & different;
                    }
                }
                self.store(words);
                Ok(())
            },
        )
    }

    /// A bit for each board that is not as in `other`.
    #[inline(always)]
    fn different_from(&self, other: &[V]) -> V {
        let stride = self.width + 2;
        let mut different = V::splat(0);
        for start in (1..=self.height).map(|y| y * stride + 1) {
            let row = &self.now[start..][..self.width];
            for (&own, &theirs) in row.iter().zip(&other[start..]) {
                different = different | (own ^ theirs);
            }
        }
        different
    }

    /// The place of each cell in the padded board, row by row.
    #[inline(always)]
    fn places(&self) -> impl Iterator<Item = usize> + use<V, C> {
        let width = self.width;
        let stride = self.width + 2;
        (1..=self.height).flat_map(move |y| y * stride + 1..y * stride + 1 + width)
    }

    /// Takes 64 cells of 64 boards in each lane at a time. Transposed, that is a vector for
    /// each of the cells.
    #[inline(always)]
    fn load(&mut self, words: &[u64]) {
        let cells = self.width * self.height;
        let mut places = self.places();
        let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
        for first in (0..cells).step_by(64) {
            let mut square = [V::splat(0); 64];
            for (board, row) in square.iter_mut().enumerate() {
                let index = (board * cells + first) / 64;
                let shift = (board * cells + first) % 64;
                let lane =
                    |lane: usize| word(lane * cells + index + 1) << 64 | word(lane * cells + index);
                *row = V::from_fn(|index| (lane(index) >> shift) as u64);
            }
            transpose(&mut square);
            square
                .into_iter()
                .zip(&mut places)
                .for_each(|(cell, place)| self.now[place] = cell);
        }
    }

    /// The reverse of [`load`](Self::load). A board's 64 cells may straddle two words.
    #[inline(always)]
    fn store(&self, words: &mut [u64]) {
        let cells = self.width * self.height;
        let mut places = self.places();
        words.fill(0);
        for first in (0..cells).step_by(64) {
            let mut square = [V::splat(0); 64];
            square
                .iter_mut()
                .zip(&mut places)
                .for_each(|(cell, place)| *cell = self.now[place]);
            transpose(&mut square);
            for (board, row) in square.iter().enumerate() {
                let index = (board * cells + first) / 64;
                let shift = ((board * cells + first) % 64) as u32;
                for (index, part) in [
                    (index, row.shl(shift)),
                    (index + 1, row.shr(1).shr(63 - shift)),
                ] {
                    for lane in 0..V::LANES {
                        if let Some(word) = words.get_mut(lane * cells + index) {
                            *word |= part.lane(lane);
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn step(&mut self) {
        let stride = self.width + 2;
        count_kernel_words(self.now.len() * V::LANES);
        for &(outside, inside) in self.rim {
            self.now[outside] = self.now[inside];
        }
        for y in 0..self.height {
            let [above, row, below] =
                [0, 1, 2].map(|down| &self.now[(y + down) * stride..][..stride]);
            let next =
                Cell::from_mut(&mut self.next[(y + 1) * stride..][..stride]).as_slice_of_cells();
            step_lines(
                &self.circuit,
                1,
                stride,
                #[inline(always)]
                |_, x| Triple::new(above[x], row[x], below[x]),
                #[inline(always)]
                |_, x, cell| next[x].set(cell),
            );
        }
        std::mem::swap(&mut self.now, &mut self.next);
    }
}

/// Gives `generation` to the `boards` whose bits are set. Some of those may only pad the group.
#[inline(always)]
fn note<V: Vector>(boards: V, generation: u64, returns: &mut [Option<NonZeroU64>]) {
    for (lane, returns) in returns.chunks_mut(64).enumerate() {
        for board in ones(boards.lane(lane) & low_bits(returns.len())) {
            returns[board] = NonZeroU64::new(generation);
        }
    }
}
