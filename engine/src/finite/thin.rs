//! `bitwise` for a board that is too thin to fill the main kernel's layout.
//!
//! The cells stay as a [`Grid`] has them, one stream of bits. The neighbours of bit i are then the
//! bits at i ± 1, i ± width and i ± width ± 1, so a vector of neighbours is the stream read at an
//! offset. Only the first and last columns look elsewhere, and a mask picks them out. That costs
//! several times the main kernel's operations, but the same for any shape.

use super::stepper::{Border, Editable, Line, Shape, Stepper, hash};
use crate::bits::{bits_at, low_bits, put_bits};
use crate::cells::Grid;
use crate::error::Result;
use crate::geometry::Symmetry;
use crate::rule::Rule;
use crate::runtime::{Budget, Pace, count_steps};
use crate::vector::circuit::{Circuit, CircuitTask, Triple, with_circuit};
use crate::vector::{Backend, MOST_LANES, Vector, count_ones};

const WORDS_PER_SLICE: usize = 1 << 14;

pub(crate) fn is_thin(width: u64, height: u64) -> bool {
    width < 64 || height < 32
}

/// A single row has the same stream as a single column, which needs far less room around it, and is
/// stepped as one.
fn row_len(shape: Shape) -> usize {
    if shape.height == 1 { 1 } else { shape.width }
}

/// The words of the cells, and those on either side of them: room for a row, and for reading past
/// it.
fn lengths(shape: Shape) -> (usize, usize) {
    (
        shape.cells().div_ceil(64),
        (2 * row_len(shape)).div_ceil(64) + MOST_LANES + 2,
    )
}

pub(super) fn memory(shape: Shape) -> u64 {
    let (len, margin) = lengths(shape);
    8 * (3 * len + 4 * margin + MOST_LANES + 1) as u64
}

pub(super) fn new_stepper(
    grid: &Grid,
    shape: Shape,
    border: Border,
    rule: Rule,
    backend: Backend,
) -> Box<dyn Editable> {
    struct Build<'a>(&'a Grid, Shape, Border);

    impl CircuitTask for Build<'_> {
        type Output = Box<dyn Editable>;

        fn run<V: Vector, C: Circuit<V>>(self, circuit: C) -> Self::Output {
            let Self(grid, shape, border) = self;
            let (len, margin) = lengths(shape);
            let mut stream = vec![0; len + 2 * margin];
            stream[margin..][..len].copy_from_slice(&grid.words()[..len]);
            let next = vec![0; stream.len()];
            let starts = row_starts(row_len(shape), len + MOST_LANES + 1);
            Box::new(Thin {
                shape,
                border,
                circuit,
                stream,
                next,
                starts,
                vector: std::marker::PhantomData::<V>,
            })
        }
    }

    let rule = if row_len(shape) == shape.width {
        rule
    } else {
        rule.turned(Symmetry::TRANSPOSE)
    };
    with_circuit(backend, rule, Build(grid, shape, border))
}

/// `len` words in which every bit is set whose number is a multiple of `width`.
fn row_starts(width: usize, len: usize) -> Vec<u64> {
    let mut words = Vec::with_capacity(len);
    // The pattern repeats after `width` words.
    words.resize(width.min(len), 0);
    (0..64 * words.len())
        .step_by(width)
        .for_each(|bit| words[bit / 64] |= 1 << (bit % 64));
    while words.len() < len {
        words.extend_from_within(..words.len().min(len - words.len()));
    }
    words
}

#[derive(Clone)]
struct Thin<V, C> {
    shape: Shape,
    border: Border,
    circuit: C,
    stream: Vec<u64>,
    next: Vec<u64>,
    /// A bit for each cell of the first column.
    starts: Vec<u64>,
    vector: std::marker::PhantomData<V>,
}

impl<V: Vector, C: Circuit<V>> Thin<V, C> {
    /// Gives a torus its last row again before the first, and its first after the last. Whole words
    /// are written, and what they bring besides is never looked at.
    fn join_ends(&mut self, pace: &mut Pace<'_>) -> Result<()> {
        let (len, margin) = lengths(self.shape);
        let cells = self.shape.cells();
        let words = row_len(self.shape).div_ceil(64);
        let first_cells = self.stream[margin] & low_bits(cells);
        let mask = self.last_word_mask();
        let last = &mut self.stream[margin + len - 1];
        *last = *last & mask | first_cells.unbounded_shl(mask.count_ones());
        for (after, before) in (margin + len..).zip(margin - words..margin) {
            pace.spend(1)?;
            self.stream[after] = bits_at(&self.stream, 64 * after - cells);
            self.stream[before] = bits_at(&self.stream, 64 * before + cells);
        }
        Ok(())
    }

    fn generation(&mut self, pace: &mut Pace<'_>) -> Result<()> {
        let seam = match self.border {
            Border::Wraps => self.join_ends(pace).map(|()| !0)?,
            Border::Dead => 0,
        };
        let (len, margin) = lengths(self.shape);
        for start in (0..len).step_by(WORDS_PER_SLICE) {
            let end = len.min(start + WORDS_PER_SLICE);
            pace.spend(end - start + 8)?;
            V::enter(
                #[inline(always)]
                || {
                    (start..end).step_by(V::LANES).for_each(
                        #[inline(always)]
                        |word| self.step_vector(word, margin, V::splat(seam)),
                    )
                },
            );
        }
        self.next[margin + len - 1] &= self.last_word_mask();
        self.next[margin + len..][..MOST_LANES].fill(0);
        std::mem::swap(&mut self.stream, &mut self.next);
        Ok(())
    }

