//! `rows`: a string a row.

use life_engine::Grid;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, Schema, Type};

use super::Given;
use crate::error::{Code, Error, Result, excerpt, quote};
use crate::placement::{Source, admit_grid};
use crate::wire::format::Format;
use crate::wire::input::cursor::{BYTES_PER_SLICE, Cursor};
use crate::wire::input::field::{Bulk, Field};

pub(crate) const FIELD: Field<Bulk<Given>> = Field {
    name: "rows",
    kind: Bulk { read, schema },
    doc: "A string a row: `O o * # X x 1` alive; `. 0` and space dead. Short rows end in dead \
          cells.",
};

fn schema(doc: &'static str) -> Schema {
    let row = ObjectBuilder::new()
        .schema_type(Type::String)
        .pattern(Some("^[Oo*#Xx1.0 ]*$"));
    ArrayBuilder::new().items(row).description(Some(doc)).into()
}

fn read(cursor: &mut Cursor<'_>) -> Result<Given> {
    // Short rows end in dead cells, so the size is known only after a first pass.
    let start = cursor.rest;
    let (mut width, mut height) = (0, 0);
    for_each_row(cursor, |row, y| {
        (width, height) = (width.max(row.len()), y + 1);
        Ok(())
    })?;
    let memory = admit_grid((width as u64, height as u64), cursor.job)?;

    let mut grid = Grid::new(width, height);
    let (job, mut used, mut spaced_out) = (cursor.job, 0, true);
    cursor.rest = start;
    for_each_row(cursor, |row, y| {
        for (left, cells) in (0..).step_by(64).zip(row.as_bytes().chunks(64)) {
            if left % BYTES_PER_SLICE == BYTES_PER_SLICE - 64 {
                job.check()?;
            }
            let mut word = 0;
            for (bit, cell) in cells.iter().enumerate() {
                word |= u64::from(symbol(*cell) & ALIVE != 0) << bit;
                used |= symbol(*cell);
            }
            if used & STRAY != 0 {
                return Err(stray_cell(row, y));
            }
            grid.add_word(left, y, word);
        }
        spaced_out = spaced_out
            && row
                .trim_end()
                .bytes()
                .enumerate()
                .all(|(x, cell)| (cell == b' ') == (x % 2 == 1));
        Ok(())
    })?;
    Ok(Given {
        warning: doubt(used, spaced_out).map(String::from),
        ..Given::new(Source::Grid(memory.hold(grid)), Format::Rows)
    })
}

/// A set of symbols has a bit for each of these, and one for any other.
const SYMBOLS: &[u8] = b"Oo*#Xx1.0 ";
const ALIVE: u16 = 0x7f;
const SPACE: u16 = 1 << 9;
const STRAY: u16 = 1 << 10;

#[inline]
fn symbol(cell: u8) -> u16 {
    static BITS: [u16; 256] = {
        let (mut bits, mut index) = ([STRAY; 256], 0);
        while index < SYMBOLS.len() {
            bits[SYMBOLS[index] as usize] = 1 << index;
            index += 1;
        }
        bits
    };
    BITS[usize::from(cell)]
}

fn doubt(used: u16, spaced_out: bool) -> Option<&'static str> {
    let (alive, dead) = ((used & ALIVE).count_ones(), (used & !ALIVE).count_ones());
    match (alive, dead) {
        (_, 2..) if spaced_out && used & SPACE != 0 => {
            Some("`rows`: the spaces between the symbols were taken for dead cells; leave them out")
        }
        (2.., 0) => Some(
            "`rows` has two symbols and no dead cell, and both were taken for alive; use . for \
             dead cells",
        ),
        (0, 2..) => Some(
            "`rows` has two symbols and no live cell, and both were taken for dead; use O for live \
             cells",
        ),
        _ => None,
    }
}

fn stray_cell(row: &str, y: usize) -> Error {
    let (x, stray) = row
        .chars()
        .enumerate()
        .find(|(_, cell)| {
            u8::try_from(*cell)
                .ok()
                .is_none_or(|cell| symbol(cell) == STRAY)
        })
        .unwrap_or_default();
    let fault = format!(
        "row {y}, column {x} (counted from 0) is {}",
        quote(&stray.to_string())
    );
    Code::InvalidBoard.error(format!(
        "{fault}; live cells are O o * # X x 1, and dead ones . 0 and space"
    ))
}

fn for_each_row(
    cursor: &mut Cursor<'_>,
    mut visit: impl FnMut(&str, usize) -> Result<()>,
) -> Result<()> {
    let misshapen = |what: &str, found: &str| {
        let advice = "send strings such as [\".O.\",\"..O\"]; rows of numbers go in `board`, and a pattern file in `text`";
        Code::InvalidBoard.error(format!("{what} is {}; {advice}", excerpt(found)))
    };
    if !cursor.eat(b'[') {
        return Err(misshapen("it", cursor.raw()?));
    }
    cursor.items(b']', |cursor, y| match cursor.peek() {
        Some(b'"') => visit(&cursor.string()?, y),
        _ => Err(misshapen(&format!("row {y}"), cursor.raw()?)),
    })
}
