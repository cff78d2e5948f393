//! Grids as spreadsheets, numpy and people write them: of 0 and 1, or of marks among blank cells.

use super::Content;
use super::context::{Context, is_plain_comment};
use super::text::{Line, Lines, number, trim};
use crate::cells::{Grid, GridBuilder};
use crate::error::{Error, ErrorKind, Result, quote};
use crate::runtime::count_steps;

/// SubBudget a semicolon or a tab, a comma is a decimal point, so the order matters.
const SEPARATORS: &[u8] = b";\t,";
/// How much of a line tells what kind it is.
const GLANCE: usize = 400;

/// Whether `text` looks like a row of numbers, right or wrong.
pub(super) fn is_row(text: &[u8]) -> bool {
    let mut values = text[..text.len().min(GLANCE)]
        .split(|byte| b",;\t \"'".contains(byte))
        .filter(|value| !value.is_empty())
        .take(16)
        .peekable();
    values.peek().is_some()
        && values.all(|value| cell(value).is_some() || number::<f64>(value).is_some())
}

/// Whether a line is parted as a sheet's row is, and has a cell among its values.
pub(super) fn has_cell(line: &Line<'_>) -> bool {
    is_row(line.text)
        || separator(line).is_some() && values(line).take(GLANCE).any(|value| cell(value).is_some())
}

/// Whether `title` names each column of `row`. The first may then be an index, which can't be told
/// from cells.
pub(super) fn is_header_row(title: &Line<'_>, row: &Line<'_>) -> bool {
    let names: Vec<_> = values(title).take(GLANCE).collect();
    let is_coordinates = matches!(names[..], [b"x" | b"X", b"y" | b"Y"]);
    separator(title).is_some()
        && separator(title) == separator(row)
        && names.len() > 1
        && names.len() == values(row).take(GLANCE).count()
        && !is_coordinates
}

fn separator(line: &Line<'_>) -> Option<u8> {
    SEPARATORS
        .iter()
        .copied()
        .find(|separator| line.text.contains(separator))
}

/// A spreadsheet writes an empty row as separators alone.
fn is_empty_row(line: &Line<'_>) -> bool {
    line.text.iter().all(|byte| b",;\t \"".contains(byte))
}

pub(super) fn read(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    // A row of tabs is not a blank line.
    let mut top = None;
    while let Some(line) = context.next(&mut lines.clone())? {
        if is_plain_comment(&line) || line.starts_with("sep=") {
            top = None;
        } else if !line.text.is_empty() || line.raw.contains(&b'\t') {
            top.get_or_insert(lines.clone());
            if !is_empty_row(&line) {
                break;
            }
        }
        lines.next();
    }
    let (Some(top), Some(first)) = (top, lines.clone().next()) else {
        return Ok(None);
    };
    let is_parted = first.raw.iter().any(|byte| SEPARATORS.contains(byte));
    if !is_row(first.text) && !is_parted && size_line(&first).is_none() {
        return Ok(None);
    }

    let fault = match read_digits(top.clone(), context) {
        Err(fault) if fault.kind() == ErrorKind::InvalidPattern => fault,
        outcome => return outcome.map(|grid| Some(Content::Grid(grid))),
    };
    let grid = match size_line(&first) {
        Some(size)
            if lines.next().is_some() && context.next_filled(&mut lines.clone())?.is_some() =>
        {
            Some(read_sized(size, &first, lines, context)?)
        }
        _ if is_parted => read_marks(top.clone(), &first, context)?,
        _ => None,
    };
    // A text that merely has a comma is somebody else's.
    match grid {
        Some(grid) => Ok(Some(Content::Grid(grid))),
        None if top.take(5).any(|line| has_cell(&line)) => Err(fault),
        None => Ok(None),
    }
}

/// A line like `3 4` or `3x4` that can't be a row.
fn size_line(line: &Line<'_>) -> Option<(usize, usize)> {
    let mut parts = line.text[..line.text.len().min(GLANCE)]
        .split(|byte| b" \t,;x".contains(byte))
        .filter(|part| !part.is_empty());
    let mut side = || parts.next().filter(|part| part[0] != b'0').and_then(number);
    Some((side()?, side()?)).filter(|&size| size != (1, 1) && parts.next().is_none())
}

