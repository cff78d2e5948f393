//! The stored form of a board, which depends on neither the CPU nor the kernel's layout.
//!
//! Version 1 is the byte 1, the CRC-32 of the rest as four bytes with the most significant first, and the rows as
//! in the API's `packed` before base64.

use life_engine::{Budget, ErrorKind, Grid, formats};

use super::Row;
use crate::error::{Code, Result};

const VERSION: u8 = 1;
const HEADER_LEN: usize = 5;

pub(crate) struct StoredBoard(pub(super) Vec<u8>);

impl StoredBoard {
    pub(crate) fn len(width: u64, height: u64) -> u64 {
        HEADER_LEN as u64 + width.div_ceil(8) * height
    }

    pub(crate) fn encode(grid: &Grid, budget: &dyn Budget) -> Result<Self> {
        let mut bytes = Vec::with_capacity(Self::len(grid.width() as u64, grid.height() as u64) as usize);
        bytes.resize(HEADER_LEN, VERSION);
        formats::write_packed_within(grid, &mut bytes, budget)?;
        let checksum = crc32fast::hash(&bytes[HEADER_LEN..]);
        bytes[1..HEADER_LEN].copy_from_slice(&checksum.to_be_bytes());
        Ok(Self(bytes))
    }

    pub(crate) fn decode(&self, row: &Row, budget: &dyn Budget) -> Result<Grid> {
        let damaged = |cause: String| Code::Internal.error(format!("a stored board is damaged: {cause}"));
        match self.0.split_first_chunk::<HEADER_LEN>() {
            Some(([VERSION, checksum @ ..], rows))
                if Self::len(row.width, row.height) == self.0.len() as u64
                    && crc32fast::hash(rows).to_be_bytes() == *checksum =>
            {
                let grid = formats::read_packed_within(rows, row.width as usize, row.height as usize, budget);
                grid.map_err(
                    |cause| if cause.kind() == ErrorKind::Stopped { cause.into() } else { damaged(cause.to_string()) },
                )
            }
            _ => Err(damaged("its version or its checksum is wrong".into())),
        }
    }
}
