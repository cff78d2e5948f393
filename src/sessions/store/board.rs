//! The stored form of a board, which depends on neither the CPU nor the kernel's layout.
//!
//! It is a version byte, a CRC-32 as four bytes with the most significant first, and the cells.
//! Those of a finite world are its rows, as in the API's `packed` before base64. Those of the plane
//! are the engine's [quadtree](formats::write_quadtree), deflated.
//!
//! With more than two states, a finite world has such rows for each of its
//! [layers](formats::write_layers). Under a rule table, the cells follow the length of its text as
//! four bytes, and that text. So a board needs no folder of rules, and opens on any replica.
//!
//! In version 1 the CRC is that of the cells. In version 2 it also covers a description of the
//! board, so that damage to the columns that say what the cells mean is noticed too.

use std::io::{BufReader, BufWriter};
use std::num::NonZeroU64;

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use life_engine::{AnyRule, AnyWorld, Budget, ErrorKind, Pattern, Tables, formats};

use crate::error::{Code, Error, Result};
use crate::placement::{Placed, Size};
use crate::sessions::model::{BOARD_HEADER_LEN as HEADER_LEN, Session, Shape};

const UNDESCRIBED: u8 = 1;
const DESCRIBED: u8 = 2;
/// The length of a table's text takes so many bytes.
const TABLE_PREFIX_LEN: usize = 4;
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

    /// On the plane it may be less.
    pub(crate) fn len_of_checkpoint(session: &Session) -> u64 {
        let reserved = session.checkpoint.reserved_bytes;
        let Some(size) = session.shape.size() else {
            return reserved;
        };
        let table = if reserved > 0 {
            TABLE_PREFIX_LEN as u64 + reserved
        } else {
            0
        };
        HEADER_LEN as u64 + table + len_of_layers(size, &session.rule)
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

    pub(crate) fn describe_kept(rule: &AnyRule, generation: u64) -> String {
        format!("{} {generation}", rule.stable_spelling())
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn encode(world: &AnyWorld, description: &str, budget: &dyn Budget) -> Result<Self> {
        let mut bytes = vec![DESCRIBED, 0, 0, 0, 0];
        let rule = world.rule();
        if let Some(table) = rule.table_text() {
            bytes.extend((table.len() as u32).to_be_bytes());
            bytes.extend(table.as_bytes());
        }

        world.prepare_view(budget)?;
        if let Some(grid) = world.grid() {
            let len = len_of_layers(grid.bounds().into(), &rule);
            budget.reserve(bytes.len() as u64 + len)?;
            bytes.reserve_exact(len as usize);
            formats::write_layers(grid, rule.bits_per_cell(), &mut bytes, budget)?;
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

    /// Gives the cells, and `rule` with its table if it has one.
    pub(crate) fn decode(
        &self,
        shape: Shape,
        rule: &AnyRule,
        description: &str,
        tables: &dyn Tables,
        budget: &dyn Budget,
    ) -> Result<(Placed, AnyRule)> {
        let description = if self.is_described() { description } else { "" };
        let cells = match self.0.split_first_chunk::<HEADER_LEN>() {
            Some(([UNDESCRIBED | DESCRIBED, stored @ ..], cells))
                if checksum(description, cells) == *stored =>
            {
                cells
            }
            _ => return Err(damaged("its version or its checksum is wrong")),
        };

        let (rule, cells) = match rule.is_table() {
            true => split_table(cells, rule, tables, budget)?,
            false => (rule.clone(), cells),
        };

        let placed = match shape.size() {
            Some(size) if cells.len() as u64 != len_of_layers(size, &rule) => {
                return Err(damaged("its length is wrong"));
            }
            Some(Size { width, height }) => {
                formats::read_layers(cells, width as usize, height as usize, budget)
                    .map(Placed::Grid)
            }
            None => formats::read_quadtree(BufReader::new(DeflateDecoder::new(cells)), budget)
                .map(Placed::Pattern),
        };
        placed
            .map(|placed| (placed, rule))
            .map_err(|cause| match cause.kind() {
                ErrorKind::Stopped | ErrorKind::OutOfMemory => cause.into(),
                _ => damaged(&cause.to_string()),
            })
    }
}

fn len_of_layers(size: Size, rule: &AnyRule) -> u64 {
    (size.width.div_ceil(8) * size.height).saturating_mul(rule.bits_per_cell() as u64)
}

/// The table that `bytes` start with, which is that of `rule`, and what follows it.
fn split_table<'a>(
    bytes: &'a [u8],
    rule: &AnyRule,
    tables: &dyn Tables,
    budget: &dyn Budget,
) -> Result<(AnyRule, &'a [u8])> {
    let split = |(len, rest): (&[u8; TABLE_PREFIX_LEN], &'a [u8])| {
        rest.split_at_checked(u32::from_be_bytes(*len) as usize)
    };
    let (text, cells) = bytes
        .split_first_chunk()
        .and_then(split)
        .ok_or_else(|| damaged("its table is cut off"))?;
    match tables.compile(text, budget)? {
        table if table == *rule => Ok((table, cells)),
        _ => Err(damaged("its table is another")),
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
