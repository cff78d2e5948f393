//! One row of a sheet: what parts its values, and which of them are cells.

use crate::formats::text::{Line, number, trim};
use crate::layers::as_state;

/// Beside a semicolon or a tab, a comma is a decimal point, so the order matters.
pub(super) const SEPARATORS: &[u8] = b";\t,";
/// How much of a line tells what kind it is.
pub(super) const GLANCE: usize = 400;

/// Whether `text` looks like a row of numbers, right or wrong.
pub(in crate::formats) fn is_row(text: &[u8]) -> bool {
    let mut values = text[..text.len().min(GLANCE)]
        .split(|byte| b",;\t \"'".contains(byte))
        .filter(|value| !value.is_empty())
        .take(16)
        .peekable();
    // Two numbers that have run together may have two points.
    let is_figures = |value: &[u8]| {
        value[0].is_ascii_digit() && value.iter().all(|byte| b"0123456789.e+".contains(byte))
    };
    let is_value = |value| is_cell(value) || number::<f64>(value).is_some() || is_figures(value);
    values.peek().is_some() && values.all(is_value)
}

/// Whether a line is cells with a separator between every two. Rows that were run together would
/// have none where they meet, unless each ended in one.
pub(in crate::formats) fn is_one_whole_row(line: &Line<'_>) -> bool {
    let is_exact = |value: &[u8]| {
        matches!(value, b"0" | b"1" | b"0.0" | b"1.0") || value.iter().all(u8::is_ascii_alphabetic)
    };
    separator(line).is_some_and(|separator| {
        let mut values = line.text.split(|&byte| byte == separator).map(unquote);
        values.all(|value| is_exact(value) && is_cell(value))
    })
}

/// Whether a line is parted as a sheet's row is, and has a cell among its values.
pub(in crate::formats) fn has_cell(line: &Line<'_>) -> bool {
    if is_row(line.text) {
        return true;
    }
    separator(line).is_some() && values(line).take(GLANCE).any(is_cell)
}

/// Whether `title` names each column of `row`. The first may then be an index, which can't be told
/// from cells.
pub(in crate::formats) fn is_header_row(title: &Line<'_>, row: &Line<'_>) -> bool {
    let names: Vec<_> = values(title).take(GLANCE).collect();
    let is_coordinates = matches!(names[..], [b"x" | b"X", b"y" | b"Y"]);
    separator(title).is_some()
        && separator(title) == separator(row)
        && names.len() > 1
        && names.len() == values(row).take(GLANCE).count()
        && !is_coordinates
}

pub(super) fn separator(line: &Line<'_>) -> Option<u8> {
    SEPARATORS
        .iter()
        .copied()
        .find(|separator| line.text.contains(separator))
}

/// A spreadsheet writes an empty row as separators alone.
pub(super) fn is_empty_row(line: &Line<'_>) -> bool {
    line.text.iter().all(|byte| b",;\t \"".contains(byte))
}

/// The values of a row, without quotes and without the empty ones that trailing separators make.
pub(super) fn values<'a>(line: &Line<'a>) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
    values_among(line, 2)
}

/// The same, where a cell has one of so many `states`.
pub(super) fn values_among<'a>(
    line: &Line<'a>,
    states: u16,
) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
    let unquoted = unquote(line.text);
    let is_run_together =
        states <= 10 && unquoted.len() > 1 && unquoted.iter().all(u8::is_ascii_digit);
    if is_run_together {
        return Box::new(unquoted.chunks(1));
    }

    let white_space = if line.text.contains(&b' ') {
        b' '
    } else {
        b'\t'
    };
    let separator = separator(line).unwrap_or(white_space);
    // Leading tabs are empty cells, not indentation, where tabs are the separator.
    let text = if separator == b'\t' {
        line.raw
    } else {
        line.text
    };
    let end = text
        .iter()
        .rposition(|&byte| byte != separator && byte != b' ')
        .map_or(0, |last| last + 1);

    let values = text[..end].split(move |&byte| byte == separator);
    // Several spaces part two values as one does.
    let values = values.filter(move |value| separator != b' ' || !value.is_empty());
    Box::new(values.map(unquote))
}

pub(super) fn unquote(value: &[u8]) -> &[u8] {
    match trim(value) {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => trim(inner),
        value => value,
    }
}

/// Whether `value` is 0 or 1, however that is written.
fn is_cell(value: &[u8]) -> bool {
    state(value, 2).is_some()
}

/// None unless `value` is one of so many `states`.
pub(in crate::formats) fn state(value: &[u8], states: u16) -> Option<u8> {
    match value {
        b"0" => Some(0),
        b"1" => Some(1),
        _ if value.eq_ignore_ascii_case(b"false") => Some(0),
        _ if value.eq_ignore_ascii_case(b"true") => Some(1),
        // 01 is two cells run together as likely as it is one.
        [b'0', b'0'..=b'9', ..] => None,
        _ if value.len() > 64 => None,
        _ => as_state(
            str::from_utf8(value).ok()?.replace(',', ".").parse().ok()?,
            states,
        ),
    }
}
