//! Reading `rows`, and lists of `[x, y]`.

use life_engine::Grid;

use super::cursor::Cursor;
use super::kinds::whole_number;
use super::source;
use crate::compute::Reservation;
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Error, Result, excerpt, quote};

pub(super) fn rows(cursor: &mut Cursor<'_>) -> Result<Grid> {
    // Short rows end in dead cells, so the size is known only after a first pass.
    let start = cursor.rest;
    let (mut width, mut height) = (0, 0);
    for_each_row(cursor, |row, y| {
        (width, height) = (width.max(row.len()), y + 1);
        Ok(())
    })?;
    source::admit_grid(width as u64, height as u64, cursor.job)?;

    let mut grid = Grid::new(width, height);
    cursor.rest = start;
    for_each_row(cursor, |row, y| {
        for (left, cells) in (0..).step_by(64).zip(row.as_bytes().chunks(64)) {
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
    Ok(grid)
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

/// Cells by their coordinates, with the memory that they take.
pub(in crate::http) struct Points {
    pub(in crate::http) cells: Vec<(i64, i64)>,
    reservation: Reservation,
}

pub(super) fn points(cursor: &mut Cursor<'_>) -> Result<Points> {
    let misshapen = |what: &str, found: &str| {
        let advice = "send [x, y] pairs of whole numbers within ±(2^53 - 1), such as [[1,0],[2,1]]";
        Code::InvalidBoard.error(format!("{what} is {}; {advice}", excerpt(found)))
    };
    if !cursor.eat(b'[') {
        return Err(misshapen("it", cursor.raw()?));
    }
    let mut points = Points { cells: Vec::new(), reservation: cursor.job.reservation() };
    cursor.items(b']', |cursor, index| {
        let start = cursor.rest;
        let Some(cell) = pair(cursor) else {
            cursor.rest = start;
            return Err(misshapen(&format!("point {index} (counted from 0)"), cursor.raw()?));
        };
        if index.is_multiple_of(1024) {
            points.reservation.grow_to(((index + 1024) * size_of_val(&cell)) as u64)?;
        }
        points.cells.push(cell);
        Ok(())
    })?;
    Ok(points)
}

fn pair(cursor: &mut Cursor<'_>) -> Option<(i64, i64)> {
    let mut coordinate_after = |byte| {
        let number = whole_number(cursor.eat(byte).then(|| cursor.raw().ok())??)?;
        (number.unsigned_abs() <= MAX_SAFE_INTEGER.into()).then_some(number as i64)
    };
    let cell = (coordinate_after(b'[')?, coordinate_after(b',')?);
    cursor.eat(b']').then_some(cell)
}
