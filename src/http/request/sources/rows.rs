//! `rows`: a string a row.

use life_engine::Grid;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, Schema, Type};

use super::Given;
use crate::error::{Code, Error, Result, excerpt, quote};
use crate::http::format::Format;
use crate::http::request::cursor::{BYTES_PER_SLICE, Cursor};
use crate::http::request::field::{Bulk, Field};
use crate::placement::Source;
use crate::placement::admit_grid;

pub(crate) const FIELD: Field<Bulk<Given>> = Field {
    name: "rows",
    kind: Bulk { read, schema },
    doc: "A string a row: `O o * # X x 1` alive; `. 0` and space dead. Short rows end in dead cells.",
};

fn schema(doc: &'static str) -> Schema {
    let row = ObjectBuilder::new().schema_type(Type::String).pattern(Some("^[Oo*#Xx1.0 ]*$"));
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
    let job = cursor.job;
    cursor.rest = start;
    for_each_row(cursor, |row, y| {
        for (left, cells) in (0..).step_by(64).zip(row.as_bytes().chunks(64)) {
            if left % BYTES_PER_SLICE == BYTES_PER_SLICE - 64 {
                job.check()?;
            }
            let (mut word, mut strays) = (0, false);
            for (bit, cell) in cells.iter().enumerate() {
                word |= u64::from(is_alive(*cell)) << bit;
                strays |= !is_cell(*cell);
            }
            if strays {
                return Err(stray_cell(row, y));
            }
            grid.add_word(left, y, word);
        }
        Ok(())
    })?;
    Ok(Given::new(Source::Grid(memory.hold(grid)), Format::Rows))
}

fn is_alive(cell: u8) -> bool {
    matches!(cell, b'O' | b'o' | b'*' | b'#' | b'X' | b'x' | b'1')
}

fn is_cell(cell: u8) -> bool {
    is_alive(cell) || matches!(cell, b'.' | b'0' | b' ')
}

fn stray_cell(row: &str, y: usize) -> Error {
    let (x, stray) =
        row.chars().enumerate().find(|(_, cell)| !u8::try_from(*cell).is_ok_and(is_cell)).unwrap_or_default();
    let fault = format!("row {y}, column {x} (counted from 0) is {}", quote(&stray.to_string()));
    Code::InvalidBoard.error(format!("{fault}; live cells are O o * # X x 1, and dead ones . 0 and space"))
}

fn for_each_row(cursor: &mut Cursor<'_>, mut visit: impl FnMut(&str, usize) -> Result<()>) -> Result<()> {
    let misshapen = |what: &str, found: &str| {
        let advice =
            "send strings such as [\".O.\",\"..O\"]; rows of numbers go in `board`, and a pattern file in `text`";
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