fn read_sized(
    size: (usize, usize),
    line: &Line<'_>,
    rows: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<Grid> {
    let grid = read_digits(rows, context)?;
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

fn read_digits(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Grid> {
    let (all, mut builder) = (lines.clone(), GridBuilder::new());
    let (mut width, mut has_dead, mut dropped) = (None, false, None);
    // The gaps between rows: how many, where the first is, and whether one is open.
    let (mut gaps, mut first_gap, mut open_gap) = (0, None, None);
    while let Some(line) = context.next(&mut lines)? {
        if line
            .text
            .last()
            .is_some_and(|last| SEPARATORS.contains(last))
        {
            dropped.get_or_insert(line.number);
        }
        if is_empty_row(&line) {
            open_gap = open_gap.or(width.map(|_| line.number));
            continue;
        }
        // numpy's comments have a space after the mark. A spreadsheet's `#N/A` is no comment.
        if line.text == b"#" || line.starts_with("# ") {
            continue;
        }
        (gaps, first_gap) = (
            gaps + usize::from(open_gap.is_some()),
            first_gap.or(open_gap),
        );
        open_gap = None;
        let before = builder.cells();
        for (column, value) in values(&line).enumerate() {
            context.pace.spend(1)?;
            count_steps(1);
            let alive = cell(value).ok_or_else(|| {
                explain(
                    &line,
                    column,
                    value,
                    all.clone().take(GLANCE).filter(|line| !is_empty_row(line)),
                )
            })?;
            builder.push(alive.into(), 1);
            has_dead |= !alive;
        }
        let cells = builder.cells() - before;
        let width = *width.get_or_insert(cells);
        if cells != width {
            return Err(line.error(format!(
                "this row has length {cells}, but the first has length {width}"
            )));
        }
    }
    let grid = builder.finish(width.ok_or_else(|| Error::invalid_pattern("the grid has no rows"))?);
    if let Some(line) = dropped.filter(|_| !has_dead) {
        context.warn(
            line,
            "empty rows and trailing empty cells were skipped; write 0 for dead cells to keep them",
        );
    } else if let Some(line) = first_gap.filter(|_| gaps + 1 < grid.height()) {
        context.warn(
            line,
            "an empty line between the rows was skipped; are these two boards?",
        );
    }
    Ok(grid)
}

/// A sheet in which dead cells are blank, if it is one. Rows may be ragged, and an empty one is a
/// row.
fn read_marks(
    lines: Lines<'_>,
    first: &Line<'_>,
    context: &mut Context<'_>,
) -> Result<Option<Grid>> {
    let separator = separator(first).unwrap_or(b'\t');
    let fields = |line: &Line<'_>| line.raw.iter().filter(|&&byte| byte == separator).count() + 1;
    let (mut rows, mut width, mut height, mut count, mut blank) = (lines.clone(), 0, 0, 0, None);
    while let Some(line) = context.next(&mut rows)? {
        count += 1;
        if !line
            .raw
            .iter()
            .all(|byte| *byte == separator || b"1xX\" ".contains(byte))
        {
            return Ok(None);
        }
        if !line.text.is_empty() || line.raw.contains(&separator) {
            (width, height) = (fields(&line).max(width), count);
            if let Some(blank) = blank.take() {
                context.warn(
                    blank,
                    "a line with nothing on it was taken for a row of dead cells",
                );
            }
        } else {
            blank = blank.or(Some(line.number));
        }
    }
    context
        .budget
        .reserve((width as u64).saturating_mul(height as u64) / 8)?;
    let (mut grid, mut rows) = (Grid::new(width, height), lines);
    for y in 0..height {
        let Some(line) = context.next(&mut rows)? else {
            break;
        };
        for (x, value) in line
            .raw
            .split(|&byte| byte == separator)
            .map(unquote)
            .enumerate()
        {
            context.pace.spend(1)?;
            count_steps(1);
            match value {
                [] => {}
                [b'1' | b'x' | b'X'] => grid.set(x, y, true),
                _ => return Ok(None),
            }
        }
    }
    Ok(Some(grid))
}

/// The values of a row, without quotes and without the empty ones that trailing separators make.
fn values<'a>(line: &Line<'a>) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
    let (text, unquoted) = (line.text, unquote(line.text));
    if unquoted.len() > 1 && unquoted.iter().all(u8::is_ascii_digit) {
        return Box::new(unquoted.chunks(1));
    }
    let separator = separator(line).unwrap_or(if text.contains(&b' ') { b' ' } else { b'\t' });
    // Leading tabs are empty cells, not indentation, where tabs are the separator.
    let text = if separator == b'\t' { line.raw } else { text };
    let end = text
        .iter()
        .rposition(|&byte| byte != separator && byte != b' ')
        .map_or(0, |last| last + 1);
    let values = text[..end].split(move |&byte| byte == separator);
    Box::new(
        values
            .filter(move |value| separator != b' ' || !value.is_empty())
            .map(unquote),
    )
}

fn unquote(value: &[u8]) -> &[u8] {
    match trim(value) {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => trim(inner),
        value => value,
    }
}

pub(super) fn cell(value: &[u8]) -> Option<bool> {
    match value {
        b"0" => Some(false),
        b"1" => Some(true),
        _ if value.eq_ignore_ascii_case(b"false") => Some(false),
        _ if value.eq_ignore_ascii_case(b"true") => Some(true),
        // 01 is two cells run together as likely as it is one.
        [b'0', b'0'..=b'9', ..] => None,
        _ if value.len() > 64 => None,
        _ => {
            let value: f64 = str::from_utf8(value).ok()?.replace(',', ".").parse().ok()?;
            (value == 0.0 || value == 1.0).then_some(value == 1.0)
        }
    }
}

/// Says why `value` is not a cell, recognising the labels that spreadsheets and pandas add.
fn explain<'a>(
    line: &Line<'a>,
    column: usize,
    value: &[u8],
    rows: impl Iterator<Item = Line<'a>> + Clone,
) -> Error {
    let counts_up = |values: &mut dyn Iterator<Item = Option<&[u8]>>| {
        let start: Vec<Option<u64>> = values.take(3).map(|value| number(value?)).collect();
        matches!(
            start[..],
            [Some(0), Some(1), Some(2)] | [Some(1), Some(2)] | [Some(1), Some(2), Some(3)]
        )
    };
    let is_first = rows
        .clone()
        .next()
        .is_some_and(|first| first.number == line.number);
    let is_label =
        |value: &[u8]| !matches!(value, [] | [b'#', ..]) && number::<f64>(value).is_none();
    if is_first
        && (is_label(value)
            || counts_up(&mut values(line).filter(|value| !value.is_empty()).map(Some)))
    {
        return line.error(
            "this is a header row or a title; remove it (in pandas, header=False and index=False)",
        );
    }
    if column == 0 && (is_label(value) || counts_up(&mut rows.map(|row| values(&row).next()))) {
        return line.error(format!(
            "{} is a label or part of an index column; remove it (in pandas, index=False)",
            quote(value)
        ));
    }
    let found = if value.is_empty() {
        "empty".to_owned()
    } else {
        quote(value)
    };
    line.error(format!(
        "cell {} of this row is {found}; a cell is 0 or 1",
        column + 1
    ))
}
