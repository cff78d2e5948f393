//! Portable bitmaps: `P1` with digits and `P4` with packed rows. 1 is alive.

use super::Content;
use super::context::{Context, is_plain_comment};
use super::packed::read_rows;
use super::text::{Lines, number, trim_start};
use crate::cells::{Grid, GridBuilder};
use crate::error::{Error, Result, quote};
use crate::runtime::count_steps;

fn skip_blanks(mut text: &[u8]) -> &[u8] {
    while let comment @ [b'#', ..] = trim_start(text) {
        text = &comment[memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len())..];
    }
    trim_start(text)
}

fn has_magic(file: &[u8], digit: u8) -> bool {
    matches!(file, [b'P', kind, b' ' | b'\t' | b'\n' | b'\r' | b'#', ..] if *kind == digit)
        && size(file).is_some()
}

/// The width and the height, and what follows them.
fn size(file: &[u8]) -> Option<(usize, usize, &[u8])> {
    let mut rest = &file[2..];
    let mut side = || {
        let (text, digits);
        text = skip_blanks(rest);
        (digits, rest) = text.split_at(
            text.iter()
                .take(20)
                .take_while(|byte| byte.is_ascii_digit())
                .count(),
        );
        number(digits)
    };
    Some((side()?, side()?, rest))
}

fn cut_off(width: usize, height: usize) -> Error {
    Error::invalid_pattern(format!(
        "the PBM picture has fewer cells than its {width}×{height}; is it cut off?"
    ))
}

pub(super) fn is_raw(file: &[u8]) -> bool {
    has_magic(file, b'4')
}

pub(super) fn read_raw(file: &[u8], context: &mut Context<'_>) -> Result<Grid> {
    let (width, height, rest) = size(file).unwrap_or_default();
    let len = width.div_ceil(8).checked_mul(height);
    // Exactly one byte of white space comes first, since the rows may start with another.
    let (rows, extra) = len
        .and_then(|len| rest.get(1..)?.split_at_checked(len))
        .ok_or_else(|| cut_off(width, height))?;
    if !extra.trim_ascii().is_empty() {
        context.warnings.push(format!(
            "{} bytes follow the picture, and were skipped",
            extra.len()
        ));
    }
    context.budget.reserve(rows.len() as u64)?;
    read_rows(rows, width, height, context.budget, |_| Ok(()))
}

pub(super) fn read_plain(
    mut lines: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<Option<Content>> {
    context.skip(&mut lines, is_plain_comment)?;
    let file = trim_start(lines.rest);
    let Some((width, height, mut rest)) = has_magic(file, b'1').then(|| size(file)).flatten()
    else {
        return Ok(None);
    };
    let mut builder = GridBuilder::new();
    for _ in 0..width.saturating_mul(height) {
        context.pace.spend(1)?;
        count_steps(1);
        match skip_blanks(rest) {
            [digit @ (b'0' | b'1'), after @ ..] => {
                builder.push((digit - b'0').into(), 1);
                rest = after;
            }
            [] => return Err(cut_off(width, height)),
            other => {
                return Err(lines.error_at(
                    other,
                    format!(
                        "unexpected {}; a PBM picture has 0 and 1",
                        quote(&other[..1])
                    ),
                ));
            }
        }
    }
    match lines.resumed_at(skip_blanks(rest)).next() {
        Some(line) if matches!(line.text, [b'0' | b'1', ..]) => {
            return Err(line.error(format!(
                "the PBM picture has more cells than its {width}×{height}"
            )));
        }
        Some(line) => context.warn(
            line.number,
            format!("{} follows the picture, and was skipped", quote(line.text)),
        ),
        None => {}
    }
    Ok(Some(Content::Grid(builder.finish(width))))
}
