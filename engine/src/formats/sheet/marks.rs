//! A sheet in which live cells are marked and dead ones are blank. Rows may be ragged, and an empty
//! one is a row.

use super::row::unquote;
use crate::cells::Grid;
use crate::error::Result;
use crate::formats::context::Context;
use crate::formats::text::Lines;
use crate::runtime::count_steps;

/// None if the sheet holds anything but marks.
pub(super) fn read(
    mut lines: Lines<'_>,
    separator: u8,
    context: &mut Context<'_>,
) -> Result<Option<Grid>> {
    let Some((width, height)) = measure(lines.clone(), separator, context)? else {
        return Ok(None);
    };
    context
        .budget
        .reserve((width as u64).saturating_mul(height as u64) / 8)?;

    let mut grid = Grid::new(width, height);
    for y in 0..height {
        let Some(line) = context.next(&mut lines)? else {
            break;
        };
        for (x, value) in line.raw.split(|&byte| byte == separator).enumerate() {
            context.pace.spend(1)?;
            count_steps(1);
            match unquote(value) {
                [] => {}
                [b'1' | b'x' | b'X'] => grid.set(x, y, true),
                _ => return Ok(None),
            }
        }
    }
    Ok(Some(grid))
}

/// The width and the height, without the blank lines at the end.
fn measure(
    mut lines: Lines<'_>,
    separator: u8,
    context: &mut Context<'_>,
) -> Result<Option<(usize, usize)>> {
    let mut width = 0;
    let mut height = 0;
    let mut lines_read = 0;
    let mut first_blank = None;

    while let Some(line) = context.next(&mut lines)? {
        lines_read += 1;
        if !line
            .raw
            .iter()
            .all(|byte| *byte == separator || b"1xX\" ".contains(byte))
        {
            return Ok(None);
        }
        let separators = line.raw.iter().filter(|&&byte| byte == separator).count();
        if line.text.is_empty() && separators == 0 {
            first_blank.get_or_insert(line.number);
            continue;
        }

        width = width.max(separators + 1);
        height = lines_read;
        if let Some(blank) = first_blank.take() {
            context.warn(
                blank,
                "a line with nothing on it was taken for a row of dead cells",
            );
        }
    }
    Ok(Some((width, height)))
}
