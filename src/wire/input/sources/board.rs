//! `board`: an array of rows of states, read straight into bits.

use life_engine::{Grid, GridBuilder};
use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, Schema};

use super::Given;
use crate::compute::TEXT_BYTES_PER_SLICE;
use crate::error::{Code, Error, Result, excerpt};
use crate::placement::Source;
use crate::wire::format::Format;
use crate::wire::input::cursor::Cursor;
use crate::wire::input::field::{Bulk, Field};
use crate::wire::input::scalars::{Flag, Scalar, Whole};

pub(crate) const FIELD: Field<Bulk<Given>> = Field {
    name: "board",
    kind: Bulk { read, schema },
    doc: "Rows of 0 and 1 (also 1.0 or true), or of the rule's states, all the same length.",
};

pub(crate) fn schema(doc: &'static str) -> Schema {
    let cell = AnyOfBuilder::new()
        .item(Whole::between(0, 255).describe())
        .item(Flag.describe());
    ArrayBuilder::new()
        .items(ArrayBuilder::new().items(cell))
        .description(Some(doc))
        .into()
}

fn read(cursor: &mut Cursor<'_>) -> Result<Given> {
    // A cell takes at least two bytes of text, and the builder may double its room.
    let memory = cursor.job.memory().work(cursor.rest.len() as u64 / 8)?;
    let grid = read_grid(cursor)?;
    let bytes = grid.bounds().area() / 8 * grid.bits_per_cell() as u64;
    memory.grow_to(bytes)?;
    memory.shrink_to(bytes);
    Ok(Given::new(Source::Grid(memory.hold(grid)), Format::Matrix))
}

/// The caller has reserved the memory for two states.
pub(crate) fn read_grid(cursor: &mut Cursor<'_>) -> Result<Grid> {
    if !cursor.eat(b'[') {
        return Err(not_an_array(cursor, "it"));
    }
    let mut cells = GridBuilder::new();
    let mut width = 0;
    // Eight more bits for each cell, from when the first needs any.
    let more_bytes = cursor.rest.len() as u64;
    let more_memory = cursor.job.memory().work(0)?;
    cursor.items(b']', |cursor, y| {
        if !cursor.eat(b'[') {
            return Err(not_an_array(cursor, &format!("row {y}")));
        }
        let start = cells.cells();
        cursor.items(b']', |cursor, _| {
            read_runs::<2>(cursor, &mut cells, *b"0,");
            read_runs::<3>(cursor, &mut cells, *b" 0,");
            let state = read_cell(cursor, cells.cells() - start, y)?;
            if state > 1 {
                more_memory.grow_to(more_bytes)?;
            }
            cells.push_state(state);
            Ok(())
        })?;
        let len = cells.cells() - start;
        if y > 0 && len != width {
            let fault = format!("row {y} has length {len}, but row 0 has length {width}");
            return Err(Code::InvalidBoard.error(format!("{fault}; all rows must be equally long")));
        }
        width = len;
        Ok(())
    })?;
    Ok(cells.finish(width))
}

/// Reads cells eight at a time for as long as each is spelt like `dead`, or the same with a 1. That
/// covers the compact form, and the space after a comma that Python writes.
#[inline]
fn read_runs<const STRIDE: usize>(
    cursor: &mut Cursor<'_>,
    cells: &mut GridBuilder,
    dead: [u8; STRIDE],
) {
    // Eight cells fill STRIDE words. XOR with eight dead ones leaves the low bit of each digit, and
    // must leave no more.
    let word = |index: usize, byte: fn(u8) -> u8| {
        u64::from_le_bytes(std::array::from_fn(|at| {
            byte(dead[(index * 8 + at) % STRIDE])
        }))
    };
    let all_dead: [u64; STRIDE] = std::array::from_fn(|index| word(index, |byte| byte));
    let digits: [u64; STRIDE] =
        std::array::from_fn(|index| word(index, |byte| u8::from(byte == b'0')));

    for _ in 0..TEXT_BYTES_PER_SLICE / (8 * STRIDE) {
        let Some((text, rest)) = cursor.rest.split_at_checked(8 * STRIDE) else {
            return;
        };
        let mut strays = 0;
        for (index, &bytes) in text.as_chunks().0.iter().enumerate() {
            strays |= (u64::from_le_bytes(bytes) ^ all_dead[index]) & !digits[index];
        }
        if strays != 0 {
            return;
        }

        // A cell's digit comes just before its comma.
        let digit = |cell: usize| text[cell * STRIDE + STRIDE - 2] & 1;
        let eight = (0..8).fold(0, |eight, cell| eight | digit(cell) << cell);
        cells.push(eight.into(), 8);
        cursor.rest = rest;
    }
}

#[inline]
fn read_cell(cursor: &mut Cursor<'_>, x: usize, y: usize) -> Result<u8> {
    cursor.peek();
    let (digit, len) = match cursor.rest {
        [digit @ b'0'..=b'9', b',' | b']', ..] => (digit, 1),
        [digit @ b'0'..=b'9', b'.', b'0', b',' | b']', ..] => (digit, 3),
        _ => return read_unusual_cell(cursor.raw()?, x, y),
    };
    cursor.rest = &cursor.rest[len..];
    Ok(digit - b'0')
}

fn read_unusual_cell(text: &str, x: usize, y: usize) -> Result<u8> {
    let advice = match (text, text.parse::<f64>()) {
        ("true", _) => return Ok(1),
        ("false", _) => return Ok(0),
        (_, Ok(number)) if f64::from(number as u8) == number => return Ok(number as u8),
        _ if text.starts_with('"') => STRINGS,
        _ if text.starts_with('{') => OBJECTS,
        (_, Ok(number)) if x < 2 && number.fract() == 0.0 => {
            "a cell is 0 or 1 (or true or false), or a state of the rule; coordinates go in `points`"
        }
        _ => "a cell is 0 or 1 (or true or false), or a state of the rule",
    };
    Err(Code::InvalidBoard.error(format!(
        "row {y}, column {x} (counted from 0) is {}; {advice}",
        excerpt(text)
    )))
}

const STRINGS: &str = "`board` holds rows of 0 and 1; strings such as \".O.\" go in \
     `rows`, and a pattern file in `text`";

const OBJECTS: &str = "`board` holds rows of 0 and 1; the coordinates of live cells go in \
     `points`, as in {\"points\":[[1,0],[2,1]]}";

fn not_an_array(cursor: &mut Cursor<'_>, what: &str) -> Error {
    let found = match cursor.raw() {
        Ok(found) => found,
        Err(error) => return error,
    };
    let advice = if found.starts_with('"') {
        STRINGS
    } else if found.starts_with('{') {
        OBJECTS
    } else {
        "send rows of 0 and 1, such as [[0,1,0],[0,0,1]]"
    };
    Code::InvalidBoard.error(format!(
        "{what} is {}, not an array; {advice}",
        excerpt(found)
    ))
}
