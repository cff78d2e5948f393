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

struct Picture<'a> {
    width: usize,
    height: usize,
    /// What follows the height.
    data: &'a [u8],
}

impl<'a> Picture<'a> {
    /// None unless `file` starts with `magic` and a size.
    fn parse(file: &'a [u8], magic: &[u8]) -> Option<Self> {
        let rest = file.strip_prefix(magic)?;
        if !b" \t\n\r#".contains(rest.first()?) {
            return None;
        }
        let (width, rest) = read_side(rest)?;
        let (height, data) = read_side(rest)?;
        Some(Self {
            width,
            height,
            data,
        })
    }

    fn cut_off(&self) -> Error {
        let Self { width, height, .. } = self;
        Error::invalid_pattern(format!(
            "the PBM picture has fewer cells than its {width}×{height}; is it cut off?"
        ))
    }
}

/// The next number, and what follows it.
fn read_side(text: &[u8]) -> Option<(usize, &[u8])> {
    let text = skip_blanks(text);
    let len = text
        .iter()
        .take(20)
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    Some((number(&text[..len])?, &text[len..]))
}

/// None unless `file` is a `P4` picture.
pub(super) fn read_raw(file: &[u8], context: &mut Context<'_>) -> Result<Option<Grid>> {
    let Some(picture) = Picture::parse(file, b"P4") else {
        return Ok(None);
    };
    let Picture {
        width,
        height,
        data,
    } = picture;

    let len = width.div_ceil(8).checked_mul(height);
    let parts = len.and_then(|len| from_first_row(data, len)?.split_at_checked(len));
    let (rows, extra) = parts.ok_or_else(|| picture.cut_off())?;
    if !extra.trim_ascii().is_empty() {
        context.warnings.push(format!(
            "{} bytes follow the picture, and were skipped",
            extra.len()
        ));
    }

    context.budget.reserve(rows.len() as u64)?;
    read_rows(rows, width, height, context.budget, |_| Ok(())).map(Some)
}

/// `data` is all that follows the height, and the rows take `len` bytes. One byte of white space
/// should come first, and the rows may start with another. So only their length can show that there
/// is a comment or a CR LF before them.
fn from_first_row(data: &[u8], len: usize) -> Option<&[u8]> {
    let (gap, rows) = data.split_at(data.len().checked_sub(len)?);
    let is_comment =
        trim_start(gap).starts_with(b"#") && skip_blanks(gap).is_empty() && gap.ends_with(b"\n");
    if is_comment || gap == b"\r\n" {
        return Some(rows);
    }
    let white_space = match data {
        [b'#', ..] => memchr::memchr2(b'\n', b'\r', data)?,
        _ => 0,
    };
    data.get(white_space + 1..)
}

pub(super) fn read_plain(
    mut lines: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<Option<Content>> {
    context.skip(&mut lines, is_plain_comment)?;
    let Some(picture) = Picture::parse(trim_start(lines.rest), b"P1") else {
        return Ok(None);
    };
    let Picture {
        width,
        height,
        data: mut rest,
    } = picture;

    let mut builder = GridBuilder::new();
    for _ in 0..width.saturating_mul(height) {
        context.pace.spend(1)?;
        count_steps(1);
        match skip_blanks(rest) {
            [digit @ (b'0' | b'1'), after @ ..] => {
                builder.push((digit - b'0').into(), 1);
                rest = after;
            }
            [] => return Err(picture.cut_off()),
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
