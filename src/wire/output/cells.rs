//! Writing cells in each format, straight from bits.

use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use life_engine::{Grid, View, formats};

use super::Output;
use crate::compute::{CELLS_PER_SLICE, Job};
use crate::error::Result;

/// How a grid is spelt: a cell is `LEN` bytes, and each eight come from one look-up.
pub(crate) struct Spelling<const LEN: usize> {
    eights: [[[u8; LEN]; 8]; 256],
    open: &'static [u8],
    /// Replaces all but the first byte of a row's last cell.
    close: &'static [u8],
}

impl<const LEN: usize> Spelling<LEN> {
    const fn new(
        open: &'static [u8],
        dead: [u8; LEN],
        alive: [u8; LEN],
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
            open,
            close,
        }
    }

    pub(crate) fn len(&self, width: u64, height: u64) -> u64 {
        let rim = (self.open.len() + self.close.len() + 1 - LEN) as u64;
        width
            .saturating_mul(LEN as u64)
            .saturating_add(rim)
            .saturating_mul(height)
    }

    pub(crate) fn write(&self, grid: &Grid, out: &mut Output, job: &Job) -> Result<()> {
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
}

// The JSON spellings leave a comma after the last row.
pub(crate) static MATRIX: Spelling<2> = Spelling::new(b"[", *b"0,", *b"1,", b"],");
pub(super) static ROWS: Spelling<1> = Spelling::new(b"\"", *b".", *b"O", b"\",");
pub(super) static PLAIN_ROWS: Spelling<1> = Spelling::new(b"", *b".", *b"O", b"\n");
pub(crate) static CSV: Spelling<2> = Spelling::new(b"", *b"0,", *b"1,", b"\n");
pub(crate) static UINT8: Spelling<1> = Spelling::new(b"", [0], [1], b"");

pub(super) fn packed_len(width: u64, height: u64) -> u64 {
    width
        .div_ceil(8)
        .saturating_mul(height)
        .div_ceil(3)
        .saturating_mul(4)
}

pub(super) fn write_packed(grid: &Grid, out: &mut Output, job: &Job) -> Result<()> {
    let out = out.room_for(packed_len(grid.width() as u64, grid.height() as u64))?;
    let mut base64 = base64::write::EncoderWriter::new(out, &STANDARD);
    job.with_budget(|budget| formats::write_packed_within(grid, &mut base64, budget))?;
    Ok(base64.finish().map(drop)?)
}

/// Leaves a comma after the last point.
pub(super) fn write_points(view: View<'_>, out: &mut Output, job: &Job) -> Result<()> {
    let write = |x, y| {
        out.push_json(&[x, y])?;
        out.push(",")
    };
    job.with_budget(|budget| view.for_each_cell(budget, write))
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
