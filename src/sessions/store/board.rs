//! The stored form of a board, which depends on neither the CPU nor the kernel's layout.
//!
//! It is a version byte, a CRC-32 as four bytes with the most significant first, and the rows as in
//! the API's `packed` before base64. In version 1 the CRC is that of the rows. In version 2 it also
//! covers a description of the board, so that damage to the columns that say what the cells mean is
//! noticed too.

use life_engine::{Budget, ErrorKind, Grid, formats};

use crate::error::{Code, Result};

const HEADER_LEN: usize = 5;

pub(crate) struct StoredBoard(pub(crate) Vec<u8>);

fn checksum(description: &str, rows: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(description.as_bytes());
    hasher.update(rows);
    hasher.finalize().to_be_bytes()
}

impl StoredBoard {
    pub(crate) fn len(width: u64, height: u64) -> u64 {
        HEADER_LEN as u64 + width.div_ceil(8) * height
    }

    pub(crate) fn encode(grid: &Grid, description: &str, budget: &dyn Budget) -> Result<Self> {
        let mut bytes =
            Vec::with_capacity(Self::len(grid.width() as u64, grid.height() as u64) as usize);
        bytes.resize(HEADER_LEN, 2);
        formats::write_packed_within(grid, &mut bytes, budget)?;
        let checksum = checksum(description, &bytes[HEADER_LEN..]);
        bytes[1..HEADER_LEN].copy_from_slice(&checksum);
        Ok(Self(bytes))
    }

    /// Whether [`decode`](Self::decode) vouches for the description.
    pub(crate) fn is_described(&self) -> bool {
        self.0.first() != Some(&1)
    }

    pub(crate) fn decode(
        &self,
        width: u64,
        height: u64,
        description: &str,
        budget: &dyn Budget,
    ) -> Result<Grid> {
        let damaged =
            |cause: String| Code::Internal.error(format!("a stored board is damaged: {cause}"));
        let description = if self.is_described() { description } else { "" };
        match self.0.split_first_chunk::<HEADER_LEN>() {
            Some(([1 | 2, stored @ ..], rows)) if checksum(description, rows) == *stored => {
                let grid =
                    formats::read_packed_within(rows, width as usize, height as usize, budget);
                grid.map_err(|cause| {
                    if cause.kind() == ErrorKind::Stopped {
                        cause.into()
                    } else {
                        damaged(cause.to_string())
                    }
                })
            }
            _ => Err(damaged("its version or its checksum is wrong".into())),
        }
    }
}
