//! `rows`: a string a row. Short rows end in dead cells, so a first pass finds the size and a
//! second reads the cells.

use life_engine::Grid;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, Schema, Type};

use super::Given;
use crate::compute::TEXT_BYTES_PER_SLICE;
use crate::error::{Code, Error, Result, excerpt, quote};
use crate::placement::{Size, Source, admit_grid};
use crate::wire::format::Format;
use crate::wire::input::cursor::Cursor;
use crate::wire::input::field::{Bulk, Field};

pub(crate) const FIELD: Field<Bulk<Given>> = Field {
    name: "rows",
    kind: Bulk { read, schema },
    doc: "A string a row: `O o * # X x 1` alive; `. 0` and space dead; `2` to `9` those states. \
          Short rows end in dead cells.",
};

fn schema(doc: &'static str) -> Schema {
    let row = ObjectBuilder::new()
        .schema_type(Type::String)
        .pattern(Some("^[Oo*#Xx0-9. ]*$"));
    ArrayBuilder::new().items(row).description(Some(doc)).into()
}

fn read(cursor: &mut Cursor<'_>) -> Result<Given> {
    let start = cursor.rest;
    let size = measure(cursor)?;
    let mut grid = admit_grid(size, cursor.job)?.hold(size.dead_grid());

    let mut pace = cursor.job.pace(TEXT_BYTES_PER_SLICE);
    let mut symbols_used = 0;
    let mut is_spaced_out = true;
    cursor.rest = start;
    for_each_row(cursor, |row, y| {
        for (left, cells) in (0..).step_by(64).zip(row.as_bytes().chunks(64)) {
            pace.spend(cells.len())?;
            let mut word = 0;
            for (bit, &cell) in cells.iter().enumerate() {
                word |= u64::from(symbol(cell) & ALIVE != 0) << bit;
                symbols_used |= symbol(cell);
            }
            if symbols_used & STRAY != 0 {
                return Err(stray_cell(row, y));
            }
            if symbols_used & DIGIT == 0 {
                grid.add_word(left, y, word);
            } else {
                grid.reservation()
                    .grow_to(size.cells() / 8 * Grid::bits_for(9) as u64)?;
                let states: Vec<u8> = cells.iter().copied().map(state_of).collect();
                grid.add_states(left, y, &states);
            }
        }
        is_spaced_out = is_spaced_out && has_a_space_between_all(row);
        Ok(())
    })?;

    let is_parted_by_spaces = is_spaced_out && symbols_used & SPACE != 0;
    let alive = (symbols_used & ALIVE).count_ones();
    let dead = (symbols_used & !ALIVE).count_ones();
    let warning = match (alive, dead) {
        _ if symbols_used & DIGIT != 0 && !is_parted_by_spaces => None,
        (_, 2..) if is_parted_by_spaces => Some(SPACES_TAKEN_FOR_DEAD),
        (2.., 0) => Some(BOTH_TAKEN_FOR_ALIVE),
        (0, 2..) => Some(BOTH_TAKEN_FOR_DEAD),
        _ => None,
    };
    Ok(Given {
        warning: warning.map(String::from),
        ..Given::new(Source::Grid(grid), Format::Rows)
    })
}

const SPACES_TAKEN_FOR_DEAD: &str =
    "`rows`: the spaces between the symbols were taken for dead cells; leave them out";
const BOTH_TAKEN_FOR_ALIVE: &str =
    "`rows` has two symbols and no dead cell, and both were taken for alive; use . for dead cells";
const BOTH_TAKEN_FOR_DEAD: &str =
    "`rows` has two symbols and no live cell, and both were taken for dead; use O for live cells";

fn measure(cursor: &mut Cursor<'_>) -> Result<Size> {
    let mut size = Size {
        width: 0,
        height: 0,
    };
    for_each_row(cursor, |row, _| {
        size.width = size.width.max(row.len() as u64);
        size.height += 1;
        Ok(())
    })?;
    Ok(size)
}

fn has_a_space_between_all(row: &str) -> bool {
    let mut cells = row.trim_end().bytes().enumerate();
    cells.all(|(x, cell)| (cell == b' ') == (x % 2 == 1))
}

/// A set of symbols has a bit for each of these, and one for any other.
const SYMBOLS: &[u8] = b"Oo*#Xx1.0 ";
const ALIVE: u16 = 0x7f;
const SPACE: u16 = 1 << 9;
const STRAY: u16 = 1 << 10;
/// Any of those from 2 to 9.
const DIGIT: u16 = 1 << 11;

#[inline]
fn symbol(cell: u8) -> u16 {
    static BITS: [u16; 256] = {
        let mut bits = [STRAY; 256];
        let mut index = 0;
        while index < SYMBOLS.len() {
            bits[SYMBOLS[index] as usize] = 1 << index;
            index += 1;
        }
        let mut digit = b'2';
        while digit <= b'9' {
            bits[digit as usize] = DIGIT;
            digit += 1;
        }
        bits
    };
    BITS[usize::from(cell)]
}

fn state_of(cell: u8) -> u8 {
    match symbol(cell) {
        DIGIT => cell - b'0',
        other => (other & ALIVE != 0).into(),
    }
}

fn stray_cell(row: &str, y: usize) -> Error {
    let is_stray = |cell: char| !cell.is_ascii() || symbol(cell as u8) == STRAY;
    let mut cells = row.chars().enumerate();
    let (x, stray) = cells.find(|&(_, cell)| is_stray(cell)).unwrap_or_default();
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
        let advice = "send strings such as [\".O.\",\"..O\"]; rows of numbers go in \
             `board`, and a pattern file in `text`";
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
