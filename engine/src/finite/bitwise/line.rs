//! Reading and writing one row or column of a bounded world, where it lies in the kernel's layout.

use super::board::Board;
use super::layout::{Layout, RowAddress};
use crate::bits::{bits_at, ones, put_bits};
use crate::finite::stepper::Line;
use crate::vector::Vector;

impl<V: Vector> Board<V> {
    pub(super) fn read_line(&self, line: Line, cells: &mut [u64]) {
        V::enter(
            #[inline(always)]
            || match line {
                Line::Row(y) => self.read_row(y, cells),
                Line::Column(x) => self.read_column(x, cells),
            },
        );
    }

    pub(super) fn write_line(&mut self, line: Line, cells: &[u64]) {
        V::enter(
            #[inline(always)]
            || match line {
                Line::Row(y) => self.write_row(y, cells),
                Line::Column(x) => self.write_column(x, cells),
            },
        );
    }

    /// A row is one bit of a vector in each column, so 64 columns make a word of cells in each
    /// lane.
    #[inline(always)]
    fn read_row(&self, y: usize, cells: &mut [u64]) {
        let Layout {
            width, strip_width, ..
        } = self.layout;
        let RowAddress { index, bit } = self.layout.row(y);
        for (slab, columns) in self.layout.column_groups() {
            let mut words = V::splat(0);
            for (place, column) in (0..).zip(self.slabs[slab].columns(columns.clone())) {
                words = words | (column[index].shr(bit) & V::splat(1)).shl(place);
            }
            for (lane, x) in (columns.start..width).step_by(strip_width).enumerate() {
                put_bits(cells, x, columns.len(), words.lane(lane));
            }
        }
    }

    #[inline(always)]
    fn write_row(&mut self, y: usize, cells: &[u64]) {
        let Layout {
            width,
            strip_width,
            band_height,
            ..
        } = self.layout;
        let RowAddress { index, bit } = self.layout.row(y);
        for (slab, columns) in self.layout.column_groups() {
            let mut words = V::from_fn(|lane| {
                let x = lane * strip_width + columns.start;
                if x < width { bits_at(cells, x) } else { 0 }
            });
            for column in self.slabs[slab].columns_mut(columns) {
                column[index] =
                    column[index].and_not(V::splat(1 << bit)) | (words & V::splat(1)).shl(bit);
                words = words.shr(1);
            }
        }
        // Where two bands meet, the row is in the other one's halo too.
        if index == band_height || index == 1 && bit > 0 {
            self.seal();
        }
    }

    /// A column is one lane of some vectors, in which neighbouring bits are a band apart. Only live
    /// cells are moved.
    #[inline(always)]
    fn read_column(&self, x: usize, cells: &mut [u64]) {
        let Layout {
            strip_width,
            band_height,
            ..
        } = self.layout;
        cells.fill(0);
        for (row, vector) in self.column(x % strip_width)[1..=band_height]
            .iter()
            .enumerate()
        {
            for y in ones(vector.lane(x / strip_width)).map(|band| band * band_height + row) {
                cells[y / 64] |= 1 << (y % 64);
            }
        }
    }

    #[inline(always)]
    fn write_column(&mut self, x: usize, cells: &[u64]) {
        let Layout {
            strip_width,
            band_height,
            slab_width,
            ..
        } = self.layout;
        let number = x % strip_width;
        let lane = x / strip_width;
        let column = self.slabs[number / slab_width].column_mut(number as isize);
        let words = &mut bytemuck::cast_slice_mut::<V, u64>(&mut column[1..=band_height])[lane..];
        words
            .iter_mut()
            .step_by(V::LANES)
            .for_each(|word| *word = 0);
        for (index, &word) in cells.iter().enumerate() {
            for y in ones(word).map(|bit| 64 * index + bit) {
                words[y % band_height * V::LANES] |= 1 << (y / band_height);
            }
        }
        self.rim.seal(column, number as isize);
    }
}
