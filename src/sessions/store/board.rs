//! The stored form of a board, which depends on neither the CPU nor the kernel's layout.
//!
//! It is a version byte, a CRC-32 as four bytes with the most significant first, and the cells.
//! Those of a finite world are its rows, as in the API's `packed` before base64. Those of the plane
//! are the engine's [quadtree](formats::write_quadtree), deflated.
//!
//! In version 1 the CRC is that of the cells. In version 2 it also covers a description of the
//! board, so that damage to the columns that say what the cells mean is noticed too.

use std::io::{BufReader, BufWriter};
use std::num::NonZeroU64;

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use life_engine::{Budget, ErrorKind, Pattern, Rule, World, formats};

use crate::error::{Code, Error, Result};
use crate::placement::{Placed, Size};
use crate::sessions::model::{Session, Shape};

const UNDESCRIBED: u8 = 1;
const DESCRIBED: u8 = 2;
const HEADER_LEN: usize = 5;
/// The lowest level that fits its codes to the data, which a sparse leaf needs.
const DEFLATION: Compression = Compression::new(2);

pub(crate) struct StoredBoard(Vec<u8>);

impl From<Vec<u8>> for StoredBoard {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl StoredBoard {
    pub(crate) fn len(&self) -> u64 {
        self.0.len() as u64
    }

    /// The bytes of a finite board.
    pub(crate) fn len_of_grid(size: Size) -> u64 {
        HEADER_LEN as u64 + size.width.div_ceil(8) * size.height
    }

    /// On the plane it may be less.
    pub(crate) fn len_of_checkpoint(session: &Session) -> u64 {
        session
            .shape
            .size()
            .map_or(session.checkpoint.reserved_bytes, Self::len_of_grid)
    }

    pub(crate) fn describe_checkpoint(session: &Session) -> String {
        let Session {
            rule,
            shape,
            checkpoint,
            ..
        } = session;
        let Size { width, height } = shape.nominal_size();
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

    pub(crate) fn encode(world: &World, description: &str, budget: &dyn Budget) -> Result<Self> {
        let mut bytes = vec![DESCRIBED, 0, 0, 0, 0];
        world.prepare_view(budget)?;
        if let Some(grid) = world.grid() {
            let len = Self::len_of_grid(grid.bounds().into());
            budget.reserve(len)?;
            bytes.reserve_exact(len as usize - HEADER_LEN);
            formats::write_packed_within(grid, &mut bytes, budget)?;
        }
        if let Some(pattern) = world.pattern() {
            // Even a list that has just doubled is smaller than twice the tree.
            budget.reserve(2 * world.memory())?;
            deflate(pattern, &mut bytes, budget)?;
        }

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
    ) -> Result<Placed> {
        let description = if self.is_described() { description } else { "" };
        let cells = match self.0.split_first_chunk::<HEADER_LEN>() {
            Some(([UNDESCRIBED | DESCRIBED, stored @ ..], cells))
                if checksum(description, cells) == *stored =>
            {
                cells
            }
            _ => return Err(damaged("its version or its checksum is wrong")),
        };

        let placed = match shape.size() {
            Some(Size { width, height }) => {
                formats::read_packed_within(cells, width as usize, height as usize, budget)
                    .map(Placed::Grid)
            }
            None => formats::read_quadtree(BufReader::new(DeflateDecoder::new(cells)), budget)
                .map(Placed::Pattern),
        };
        placed.map_err(|cause| match cause.kind() {
            ErrorKind::Stopped | ErrorKind::OutOfMemory => cause.into(),
            _ => damaged(&cause.to_string()),
        })
    }
}

fn deflate(pattern: &Pattern, bytes: &mut Vec<u8>, budget: &dyn Budget) -> Result<()> {
    let mut out = BufWriter::new(DeflateEncoder::new(&mut *bytes, DEFLATION));
    formats::write_quadtree(pattern, &mut out, budget)?;
    out.into_inner()
        .map_err(|cause| cause.into_error())?
        .finish()?;
    bytes.shrink_to_fit();
    Ok(())
}

/// The topology's name, or Golly's whole suffix if that says more.
pub(super) fn edges_as_text(shape: Shape) -> String {
    shape
        .suffix()
        .unwrap_or_else(|| shape.topology().to_string())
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
