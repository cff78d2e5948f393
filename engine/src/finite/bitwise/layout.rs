//! Where each cell lives in the vector kernel's memory.
//!
//! The world is cut into 64 horizontal bands, one for each bit of a lane, and into one vertical
//! strip for each lane. Every bit of a vector thus belongs to a different tile of the world, and
//! all tiles are stepped together:
//!
//! ```text
//! cell (x, y)  =  column x % strip_width,  vector y % band_height,  lane x / strip_width,  bit y / band_height
//! ```
//!
//! A cell's eight neighbours are the same bit of the eight neighbouring vectors, so the inner loop
//! needs no shifts. Only a tile's rim does: a *halo* of vectors around the tile holds the
//! neighbouring tiles' cells, shifted by one bit (above and below) or by one lane (left and right).
//!
//! When the sizes do not divide, the last tiles overhang the world. On a torus the overhang repeats
//! the world's first rows and columns, and stays a faithful copy by itself. In a bounded world it
//! is kept dead.

use std::ops::Range;

use crate::finite::stepper::Shape;

/// A board up to this size stays in the cache between generations, and gains nothing from deep
/// passes.
const CACHED_BYTES: usize = 256 << 10;
/// The most generations in one pass over memory.
const DEEPEST_PASS: usize = 16;
/// A thread must have this many cells to make up for being woken.
const CELLS_PER_THREAD: usize = 1 << 20;

/// With several slabs each, a fast thread can take over from one on a slow or shared core. More
/// would cost more halos.
const FEWEST_SLABS: usize = 4;

/// Where in a column one row of the world is.
#[derive(Clone, Copy)]
pub(super) struct RowAddress {
    pub(super) index: usize,
    pub(super) bit: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) strip_width: usize,
    pub(super) band_height: usize,
    /// The columns are shared out in slabs of this many.
    pub(super) slab_width: usize,
    /// The most generations that a pass computes.
    pub(super) depth: usize,
    /// The most threads that are worth using.
    pub(super) threads: usize,
    lanes: usize,
}

impl Layout {
    pub(super) fn new(Shape { width, height, .. }: Shape, lanes: usize, threads: usize) -> Self {
        let strip_width = width.div_ceil(lanes).max(1);
        let band_height = height.div_ceil(64).max(1);

        let threads = threads.min(width * height / CELLS_PER_THREAD).max(1);
        let slabs = if threads > 1 {
            FEWEST_SLABS.next_multiple_of(threads)
        } else {
            1
        };
        let slab_width = strip_width.div_ceil(slabs);

        let column_bytes = (band_height + 2) * lanes * 8;
        let depth = if column_bytes * strip_width <= CACHED_BYTES {
            1
        } else {
            // The CPUs with the widest vectors have the larger caches.
            let cache_bytes = CACHED_BYTES * lanes.div_ceil(4);
            // A pass keeps two columns a generation in the cache.
            let fitting = cache_bytes / (2 * column_bytes);
            // It also computes `depth` columns a generation twice, which must stay a small share of
            // the slab.
            let affordable = slab_width / 16;
            fitting.min(affordable).clamp(1, DEEPEST_PASS)
        };

        Self {
            width,
            height,
            strip_width,
            band_height,
            slab_width,
            depth: 1 << depth.ilog2(),
            lanes,
            threads,
        }
    }

    /// The vectors in a column, with its halo above and below.
    #[inline(always)]
    pub(super) fn column_len(&self) -> usize {
        self.band_height + 2
    }

    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> RowAddress {
        RowAddress {
            index: 1 + y % self.band_height,
            bit: (y / self.band_height) as u32,
        }
    }

    /// The columns of each slab.
    pub(super) fn slabs(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = (0..self.strip_width).step_by(self.slab_width);
        starts.map(|start| start..(start + self.slab_width).min(self.strip_width))
    }

    /// All columns, up to 64 at a time, each group with the number of its slab.
    pub(super) fn column_groups(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let slabs = self.slabs().enumerate();
        slabs.flat_map(|(slab, own)| {
            own.clone()
                .step_by(64)
                .map(move |left| (slab, left..own.end.min(left + 64)))
        })
    }

    /// The columns that a slab needs besides its own: for halos, to move in, and to make their
    /// number even.
    pub(super) fn spare_columns(&self) -> usize {
        4 * self.depth
    }

    pub(super) fn memory(&self) -> u64 {
        let columns = self.strip_width + self.slabs().count() * self.spare_columns() + 1;
        columns as u64 * (self.column_len() * self.lanes * 8) as u64
    }
}
