//! The stored form of a board, which depends on neither the CPU nor the kernel's layout.
//!
//! It is a version byte, a CRC-32 as four bytes with the most significant first, and the rows as in
//! the API's `packed` before base64. In version 1 the CRC is that of the rows. In version 2 it also
//! covers a description of the board, so that damage to the columns that say what the cells mean is
//! noticed too.

use std::num::NonZeroU64;

use life_engine::{Budget, ErrorKind, Grid, Rule, formats};

use crate::error::{Code, Error, Result};
use crate::sessions::model::{Session, Shape};

const UNDESCRIBED: u8 = 1;
const DESCRIBED: u8 = 2;
const HEADER_LEN: usize = 5;

pub(crate) struct StoredBoard(Vec<u8>);

impl From<Vec<u8>> for StoredBoard {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl StoredBoard {
    /// The bytes of a board of that shape.
    pub(crate) fn len(shape: Shape) -> u64 {
        HEADER_LEN as u64 + shape.width.div_ceil(8) * shape.height
    }

    pub(crate) fn describe_checkpoint(session: &Session) -> String {
        let Session {
            rule,
            shape,
            checkpoint,
            ..
        } = session;
        let Shape { width, height, .. } = shape;
        let rule = rule.stable_spelling();
        let edges = edges_as_text(*shape);
        let generation = checkpoint.generation;
        let period = checkpoint.period.map_or(0, NonZeroU64::get);
        format!("{rule} {edges} {width} {height} {generation} {period}")
    }

    pub(crate) fn describe_kept(rule: Rule, generation: u64) -> String {
        format!("{} {generation}", rule.stable_spelling())
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn encode(grid: &Grid, description: &str, budget: &dyn Budget) -> Result<Self> {
        let mut bytes = Vec::with_capacity(HEADER_LEN + grid.width().div_ceil(8) * grid.height());
        bytes.extend([DESCRIBED, 0, 0, 0, 0]);
        formats::write_packed_within(grid, &mut bytes, budget)?;

        let checksum = checksum(description, &bytes[HEADER_LEN..]);
        bytes[1..HEADER_LEN].copy_from_slice(&checksum);
        Ok(Self(bytes))
    }

    /// Whether [`decode`](Self::decode) vouches for the description.
    pub(crate) fn is_described(&self) -> bool {
        self.0.first() != Some(&UNDESCRIBED)
    }

    pub(crate) fn decode(
        &self,
        shape: Shape,
        description: &str,
        budget: &dyn Budget,
    ) -> Result<Grid> {
        let description = if self.is_described() { description } else { "" };
        let rows = match self.0.split_first_chunk::<HEADER_LEN>() {
            Some(([UNDESCRIBED | DESCRIBED, stored @ ..], rows))
                if checksum(description, rows) == *stored =>
            {
                rows
            }
            _ => return Err(damaged("its version or its checksum is wrong")),
        };

        let (width, height) = (shape.width as usize, shape.height as usize);
        formats::read_packed_within(rows, width, height, budget).map_err(|cause| {
            match cause.kind() {
                ErrorKind::Stopped => cause.into(),
                _ => damaged(&cause.to_string()),
            }
        })
    }
}

/// The topology's name, or Golly's whole suffix if that says more.
pub(super) fn edges_as_text(shape: Shape) -> String {
    shape
        .suffix()
        .unwrap_or_else(|| shape.edges.topology().to_string())
}

pub(super) fn checksum(description: &str, rows: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(description.as_bytes());
    hasher.update(rows);
    hasher.finalize().to_be_bytes()
}

fn damaged(cause: &str) -> Error {
    Code::Internal.error(format!("a stored board is damaged: {cause}"))
}
