//! Generations on the vector kernel: a two-state circuit on the cells in state 1, and a counter of
//! a few bits for each cell that is dying.
//!
//! The rows lie end to end, each a whole number of words, and are stepped as one long run. What
//! that spoils is only the ring, which is refilled.

use std::ops::Range;
use std::sync::Arc;

use super::board::Board;
use super::padded::Padded;
use crate::bits::{add_bits, bits_at};
use crate::cells::Grid;
use crate::error::Result;
use crate::finite::stepper::Shape;
use crate::layers::layers_for;
use crate::rule::generations::Generations;
use crate::runtime::{Budget, count_kernel_words};
use crate::vector::circuit::{Circuit, CircuitTask, Triple, with_circuit};
use crate::vector::{Backend, MOST_LANES, Vector};

/// A multiple of any vector's lanes.
const WORDS_PER_SLICE: usize = 1 << 18;

/// Steps some of the words from the top row on, into `next`.
type Kernel = dyn Fn(&mut Layered, Range<usize>) + Send + Sync;

#[derive(Clone)]
pub(super) struct Layered {
    shape: Shape,
    layout: Layout,
    /// The cells in state 1.
    live: Vec<u64>,
    next: Vec<u64>,
    /// Each cell's state less one, from the top row on: a vector for each bit, and then those of the
    /// next cells.
    counters: Vec<u64>,
    states: u16,
    lanes: usize,
    kernel: Arc<Kernel>,
}

#[derive(Clone, Copy)]
struct Layout {
    /// The words of a row, with its two cells of the ring.
    stride: usize,
    /// Those that are stepped.
    words: usize,
    counter_bits: usize,
}

impl Layout {
    fn new(shape: Shape, rule: Generations) -> Self {
        let stride = (shape.width + 2).div_ceil(64);
        Self {
            stride,
            words: (stride * shape.height).next_multiple_of(MOST_LANES),
            counter_bits: layers_for(rule.states) - 1,
        }
    }

    /// Where a row starts. Before the ring's top row there is a spare word.
    fn start_of(self, y: usize) -> usize {
        1 + y * self.stride
    }

    fn bit_of(self, (x, y): (usize, usize)) -> usize {
        64 * self.start_of(y) + x
    }

    fn len(self) -> usize {
        self.words + 2 * self.start_of(1) + 1
    }
}

pub(super) fn memory(shape: Shape, rule: Generations) -> u64 {
    let layout = Layout::new(shape, rule);
    // One more is for a counter's bit on its way in or out.
    8 * layout.len() as u64 * (3 + layout.counter_bits as u64)
}

impl Layered {
    pub(super) fn new(
        grid: &Grid,
        shape: Shape,
        rule: Generations,
        backend: Backend,
        budget: &dyn Budget,
    ) -> Result<Self> {
        let layout = Layout::new(shape, rule);
        let mut board = Self {
            shape,
            layout,
            live: vec![0; layout.len()],
            next: vec![0; layout.len()],
            counters: vec![0; layout.words * layout.counter_bits],
            states: rule.states,
            lanes: backend.lanes(),
            kernel: with_circuit(backend, rule.live, BuildKernel),
        };
        board.live = board.padded(grid, budget)?;
        for (bit, layer) in grid.layers().skip(1).take(layout.counter_bits).enumerate() {
            let top = layout.start_of(1);
            let cells = board.padded(layer, budget)?;
            for (word, &dying) in cells[top..][..layout.words].iter().enumerate() {
                let at = board.counter_at(word, bit);
                board.counters[at] = dying;
                board.live[top + word] &= !dying;
            }
        }
        board.refill_ring(shape, budget);
        Ok(board)
    }

    /// The bits of `cells`, laid out as the live cells are.
    pub(super) fn padded(&self, cells: &Grid, budget: &dyn Budget) -> Result<Vec<u64>> {
        let mut words = vec![0; self.layout.len()];
        self.shape.for_each_run(budget, |x, y, _| {
            add_bits(
                &mut words,
                self.layout.bit_of((x + 1, y + 1)),
                cells.word(x, y),
            )
        })?;
        Ok(words)
    }

    /// A generation, after which the ring must be refilled.
    pub(super) fn step_inside(&mut self, budget: &dyn Budget) {
        let kernel = self.kernel.clone();
        for start in (0..self.layout.words).step_by(WORDS_PER_SLICE) {
            // The counters change in place, so a generation can be paused but not stopped.
            if start > 0 {
                let _ = budget.check();
            }
            let words = start..self.layout.words.min(start + WORDS_PER_SLICE);
            count_kernel_words(words.len());
            kernel(self, words);
        }
        std::mem::swap(&mut self.live, &mut self.next);
    }

