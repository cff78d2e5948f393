//! A sheet in which every cell is written out, as a number.

use super::row::{GLANCE, SEPARATORS, is_empty_row, state, values, values_among};
use crate::cells::{Grid, GridBuilder};
use crate::error::{Error, Result, quote};
use crate::formats::context::Context;
use crate::formats::text::{Line, Lines, number};
use crate::runtime::count_steps;

/// The empty lines between rows. One between every two rows is only a way of writing.
#[derive(Default)]
struct Gaps {
    count: usize,
    first_line: Option<usize>,
    /// The first line of a gap that no row has followed yet.
    open: Option<usize>,
}

impl Gaps {
    fn close(&mut self) {
        if let Some(line) = self.open.take() {
            self.count += 1;
            self.first_line.get_or_insert(line);
        }
    }
}

pub(super) fn read(all: Lines<'_>, context: &mut Context<'_>) -> Result<Grid> {
    let mut builder = GridBuilder::new();
    let states = context.declared.states();
    let mut width = None;
    let mut has_dead = false;
    let mut trailing_separator = None;
    let mut gaps = Gaps::default();

    let mut lines = all.clone();
    while let Some(line) = context.next(&mut lines)? {
        if line
            .text
            .last()
            .is_some_and(|last| SEPARATORS.contains(last))
        {
            trailing_separator.get_or_insert(line.number);
        }
        if is_empty_row(&line) {
            if width.is_some() {
                gaps.open.get_or_insert(line.number);
            }
            continue;
        }
        // numpy's comments have a space after the mark. A spreadsheet's `#N/A` is no comment.
        if line.text == b"#" || line.starts_with("# ") {
            continue;
        }
        gaps.close();

        let before = builder.cells();
        for (column, value) in values_among(&line, states).enumerate() {
            context.pace.spend(1)?;
            count_steps(1);
            let state =
                state(value, states).ok_or_else(|| explain(&line, column, value, &all, context))?;
            builder.push_state(state);
            has_dead |= state == 0;
        }
        context.reserve_for_states(&builder)?;
        let len = builder.cells() - before;
        let width = *width.get_or_insert(len);
        if len != width {
            return Err(line.error(format!(
                "this row has length {len}, but the first has length {width}"
            )));
        }
    }

    let width = width.ok_or_else(|| Error::invalid_pattern("the grid has no rows"))?;
    let grid = builder.finish(width);
    if !has_dead && let Some(line) = trailing_separator {
        context.warn(
            line,
            "empty rows and trailing empty cells were skipped; write 0 for dead cells to keep them",
        );
    } else if gaps.count + 1 < grid.height()
        && let Some(line) = gaps.first_line
    {
        context.warn(
            line,
            "an empty line between the rows was skipped; are these two boards?",
        );
    }
    Ok(grid)
}

/// Says why `value` is not a cell, recognising the labels that spreadsheets and pandas add.
fn explain<'a>(
    line: &Line<'a>,
    column: usize,
    value: &[u8],
    all: &Lines<'a>,
    context: &Context<'_>,
) -> Error {
    let rows = || all.clone().take(GLANCE).filter(|row| !is_empty_row(row));
    let is_label = !matches!(value, [] | [b'#', ..]) && number::<f64>(value).is_none();

    let is_first_row = rows()
        .next()
        .is_some_and(|first| first.number == line.number);
    let filled_values = values(line).filter(|value| !value.is_empty());
    if is_first_row && (is_label || (context.declared.states() == 2 && counts_up(filled_values))) {
        return line.error(
            "this is a header row or a title; remove it (in pandas, header=False and index=False)",
        );
    }

    let first_column = rows().map(|row| values(&row).next().unwrap_or_default());
    if column == 0 && (is_label || counts_up(first_column)) {
        let value = quote(value);
        return line.error(format!(
            "{value} is a label or part of an index column; remove it (in pandas, index=False)"
        ));
    }

    let found = if value.is_empty() {
        "empty".to_owned()
    } else {
        quote(value)
    };
    line.error(format!(
        "cell {} of this row is {found}; a cell is {}",
        column + 1,
        context.declared.states_in_words("or")
    ))
}

/// Whether `values` start as an index does.
fn counts_up<'a>(values: impl Iterator<Item = &'a [u8]>) -> bool {
    let start: Option<Vec<u64>> = values.take(3).map(number).collect();
    matches!(start.as_deref(), Some([0, 1, 2] | [1, 2] | [1, 2, 3]))
}
