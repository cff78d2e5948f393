//! A run of columns that one thread steps at a time, and the inner loop.
//!
//! There is no second board. A new column overwrites its old left neighbour, which nothing needs any more, so the
//! slab moves one column through its buffer each generation. Passes go left or right to keep it inside.
//!
//! A pass computes several generations while the columns are in the cache: generation g follows two columns behind
//! generation g - 1, as a wavefront. It starts with a halo as deep as the pass and uses up one column a generation.

use std::ops::Range;

use super::layout::Layout;
use super::rim::Rim;
use crate::vector::Vector;
use crate::vector::circuit::{Circuit, Triple};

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
        Self { buffer, columns, offset: layout.depth, deepest: layout.depth, column_len }
    }

    #[inline(always)]
    fn span(&self, x: isize) -> Range<usize> {
        let start = (self.offset.wrapping_add_signed(x).wrapping_sub(self.columns.start)) * self.column_len;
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
        self.buffer[self.span(numbers.start as isize).start..].chunks_exact(self.column_len).take(numbers.len())
    }

    #[inline(always)]
    pub(super) fn columns_mut(&mut self, numbers: Range<usize>) -> impl Iterator<Item = &mut [V]> {
        let start = self.span(numbers.start as isize).start;
        self.buffer[start..].chunks_exact_mut(self.column_len).take(numbers.len())
    }

    /// The slab's own columns, end to end.
    pub(super) fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.buffer[self.offset * self.column_len..][..self.columns.len() * self.column_len])
    }

    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(
            &mut self.buffer[self.offset * self.column_len..][..self.columns.len() * self.column_len],
        )
    }

    /// Computes `depth` generations. The halo must be that deep.
    #[inline(always)]
    pub(super) fn pass<C: Circuit<V>>(&mut self, depth: usize, rim: &Rim, circuit: &C) {
        // A small board is all loop overhead unless the compiler knows these two, and unrolls the loops.
        match (self.column_len, depth) {
            (3, 1) if C::IS_SHORT => self.sweep(3, 1, rim, circuit),
            (4, 1) if C::IS_SHORT => self.sweep(4, 1, rim, circuit),
            (6, 1) if C::IS_SHORT => self.sweep(6, 1, rim, circuit),
            (len, depth) => self.sweep(len, depth, rim, circuit),
        }
    }

    #[inline(always)]
    fn sweep(&mut self, len: usize, depth: usize, rim: &Rim, circuit: &impl Circuit<V>) {
        let total = self.columns.len() + 2 * depth;
        let window = &mut self.buffer[(self.offset - depth) * len..][..total * len];
        let first_x = self.columns.start as isize - depth as isize;
        let leftward = self.offset >= self.deepest + depth;
        let (rim, circuit) = (*rim, if leftward { *circuit } else { circuit.mirrored() });
        for front in 0..total - 2 {
            for generation in 0..depth.min(front / 2 + 1) {
                let done = front - 2 * generation;
                let place = if leftward { done } else { total - 3 - done };
                let (left, rest) = window[place * len..][..3 * len].split_at_mut(len);
                let (centre, right) = rest.split_at_mut(len);
                let (behind, ahead) = if leftward { (left, right) } else { (right, left) };
                step_column(behind, centre, ahead, &circuit);
                let moved = if leftward { generation as isize } else { -(generation as isize) };
                rim.seal(behind, first_x + place as isize + 1 + moved);
            }
        }
        self.offset = if leftward { self.offset - depth } else { self.offset + depth };
    }
}

/// Writes the next generation of `centre` over `behind`, leaving the halo to be sealed.
#[inline(always)]
fn step_column<V: Vector>(behind: &mut [V], centre: &[V], ahead: &[V], circuit: &impl Circuit<V>) {
    let len = behind.len();
    let (centre, ahead) = (&centre[..len], &ahead[..len]);
    let mut above = Triple::new(behind[0], centre[0], ahead[0]);
    let mut here = Triple::new(behind[1], centre[1], ahead[1]);
    for row in 2..len {
        let below = Triple::new(behind[row], centre[row], ahead[row]);
        behind[row - 1] = circuit.next(above, here, below);
        (above, here) = (here, below);
    }
}
