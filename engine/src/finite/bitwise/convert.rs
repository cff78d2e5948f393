//! Moving cells between a [`Grid`] and the kernel's layout, and counting them where they are.
//!
//! Take the same row of all 64 bands, and 64 cells of each: transposed, those are 64 columns' worth
//! of one vector.

use std::ops::Range;

use super::board::Board;
use super::layout::Layout;
use super::rim::Rim;
use crate::bits::{add_bits, bits_at, low_bits};
use crate::cells::Grid;
use crate::error::Result;
use crate::finite::stepper::Border;
use crate::rule::Rule;
use crate::runtime::{Budget, Pace};
use crate::vector::{BitCounter, Vector, transpose};

const BLOCKS_PER_SLICE: usize = 1 << 8;

/// Up to 64 columns of one slab, in one row of the bands.
struct Block {
    slab: usize,
    columns: Range<usize>,
    row: usize,
}

impl Block {
    /// A few rows are taken together, so that the cache lines of both the grid and the columns are
    /// used whole.
    fn all(layout: &Layout) -> impl Iterator<Item = Self> {
        const ROWS: usize = 4;
        (0..layout.band_height).step_by(ROWS).flat_map(move |top| {
            layout.column_groups().flat_map(move |(slab, columns)| {
                (top..layout.band_height.min(top + ROWS)).map(move |row| Self {
                    slab,
                    columns: columns.clone(),
                    row,
                })
            })
        })
    }
}

impl<V: Vector> Board<V> {
    pub(super) fn load(
        grid: &Grid,
        layout: Layout,
        border: Border,
        rule: Rule,
        budget: &dyn Budget,
    ) -> Result<Self> {
        let mut board = Self::empty(layout, Rim::new::<V>(layout, border, rule));
        let mut pace = Pace::new(budget, BLOCKS_PER_SLICE);
        for block in Block::all(&layout) {
            pace.spend(1)?;
            V::enter(
                #[inline(always)]
                || board.load_block(grid, block),
            );
        }
        board.seal();
        Ok(board)
    }

    #[inline(always)]
    fn load_block(&mut self, grid: &Grid, Block { slab, columns, row }: Block) {
        let Layout {
            width,
            height,
            strip_width,
            band_height,
            ..
        } = self.layout;
        let mut vectors = [V::splat(0); 64];
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut vectors);
        let is_inside = (V::LANES - 1) * strip_width + columns.end <= width;
        for (y, lanes) in (row..)
            .step_by(band_height)
            .zip(words.chunks_exact_mut(V::LANES))
        {
            // Where every lane starts at a word, as in most large boards, nothing need be shifted.
            let is_aligned = (strip_width | (y * width + columns.start)) % 64 == 0;
            if is_inside && y < height && is_aligned {
                let from = &grid.words()[(y * width + columns.start) / 64..];
                for (lane, word) in lanes.iter_mut().enumerate() {
                    *word = from[lane * (strip_width / 64)];
                }
                continue;
            }
            for (lane, word) in lanes.iter_mut().enumerate() {
                let x = lane * strip_width + columns.start;
                *word = match self.rim.border {
                    _ if y < height && x + columns.len() <= width => {
                        bits_at(grid.words(), y * width + x)
                    }
                    Border::Dead => grid.word(x, y),
                    Border::Wraps => wrapped_word(grid, x, y),
                };
            }
        }
        transpose(&mut vectors);
        for (column, vector) in self.slabs[slab].columns_mut(columns).zip(&vectors) {
            column[1 + row] = *vector;
        }
    }

    pub(super) fn store(&self, budget: &dyn Budget) -> Result<Grid> {
        let mut grid = Grid::new(self.layout.width, self.layout.height);
        let mut pace = Pace::new(budget, BLOCKS_PER_SLICE);
        for block in Block::all(&self.layout) {
            pace.spend(1)?;
            V::enter(
                #[inline(always)]
                || self.store_block(grid.words_mut(), block),
            );
        }
        Ok(grid)
    }

    #[inline(always)]
    fn store_block(&self, grid: &mut [u64], Block { slab, columns, row }: Block) {
        let Layout {
            width,
            height,
            strip_width,
            band_height,
            ..
        } = self.layout;
        let mut vectors = [V::splat(0); 64];
        for (column, vector) in self.slabs[slab].columns(columns.clone()).zip(&mut vectors) {
            *vector = column[1 + row];
        }
        transpose(&mut vectors);
        let inside =
            V::from_fn(|lane| low_bits(width.saturating_sub(lane * strip_width + columns.start)));
        let lanes = (width - columns.start).div_ceil(strip_width);
        for (y, &vector) in (row..height).step_by(band_height).zip(&vectors) {
            let at = y * width + columns.start;
            let cells = vector & inside;
            for lane in (0..V::LANES).take(lanes) {
                if (strip_width | at) % 64 == 0 {
                    grid[at / 64 + lane * (strip_width / 64)] |= cells.lane(lane);
                } else {
                    add_bits(grid, at + lane * strip_width, cells.lane(lane));
                }
            }
        }
    }

    /// The live cells, without the overhang's copies.
    pub(super) fn population(&self) -> u64 {
        let Layout {
            width,
            height,
            strip_width,
            band_height,
            ..
        } = self.layout;
        let whole_bands = height / band_height;
        let extra_rows = height % band_height;
        V::enter(
            #[inline(always)]
            || {
                let mut counter = BitCounter::new();
                for slab in &self.slabs {
                    for (x, column) in slab.columns.clone().zip(slab.columns(slab.columns.clone()))
                    {
                        let lanes = V::from_fn(|lane| {
                            if lane * strip_width + x < width {
                                !0
                            } else {
                                0
                            }
                        });
                        let (longer, shorter) = column[1..=band_height].split_at(extra_rows);
                        for (rows, bands) in [(longer, whole_bands + 1), (shorter, whole_bands)] {
                            counter.add(rows, lanes & V::splat(low_bits(bands)));
                        }
                    }
                }
                let counts = counter.finish();
                (0..V::LANES).map(|lane| counts.lane(lane)).sum()
            },
        )
    }
}

/// The cells of a torus from (x, y) rightward.
fn wrapped_word(grid: &Grid, x: usize, y: usize) -> u64 {
    let (x, y) = (x % grid.width(), y % grid.height());
    let before_seam = (grid.width() - x).min(64) as u32;
    grid.word(x, y) | grid.word(0, y).unbounded_shl(before_seam)
}
