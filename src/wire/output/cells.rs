//! Writing cells in each format, straight from bits.

use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use life_engine::{Grid, View, formats};

use super::Output;
use crate::compute::{CELLS_PER_SLICE, Job};
use crate::error::Result;

/// How a grid is spelt. With two states a cell is `LEN` bytes, and each eight come from one look-up.
pub(crate) struct Spelling<const LEN: usize> {
    eights: [[[u8; LEN]; 8]; 256],
    /// Appends a cell of any state, which may take more.
    state: fn(u8, &mut Vec<u8>),
    open: &'static [u8],
    /// Replaces all but the first byte of a row's last cell.
    close: &'static [u8],
}

impl<const LEN: usize> Spelling<LEN> {
    const fn new(
        open: &'static [u8],
        dead: [u8; LEN],
        alive: [u8; LEN],
        state: fn(u8, &mut Vec<u8>),
        close: &'static [u8],
    ) -> Self {
        let mut eights = [[dead; 8]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            if (index / 8) >> (index % 8) & 1 == 1 {
                eights[index / 8][index % 8] = alive;
            }
            index += 1;
        }
        Self {
            eights,
            state,
            open,
            close,
        }
    }

    /// With states above 9 it may be more.
    pub(crate) fn len(&self, width: u64, height: u64) -> u64 {
        let rim = (self.open.len() + self.close.len() + 1 - LEN) as u64;
        width
            .saturating_mul(LEN as u64)
            .saturating_add(rim)
            .saturating_mul(height)
    }

    pub(crate) fn write(&self, grid: &Grid, out: &mut Output, job: &Job) -> Result<()> {
        if grid.bits_per_cell() > 1 {
            return self.write_states(grid, out, job);
        }
        let out = out.room_for(self.len(grid.width() as u64, grid.height() as u64))?;
        let mut pace = job.pace(CELLS_PER_SLICE);
        for y in 0..grid.height() {
            out.extend_from_slice(self.open);
            for x in (0..grid.width()).step_by(64) {
                let eights = grid.word(x, y).to_le_bytes();
                let cells = eights.map(|eight| self.eights[usize::from(eight)]);
                let count = (grid.width() - x).min(64);
                out.extend_from_slice(cells.as_flattened()[..count].as_flattened());
                pace.spend(64)?;
            }
            out.truncate(out.len() + 1 - LEN);
            out.extend_from_slice(self.close);
        }
        Ok(())
    }

    fn write_states(&self, grid: &Grid, out: &mut Output, job: &Job) -> Result<()> {
        out.room_for(self.len(grid.width() as u64, grid.height() as u64))?;
        let mut pace = job.pace(CELLS_PER_SLICE / 8);
        let mut text = Vec::new();
        for y in 0..grid.height() {
            out.push(self.open)?;
            for x in (0..grid.width()).step_by(64) {
                pace.spend(64)?;
                text.clear();
                for &state in &grid.states(x, y)[..(grid.width() - x).min(64)] {
                    (self.state)(state, &mut text);
                }
                out.push(&text)?;
            }
            out.truncate(out.len() + 1 - LEN);
            out.push(self.close)?;
        }
        Ok(())
    }
}

/// With a comma after it.
fn number(state: u8, text: &mut Vec<u8>) {
    text.extend((state >= 100).then_some(b'0' + state / 100));
    text.extend((state >= 10).then_some(b'0' + state / 10 % 10));
    text.extend([b'0' + state % 10, b',']);
}

/// The symbols of rows, by state.
pub(super) const SYMBOLS: &[u8] = b".O23456789";

fn symbol(state: u8, text: &mut Vec<u8>) {
    text.push(SYMBOLS[usize::from(state)]);
}

fn byte(state: u8, text: &mut Vec<u8>) {
    text.push(state);
}

// The JSON spellings leave a comma after the last row.
pub(crate) static MATRIX: Spelling<2> = Spelling::new(b"[", *b"0,", *b"1,", number, b"],");
pub(super) static ROWS: Spelling<1> = Spelling::new(b"\"", *b".", *b"O", symbol, b"\",");
pub(super) static PLAIN_ROWS: Spelling<1> = Spelling::new(b"", *b".", *b"O", symbol, b"\n");
pub(crate) static CSV: Spelling<2> = Spelling::new(b"", *b"0,", *b"1,", number, b"\n");
pub(crate) static UINT8: Spelling<1> = Spelling::new(b"", [0], [1], byte, b"");

/// The bytes of a packed board under a rule with so many `states`.
pub(crate) fn packed_bytes(width: u64, height: u64, states: u16) -> u64 {
    let row = if states > 2 { width } else { width.div_ceil(8) };
    row.saturating_mul(height)
}

/// The same as base64.
pub(super) fn packed_len(width: u64, height: u64, states: u16) -> u64 {
    packed_bytes(width, height, states)
        .div_ceil(3)
        .saturating_mul(4)
}

/// A bit a cell, or with more than two `states` a byte.
pub(crate) fn write_packed_bytes(
    grid: &Grid,
    states: u16,
    mut out: impl Write,
    job: &Job,
) -> Result<()> {
    if states == 2 {
        return job.with_budget(|budget| formats::write_packed_within(grid, out, budget));
    }
    let mut pace = job.pace(CELLS_PER_SLICE);
    for y in 0..grid.height() {
        for x in (0..grid.width()).step_by(64) {
            pace.spend(64)?;
            out.write_all(&grid.states(x, y)[..(grid.width() - x).min(64)])?;
        }
    }
    Ok(())
}

pub(super) fn write_packed(grid: &Grid, states: u16, out: &mut Output, job: &Job) -> Result<()> {
    let out = out.room_for(packed_len(
        grid.width() as u64,
        grid.height() as u64,
        states,
    ))?;
    let mut base64 = base64::write::EncoderWriter::new(out, &STANDARD);
    write_packed_bytes(grid, states, &mut base64, job)?;
    Ok(base64.finish().map(drop)?)
}

/// Leaves a comma after the last point.
pub(super) fn write_points(view: View<'_>, states: u16, out: &mut Output, job: &Job) -> Result<()> {
    let numbers = if states > 2 { 3 } else { 2 };
    let write = |x, y, state: u8| {
        out.push_json(&&[x, y, state.into()][..numbers])?;
        out.push(",")
    };
    job.with_budget(|budget| view.for_each_state(budget, write))
}

/// Escapes a pattern file for a JSON string. Line ends are all that its alphabet needs escaped.
pub(super) struct InString<'a>(pub(super) &'a mut Output);

impl Write for InString<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        for (index, line) in text.split(|&byte| byte == b'\n').enumerate() {
            self.0.write_all(if index > 0 { b"\\n" } else { b"" })?;
            self.0.write_all(line)?;
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
