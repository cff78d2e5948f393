//! Reading RLE.

use super::header::{self, Header};
use super::runs::Runs;
use crate::budget::Budget;
use crate::error::Result;
use crate::formats::PatternFile;
use crate::formats::rule_line::Declared;
use crate::formats::text::{Line, Lines, find};
use crate::geometry::Rect;
use crate::pattern::{PatternBuilder, check_reach};

pub(in crate::formats) fn read(lines: Lines<'_>, mut declared: Declared, budget: &dyn Budget) -> Result<PatternFile> {
    let mut builder = PatternBuilder::new(budget);
    let mut runs = Runs::default();
    let mut position = None;
    let mut header = None;
    let mut last_data: Option<Line<'_>> = None;

    for line in lines.not_blank() {
        let data = match line.text {
            [b'#', b'r', b' ' | b'\t', rule @ ..] => {
                declared.read(rule, &line)?;
                continue;
            }
            [b'#', ..] => {
                position = golly_position(&line)?.or(position);
                continue;
            }
            text if header.is_none() && last_data.is_none() && header::is_header(text) => {
                header.insert((header::read(&line, &mut declared)?, line)).0.data
            }
            // Taken for the end of the data, a comment in the style of `.cells` files would lose every cell.
            [b'!', _, ..] if last_data.is_none() && header.is_none() => continue,
            text => text,
        };
        if !data.is_empty() {
            last_data = Some(line);
            runs.feed(data, &line, &declared, &mut builder)?;
        }
        if runs.ended {
            break;
        }
    }
    let declared_frame = match (header, last_data) {
        (Some((Header { width: 1.., height: 1.., .. }, line)), None) => {
            return Err(line.error("the header has no data after it; is the file cut off?"));
        }
        (header, line) => {
            line.map_or(Ok(()), |line| runs.finish(&line))?;
            header.map(|(header, _)| Rect::new(0, 0, header.width, header.height))
        }
    };

    let mut pattern = builder.finish()?;
    let cells = pattern.bounds();
    let is_credible = |frame: &Rect| frame.contains(cells) && check_reach(frame.right(), frame.bottom()).is_ok();
    let frame = declared_frame.filter(is_credible).unwrap_or(Rect::between(0, 0, cells.right(), cells.bottom()));
    let (x, y) = position.unwrap_or((0, 0));
    pattern.translate(x, y)?;
    let Declared { rule, enclosure, .. } = declared;
    Ok(PatternFile { pattern, frame: Rect { x, y, ..frame }, positioned: position.is_some(), rule, enclosure })
}

/// The position in a comment like `#CXRLE Pos=-4,-3 Gen=100`.
fn golly_position(line: &Line<'_>) -> Result<Option<(i64, i64)>> {
    let Some(value) = line.after("#CXRLE").and_then(|fields| Some(&fields[find(fields, "Pos")? + 3..])) else {
        return Ok(None);
    };
    let value = value.trim_ascii_start().strip_prefix(b"=").unwrap_or(value);
    line.coordinates(&value[..find(value, "Gen").unwrap_or(value.len())]).map(Some)
}
