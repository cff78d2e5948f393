//! Packed rows: each is padded to whole bytes and has its leftmost cell in the top bit, like
//! `numpy.packbits(a, axis=1)`.

use std::io::{self, Read, Write};

use crate::bits::low_bits;
use crate::cells::Grid;
use crate::error::{Error, Result};
use crate::layers::MOST_LAYERS;
use crate::runtime::{Budget, Pace, Unlimited};

/// Reads the packed rows of a grid of that size. A set padding bit is an error, since it suggests a
/// wrong width.
pub fn read_packed(bytes: &[u8], width: usize, height: usize) -> Result<Grid> {
    read_packed_within(bytes, width, height, &Unlimited)
}

/// [`read_packed`], unless `budget` stops it.
pub fn read_packed_within(
    bytes: &[u8],
    width: usize,
    height: usize,
    budget: &dyn Budget,
) -> Result<Grid> {
    let row_len = width.div_ceil(8);
    if row_len.checked_mul(height) != Some(bytes.len()) {
        let found = bytes.len();
        return Err(Error::invalid_pattern(format!(
            "there are {found} bytes, but {width}×{height} cells take {height} rows of {row_len}"
        )));
    }
    read_rows(bytes, width, height, budget, |y| {
        Err(Error::invalid_pattern(format!(
            "row {y} has a live cell in its padding, past the width of {width}"
        )))
    })
}

/// `bytes` has the right length. `padded` is told of each row that has a bit set in its padding.
pub(super) fn read_rows(
    bytes: &[u8],
    width: usize,
    height: usize,
    budget: &dyn Budget,
    padded: impl Fn(usize) -> Result<()>,
) -> Result<Grid> {
    let mut grid = Grid::new(width, height);
    let mut pace = Pace::new(budget, 1 << 16);
    for (y, row) in bytes.chunks(width.div_ceil(8).max(1)).enumerate() {
        for (x, chunk) in (0..).step_by(64).zip(row.chunks(8)) {
            pace.spend(1)?;
            let mut eight = [0; 8];
            eight[..chunk.len()].copy_from_slice(chunk);
            let word = u64::from_be_bytes(eight).reverse_bits();
            if word & !low_bits(width - x) != 0 {
                padded(y)?;
            }
            grid.add_word(x, y, word);
        }
    }
    Ok(grid)
}

/// Writes the packed rows of `grid`.
pub fn write_packed(grid: &Grid, out: impl Write) -> Result<()> {
    write_packed_within(grid, out, &Unlimited)
}

/// [`write_packed`], unless `budget` stops it.
pub fn write_packed_within(grid: &Grid, mut out: impl Write, budget: &dyn Budget) -> Result<()> {
    const BATCH: usize = 3 << 10;
    let mut batch = Vec::with_capacity(BATCH + 8);
    let mut pace = Pace::new(budget, 32);
    for y in 0..grid.height() {
        for x in (0..grid.width()).step_by(64) {
            let len = batch.len() + (grid.width() - x).div_ceil(8).min(8);
            batch.extend(grid.word(x, y).reverse_bits().to_be_bytes());
            batch.truncate(len);
            if len >= BATCH {
                pace.spend(1)?;
                out.write_all(&batch)?;
                batch.clear();
            }
        }
    }
    Ok(out.write_all(&batch)?)
}

/// Writes the packed rows of each of a cell's `bits` in turn. The first has the cells that are not
/// 0, and the others the bits of their states less one, from the lowest. No later release will
/// change that.
pub fn write_layers(
    grid: &Grid,
    bits: usize,
    mut out: impl Write,
    budget: &dyn Budget,
) -> Result<()> {
    for layer in grid.layers().take(bits) {
        write_packed_within(layer, &mut out, budget)?;
    }
    let missing =
        bits.saturating_sub(grid.bits_per_cell()) * grid.width().div_ceil(8) * grid.height();
    io::copy(&mut io::repeat(0).take(missing as u64), &mut out)?;
    Ok(())
}

/// Reads what [`write_layers`] wrote, whatever the number of bits.
pub fn read_layers(bytes: &[u8], width: usize, height: usize, budget: &dyn Budget) -> Result<Grid> {
    let damaged = || Error::invalid_pattern("these are not the layers of a grid");
    let mut layers = bytes.chunks(width.div_ceil(8).saturating_mul(height).max(1));
    let mut grid = read_packed_within(layers.next().unwrap_or_default(), width, height, budget)?;
    for (layer, bytes) in (1..MOST_LAYERS).zip(&mut layers) {
        *grid.layer_mut(layer) = read_packed_within(bytes, width, height, budget)?;
    }
    if layers.next().is_some() || !grid.is_consistent() {
        return Err(damaged());
    }
    Ok(grid)
}
