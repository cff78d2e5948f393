//! A run of columns that one thread steps at a time, and the inner loop.
//!
//! There is no second board. A new column overwrites its old left neighbour, which nothing needs
//! any more, so the slab moves one column through its buffer each generation. Passes go left or
//! right to keep it inside.
//!
//! A pass computes several generations while the columns are in the cache: generation g follows two
//! columns behind generation g - 1, as a wavefront. It starts with a halo as deep as the pass and
//! uses up one column a generation.

use std::cell::Cell;
use std::ops::Range;

use super::layout::Layout;
use super::rim::Rim;
use crate::runtime::count_kernel_words;
use crate::vector::circuit::{Circuit, Triple};
use crate::vector::{MOST_RUNS, Vector, step_lines};

#[derive(Clone)]
pub(super) struct Slab<V> {
    buffer: Vec<V>,
    /// The numbers of its own columns.
    pub(super) columns: Range<usize>,
    /// The place of the first of them in the buffer, at least `deepest` columns from either end.
    offset: usize,
    deepest: usize,
    column_len: usize,
}

impl<V: Vector> Slab<V> {
    pub(super) fn new(layout: &Layout, columns: Range<usize>) -> Self {
        let column_len = layout.column_len();
        let buffer = bytemuck::zeroed_vec((columns.len() + layout.spare_columns()) * column_len);
        Self {
            buffer,
            columns,
            offset: layout.depth,
            deepest: layout.depth,
            column_len,
        }
    }

    #[inline(always)]
    fn span(&self, x: isize) -> Range<usize> {
        let start = (self
            .offset
            .wrapping_add_signed(x)
            .wrapping_sub(self.columns.start))
            * self.column_len;
        start..start + self.column_len
    }

    /// Column number `x`, which may be in the halo.
    #[inline(always)]
    pub(super) fn column(&self, x: isize) -> &[V] {
        &self.buffer[self.span(x)]
    }

    #[inline(always)]
    pub(super) fn column_mut(&mut self, x: isize) -> &mut [V] {
        let span = self.span(x);
        &mut self.buffer[span]
    }

    #[inline(always)]
    pub(super) fn columns(&self, numbers: Range<usize>) -> impl Iterator<Item = &[V]> {
        self.buffer[self.span(numbers.start as isize).start..]
            .chunks_exact(self.column_len)
            .take(numbers.len())
    }

    #[inline(always)]
    pub(super) fn columns_mut(&mut self, numbers: Range<usize>) -> impl Iterator<Item = &mut [V]> {
        let start = self.span(numbers.start as isize).start;
        self.buffer[start..]
            .chunks_exact_mut(self.column_len)
            .take(numbers.len())
    }

    /// The slab's own columns, end to end.
    pub(super) fn words(&self) -> &[u64] {
        bytemuck::cast_slice(
            &self.buffer[self.offset * self.column_len..][..self.columns.len() * self.column_len],
        )
    }

    /// Computes `depth` generations. The halo must be that deep.
    #[inline(always)]
    pub(super) fn pass<C: Circuit<V>>(&mut self, depth: usize, rim: &Rim, circuit: &C) {
        count_kernel_words(self.words().len() * depth);
        // A small board is all loop overhead unless the compiler knows these two, and unrolls the
        // loops.
        match (self.column_len, depth) {
            (3, 1) if C::IS_SHORT => self.sweep(3, 1, rim, circuit),
            (4, 1) if C::IS_SHORT => self.sweep(4, 1, rim, circuit),
            (6, 1) if C::IS_SHORT => self.sweep(6, 1, rim, circuit),
            (len, depth) => self.sweep(len, depth, rim, circuit),
        }
    }

    #[inline(always)]
    fn sweep<C: Circuit<V>>(&mut self, len: usize, depth: usize, rim: &Rim, circuit: &C) {
        // Two columns at once take a third fewer loads, where there are registers enough. To make
        // their number even, a spare one may be stepped too. It spoils only what lies beyond the
        // halo.
        let at_once = if C::IS_SHORT && V::HAS_TERNARY {
            MOST_RUNS
        } else {
            1
        };
        let total = (self.columns.len() + 2 * depth).next_multiple_of(at_once);
        let window = &mut self.buffer[(self.offset - depth) * len..][..total * len];
        let first_x = self.columns.start as isize - depth as isize;

        // The slab moves left if it has room to, and else right.
        let leftward = self.offset >= self.deepest + depth;
        let circuit = if leftward {
            *circuit
        } else {
            circuit.mirrored()
        };
        let rim = *rim;

        for front in 0..(total - 2) / at_once {
            let front = front * at_once;
            // Each generation starts when the one before it is two columns ahead.
            for generation in 0..depth.min(front / 2 + 1) {
                let done = front - 2 * generation;
                let place = if leftward {
                    done
                } else {
                    total - 2 - at_once - done
                };
                let columns = &mut window[place * len..][..(at_once + 2) * len];
                step_columns(columns, at_once, len, leftward, &circuit);

                // The new columns lie one place further from where they began for each generation.
                let moves = generation as isize + 1;
                let drift = if leftward { moves } else { -moves };
                let first_new = if leftward { 0 } else { 2 };
                for new in first_new..first_new + at_once {
                    let x = first_x + (place + new) as isize + drift;
                    rim.seal(&mut columns[new * len..][..len], x);
                }
            }
        }

        self.offset = if leftward {
            self.offset - depth
        } else {
            self.offset + depth
        };
    }
}

/// Writes the next generation of each of the `count` inner columns over the one behind it, leaving
/// the halos to be sealed.
#[inline(always)]
fn step_columns<V: Vector>(
    columns: &mut [V],
    count: usize,
    len: usize,
    leftward: bool,
    circuit: &impl Circuit<V>,
) {
    let all = Cell::from_mut(columns).as_slice_of_cells();
    let mut columns = [&all[..len]; MOST_RUNS + 2];
    for (x, column) in columns[..count + 2].iter_mut().enumerate() {
        *column = &all[if leftward { x } else { count + 1 - x } * len..][..len];
    }
    step_lines(
        circuit,
        count,
        len,
        #[inline(always)]
        |x, row| {
            Triple::new(
                columns[x][row].get(),
                columns[x + 1][row].get(),
                columns[x + 2][row].get(),
            )
        },
        #[inline(always)]
        |x, row, next| columns[x][row].set(next),
    );
}
