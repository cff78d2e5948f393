//! Grids of 0 and 1, as spreadsheets, numpy and people write them.

use super::text::{Line, Lines, number, trim};
use crate::budget::{Budget, Pace};
use crate::error::{Error, ErrorKind, Result, quote};
use crate::grid::{Grid, GridBuilder};

/// Whether `text` looks like a row of numbers, right or wrong.
pub(super) fn is_row(text: &[u8]) -> bool {
    let mut values =
        text.split(|byte| b",;\t \"'".contains(byte)).filter(|value| !value.is_empty()).take(16).peekable();
    values.peek().is_some() && values.all(|value| cell(value).is_some() || number::<f64>(value).is_some())
}

pub(super) fn read(lines: Lines<'_>, budget: &dyn Budget) -> Result<Grid> {
    // A spreadsheet writes an empty row as separators alone.
    let has_values = |line: &Line<'_>| line.text.iter().any(|byte| !b",;\t \"".contains(byte));
    // numpy's comments have a space after the mark. A row may start with a spreadsheet's `#N/A`, and is no comment.
    let is_comment = |line: &Line<'_>| line.text == b"#" || line.starts_with("# ");
    let rows = lines.filter(|line| has_values(line) && !is_comment(line) && !line.starts_with("sep="));
    let mut builder = GridBuilder::new();
    let mut pace = Pace::new(budget, 1 << 18);
    let mut width = None;
    for line in rows.clone() {
        pace.spend(line.raw.len())?;
        let before = builder.cells();
        for (column, value) in values(&line).enumerate() {
            match cell(value) {
                Some(alive) => builder.push(alive.into(), 1),
                None => return Err(explain(&line, column, value, rows)),
            }
        }
        let cells = builder.cells() - before;
        let width = *width.get_or_insert(cells);
        if cells != width {
            return Err(line.error(format!("this row has length {cells}, but the first has length {width}")));
        }
    }
    let width = width.ok_or_else(|| Error::new(ErrorKind::InvalidPattern, "the grid has no rows"))?;
    Ok(builder.finish(width))
}

/// The values of a row, without quotes and without the empty ones that trailing separators make.
fn values<'a>(line: &Line<'a>) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
    let (text, unquoted) = (line.text, unquote(line.text));
    if unquoted.len() > 1 && unquoted.iter().all(u8::is_ascii_digit) {
        return Box::new(unquoted.chunks(1));
    }
    // Beside a semicolon or a tab, a comma is a decimal point.
    let separator = b";\t, ".iter().copied().find(|separator| text.contains(separator)).unwrap_or(b'\t');
    // Leading tabs are empty cells, not indentation, where tabs are the separator.
    let text = if separator == b'\t' { line.raw } else { text };
    let end = text.iter().rposition(|&byte| byte != separator && byte != b' ').map_or(0, |last| last + 1);
    let values = text[..end].split(move |&byte| byte == separator);
    Box::new(values.filter(move |value| separator != b' ' || !value.is_empty()).map(unquote))
}

fn unquote(value: &[u8]) -> &[u8] {
    match trim(value) {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => trim(inner),
        value => value,
    }
}

fn cell(value: &[u8]) -> Option<bool> {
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
fn explain<'a>(line: &Line<'a>, column: usize, value: &[u8], rows: impl Iterator<Item = Line<'a>> + Clone) -> Error {
    let counts_up = |values: &mut dyn Iterator<Item = Option<&[u8]>>| {
        let start: Vec<Option<u64>> = values.take(3).map(|value| number(value?)).collect();
        matches!(start[..], [Some(0), Some(1), Some(2)] | [Some(1), Some(2)] | [Some(1), Some(2), Some(3)])
    };
    let is_first = rows.clone().next().is_some_and(|first| first.number == line.number);
    let is_label = |value: &[u8]| !matches!(value, [] | [b'#', ..]) && number::<f64>(value).is_none();
    if is_first && (is_label(value) || counts_up(&mut values(line).filter(|value| !value.is_empty()).map(Some))) {
        return line.error("this is a header row or a title; remove it (in pandas, header=False and index=False)");
    }
    if column == 0 && (is_label(value) || counts_up(&mut rows.map(|row| values(&row).next()))) {
        return line.error(format!(
            "{} is a label or part of an index column; remove it (in pandas, index=False)",
            quote(value)
        ));
    }
    let found = if value.is_empty() { "empty".to_owned() } else { quote(value) };
    line.error(format!("cell {} of this row is {found}; a cell is 0 or 1", column + 1))
}