    #[inline(always)]
    fn step_vector(&mut self, word: usize, margin: usize, seam: V) {
        count_steps(V::LANES);
        let width = row_len(self.shape);
        let at = 64 * (margin + word);
        let first_column = V::load(&self.starts[word..]);
        let last_column = read::<V>(&self.starts, 64 * word + 1);

        // `seam` is all ones on a torus, where those two columns see each other, and else 0.
        let mut rows = [Triple::across(seam); 3];
        for (row, at) in rows.iter_mut().zip([at - width, at, at + width]) {
            let far_right = read::<V>(&self.stream, at + width - 1) & first_column & seam;
            let far_left = read::<V>(&self.stream, at + 1 - width) & last_column & seam;
            let left = read::<V>(&self.stream, at - 1).and_not(first_column) | far_right;
            let right = read::<V>(&self.stream, at + 1).and_not(last_column) | far_left;
            *row = Triple::new(left, read(&self.stream, at), right);
        }

        let next = self.circuit.next(rows[0], rows[1], rows[2]);
        next.store(&mut self.next[margin + word..]);
    }

    fn last_word_mask(&self) -> u64 {
        low_bits((self.shape.cells() - 1) % 64 + 1)
    }

    /// All words of the cells but the last, and that without what follows the cells.
    fn cells(&self) -> (&[u64], [u64; 1]) {
        let (len, margin) = lengths(self.shape);
        (
            &self.stream[margin..][..len - 1],
            [self.stream[margin + len - 1] & self.last_word_mask()],
        )
    }
}

/// The vector that starts at bit number `at` of `words`.
#[inline(always)]
fn read<V: Vector>(words: &[u64], at: usize) -> V {
    let words = &words[at / 64..][..=V::LANES];
    let shift = (at % 64) as u32;
    V::load(words).shr(shift) | V::load(&words[1..]).shl(1).shl(63 - shift)
}

impl<V: Vector, C: Circuit<V>> Stepper for Thin<V, C> {
    fn step(&mut self, limit: u64, budget: &dyn Budget) -> Result<u64> {
        // Several generations are less than a slice, so none but a single one is stopped.
        let (len, _) = lengths(self.shape);
        let work = len + row_len(self.shape).div_ceil(64) + 8;
        let generations = limit.min((WORDS_PER_SLICE - 1) as u64 / work as u64).max(1);
        let mut pace = Pace::new(budget, WORDS_PER_SLICE);
        (0..generations)
            .try_for_each(|_| self.generation(&mut pace))
            .map(|()| generations)
    }

    fn fingerprint(&self, _: &dyn Budget) -> Result<u64> {
        let (words, last) = self.cells();
        Ok(hash([words, &last]))
    }

    fn export(&self, _: &dyn Budget) -> Result<Grid> {
        let mut grid = Grid::new(self.shape.width, self.shape.height);
        let (words, [last]) = self.cells();
        grid.words_mut()[..words.len()].copy_from_slice(words);
        grid.words_mut()[words.len()] = last;
        Ok(grid)
    }

    fn population(&self) -> u64 {
        let (words, [last]) = self.cells();
        count_ones::<V>(words) + u64::from(last.count_ones())
    }

    fn duplicate(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}

/// Where in the stream a line's cells are.
struct Span {
    /// The bit of the first.
    first: usize,
    /// The bits from one to the next.
    stride: usize,
    len: usize,
}

fn locate(line: Line, shape: Shape) -> Span {
    let (_, margin) = lengths(shape);
    let origin = 64 * margin;
    match line {
        Line::Row(y) => Span {
            first: origin + y * shape.width,
            stride: 1,
            len: shape.width,
        },
        Line::Column(x) => Span {
            first: origin + x,
            stride: shape.width,
            len: shape.height,
        },
    }
}

impl<V: Vector, C: Circuit<V>> Editable for Thin<V, C> {
    fn read_line(&self, line: Line, cells: &mut [u64], pace: &mut Pace<'_>) {
        let Span { first, stride, len } = locate(line, self.shape);
        for (done, word) in (0..len).step_by(64).zip(cells) {
            pace.pause();
            let start = first + done * stride;
            let count = (len - done).min(64);
            *word = if stride == 1 {
                bits_at(&self.stream, start)
            } else {
                count_steps(count);
                let cell = |at: usize| self.stream[at / 64] >> (at % 64) & 1;
                (0..count).fold(0, |word, bit| word | cell(start + bit * stride) << bit)
            };
        }
    }

    fn write_line(&mut self, line: Line, cells: &[u64], pace: &mut Pace<'_>) {
        let Span { first, stride, len } = locate(line, self.shape);
        for (done, &word) in (0..len).step_by(64).zip(cells) {
            pace.pause();
            let start = first + done * stride;
            let count = (len - done).min(64);
            if stride == 1 {
                put_bits(&mut self.stream, start, count, word);
                continue;
            }
            count_steps(count);
            for bit in 0..count {
                let at = start + bit * stride;
                self.stream[at / 64] =
                    self.stream[at / 64] & !(1 << (at % 64)) | (word >> bit & 1) << (at % 64);
            }
        }
    }

    fn duplicate_editable(&self) -> Box<dyn Editable> {
        Box::new(self.clone())
    }
}