    /// Clears the live cells outside a [`padded`](Self::padded) mask, and refills the ring.
    pub(super) fn keep_only(&mut self, mask: &[u64], budget: &dyn Budget) {
        for (cells, kept) in self.live.iter_mut().zip(mask) {
            *cells &= kept;
        }
        self.refill_ring(self.shape, budget);
    }

    /// `word` is counted from the top row.
    fn counter_at(&self, word: usize, bit: usize) -> usize {
        // The lanes are a power of two.
        let lane = word & (self.lanes - 1);
        (word - lane) * self.layout.counter_bits + bit * self.lanes + lane
    }
}

impl Board for Layered {
    fn generation(&mut self, budget: &dyn Budget) -> Result<()> {
        self.step_inside(budget);
        self.refill_ring(self.shape, budget);
        Ok(())
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid> {
        let Self { shape, layout, .. } = *self;
        let mut grid = Grid::new(shape.width, shape.height);
        let mut add = |words: &[u64], layer: usize| {
            shape.for_each_run(budget, |x, y, _| {
                let cells = bits_at(words, layout.bit_of((x + 1, y + 1)));
                grid.add_word(x, y, cells);
                grid.layer_mut(layer).add_word(x, y, cells);
            })
        };

        add(&self.live, 0)?;
        let mut dying = vec![0; layout.len()];
        for bit in 0..layout.counter_bits {
            for (word, cells) in dying[layout.start_of(1)..][..layout.words]
                .iter_mut()
                .enumerate()
            {
                *cells = self.counters[self.counter_at(word, bit)];
            }
            add(&dying, 1 + bit)?;
        }
        Ok(grid)
    }
}

impl Padded for Layered {
    #[inline]
    fn copy_cell(&mut self, from: Option<(usize, usize)>, to: (usize, usize)) {
        let from = from.map(|from| self.layout.bit_of(from));
        let cell = from.map_or(0, |from| self.live[from / 64] >> (from % 64) & 1);
        let to = self.layout.bit_of(to);
        let word = &mut self.live[to / 64];
        *word = *word & !(1 << (to % 64)) | cell << (to % 64);
    }

    fn copy_row(&mut self, from: Option<usize>, to: usize) {
        let row = |y| self.layout.start_of(y)..self.layout.start_of(y + 1);
        match from {
            Some(from) => self.live.copy_within(row(from), row(to).start),
            None => self.live[row(to)].fill(0),
        }
    }
}

struct BuildKernel;

impl CircuitTask for BuildKernel {
    type Output = Arc<Kernel>;

    fn run<V: Vector, C: Circuit<V>>(self, circuit: C) -> Arc<Kernel> {
        Arc::new(move |board, words| {
            V::enter(
                #[inline(always)]
                || step(board, words, circuit),
            );
        })
    }
}

/// A `circuit` of its own can stay in registers.
#[inline(always)]
fn step<V: Vector>(board: &mut Layered, words: Range<usize>, circuit: impl Circuit<V>) {
    let Layout {
        stride,
        counter_bits,
        ..
    } = board.layout;
    // The bits of the last state's counter.
    let last: [V; 8] = std::array::from_fn(|bit| {
        V::splat(0u64.wrapping_sub(u64::from(board.states - 2) >> bit & 1))
    });

    // Each starts a word early.
    let [above, middle, below] =
        [0, 1, 2].map(|row| &board.live[row * stride + words.start..][..words.len() + 2]);
    let next = board.next[board.layout.start_of(1)..][words.clone()].chunks_exact_mut(V::LANES);
    let counters =
        board.counters[words.start * counter_bits..].chunks_exact_mut(V::LANES * counter_bits);

    for (index, (next, counter)) in next.zip(counters).enumerate() {
        let at = index * V::LANES;
        let was_live = V::load(&middle[at + 1..]);
        let lives = circuit.next(
            triple(&above[at..]),
            triple(&middle[at..]),
            triple(&below[at..]),
        );

        let (mut dying, mut goes_on) = (V::splat(0), V::splat(0));
        for (bit, &last) in counter.chunks_exact(V::LANES).zip(&last) {
            dying = dying | V::load(bit);
            goes_on = goes_on | V::load(bit) ^ last;
        }
        lives.and_not(dying).store(next);

        let mut carry = dying | was_live.and_not(lives);
        for bit in counter.chunks_exact_mut(V::LANES) {
            let old = V::load(bit);
            ((old ^ carry) & goes_on).store(bit);
            carry = carry & old;
        }
    }
}

/// The cells that start at the second of `words`, with those to their left and right.
#[inline(always)]
fn triple<V: Vector>(words: &[u64]) -> Triple<V> {
    let words = &words[..V::LANES + 2];
    let [before, cells, after] = [V::load(words), V::load(&words[1..]), V::load(&words[2..])];
    Triple::new(
        cells.shl(1) | before.shr(63),
        cells,
        cells.shr(1) | after.shl(63),
    )
}
