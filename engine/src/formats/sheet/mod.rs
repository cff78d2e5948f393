//! Grids as spreadsheets, numpy and people write them. A sheet is tried as digits first, then as
//! digits under a line with their size, and last as marks among blank cells.

mod digits;
mod marks;
mod row;

use row::{GLANCE, SEPARATORS, is_empty_row, separator};
pub(super) use row::{has_cell, is_header_row, is_one_whole_row, is_row, state};

use super::Content;
use super::context::{Context, is_plain_comment};
use super::text::{Line, Lines, number};
use crate::cells::Grid;
use crate::error::{Error, ErrorKind, Result};

pub(super) fn read(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    let Some(top) = skip_to_cells(&mut lines, context)? else {
        return Ok(None);
    };
    let Some(first) = lines.next() else {
        return Ok(None);
    };
    let is_parted = first.raw.iter().any(|byte| SEPARATORS.contains(byte));
    let size = size_line(&first);
    if !is_row(first.text) && !is_parted && size.is_none() {
        return Ok(None);
    }

    let fault = match digits::read(top.clone(), context) {
        Ok(grid) => return Ok(Some(Content::Grid(grid))),
        Err(fault) if fault.kind() == ErrorKind::InvalidPattern => fault,
        Err(error) => return Err(error),
    };
    if let Some(size) = size
        && context.next_filled(&mut lines.clone())?.is_some()
    {
        let grid = read_sized(size, &first, lines, context)?;
        return Ok(Some(Content::Grid(grid)));
    }
    if is_parted
        && let Some(grid) = marks::read(top.clone(), separator(&first).unwrap_or(b'\t'), context)?
    {
        return Ok(Some(Content::Grid(grid)));
    }

    // A text that merely has a comma is somebody else's.
    let is_damaged_sheet = top.take(5).any(|line| has_cell(&line));
    if is_damaged_sheet {
        Err(fault)
    } else {
        Ok(None)
    }
}

/// Moves `lines` to the first row that has something in it. Returns the top of the sheet, which may
/// be an empty row above that one.
fn skip_to_cells<'a>(
    lines: &mut Lines<'a>,
    context: &mut Context<'_>,
) -> Result<Option<Lines<'a>>> {
    let mut top = None;
    while let Some(line) = context.next(&mut lines.clone())? {
        // A row of tabs is not a blank line.
        let is_blank = line.text.is_empty() && !line.raw.contains(&b'\t');
        if is_plain_comment(&line) || line.starts_with("sep=") {
            top = None;
        } else if !is_blank {
            top.get_or_insert(lines.clone());
            if !is_empty_row(&line) {
                break;
            }
        }
        lines.next();
    }
    Ok(top)
}

/// A line like `3 4` or `3x4` that can't be a row. Either number may be the width.
pub(super) fn size_line(line: &Line<'_>) -> Option<(usize, usize)> {
    let start = &line.text[..line.text.len().min(GLANCE)];
    let mut parts = start
        .split(|byte| b" \t,;x".contains(byte))
        .filter(|part| !part.is_empty());
    let mut side = || parts.next().filter(|part| part[0] != b'0').and_then(number);
    let size = (side()?, side()?);
    (size != (1, 1) && parts.next().is_none()).then_some(size)
}

fn read_sized(
    size: (usize, usize),
    line: &Line<'_>,
    rows: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<Grid> {
    let grid = digits::read(rows, context)?;
    let (width, height) = (grid.width(), grid.height());
    if size != (width, height) && size != (height, width) {
        let cause = format!(
            "the grid is {width}×{height}, which is not the size on line {}; is it cut off?",
            line.number
        );
        return Err(Error::invalid_pattern(cause).at_line(line.number + height));
    }
    if width == 2 {
        context.warn(
            line.number,
            "this was taken for the size of a grid, though all the lines may be coordinates",
        );
    }
    Ok(grid)
}
