//! Moving cells between a [`Grid`] and the kernel's layout.
//!
//! Take the same row of all 64 bands, and 64 cells of each: transposed, those are 64 columns' worth of one vector.

use super::Bitwise;
use super::layout::Layout;
use crate::geometry::Edges;
use crate::grid::Grid;
use crate::vector::{Vector, transpose};

impl<V: Vector, C> Bitwise<V, C> {
    #[inline(always)]
    pub(super) fn load(&mut self, grid: &Grid) {
        let Layout { width, height, strip_width, band_height, slab_width, .. } = self.layout;
        let (bands, overhang_repeats) = match self.rim.edges {
            Edges::Torus => (64, true),
            Edges::Bounded => (height.div_ceil(band_height), false),
        };
        for row in 0..band_height {
            for left in (0..strip_width).step_by(64) {
                let mut block = [V::splat(0); 64];
                for (band, vector) in block[..bands].iter_mut().enumerate() {
                    let y = band * band_height + row;
                    *vector = V::from_fn(|lane| {
                        let x = lane * strip_width + left;
                        if overhang_repeats && (y >= height || x + 64 > width) {
                            wrapped_word(grid, x, y)
                        } else {
                            grid.word(x, y)
                        }
                    });
                }
                transpose(&mut block);
                for (x, vector) in (left..strip_width).zip(block) {
                    self.slabs[x / slab_width].column_mut(x as isize)[1 + row] = vector;
                }
            }
        }
        for x in 0..strip_width {
            self.rim.seal(self.slabs[x / slab_width].column_mut(x as isize), x as isize);
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, grid: &mut Grid) {
        let Layout { height, strip_width, band_height, .. } = self.layout;
        grid.clear();
        for row in 0..band_height {
            for left in (0..strip_width).step_by(64) {
                let mut block = [V::splat(0); 64];
                for (x, vector) in (left..strip_width).zip(&mut block) {
                    *vector = self.column(x)[1 + row];
                }
                transpose(&mut block);
                for (y, vector) in (row..height).step_by(band_height).zip(&block) {
                    for lane in 0..V::LANES {
                        grid.add_word(lane * strip_width + left, y, vector.lane(lane));
                    }
                }
            }
        }
    }
}

/// The cells of a torus from (x, y) rightward: 64 of them, or once round, whichever is fewer.
fn wrapped_word(grid: &Grid, x: usize, y: usize) -> u64 {
    let (x, y) = (x % grid.width(), y % grid.height());
    let before_seam = (grid.width() - x).min(64) as u32;
    grid.word(x, y) | grid.word(0, y).unbounded_shl(before_seam)
}
