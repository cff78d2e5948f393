//! Reading RLE.

use super::doubts::{self, is_prose};
use super::header::{self, Header};
use super::runs::Runs;
use crate::cells::pattern::{PatternBuilder, check_coordinates};
use crate::error::{Result, quote};
use crate::formats::Content;
use crate::formats::context::Context;
use crate::formats::text::{Line, Lines, find};
use crate::geometry::Rect;

/// Taken for the end of the data, a comment in the style of `.cells` files would lose every cell.
fn is_comment_above(line: &Line<'_>) -> bool {
    matches!(line.text, [b'#' | b'!', ..])
}

pub(in crate::formats) fn with_header(
    lines: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<Option<Content>> {
    let first = context.skip(&mut lines.clone(), is_comment_above)?;
    first
        .filter(|first| header::is_header(first.text))
        .map(|first| read(lines, first, context))
        .transpose()
}

/// Any letter is a live cell in RLE, so without a header the data itself must show that it is RLE.
pub(in crate::formats) fn without_header(
    lines: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<Option<Content>> {
    let mut data = lines.clone();
    let Some(first) = context.skip(&mut data, is_comment_above)? else {
        let end = context
            .skip(&mut lines.clone(), |line| line.starts_with("#"))?
            .filter(|line| line.text == b"!");
        return end
            .filter(|end| lines.resumed_at(end.raw).rest.trim_ascii() == b"!")
            .map(|end| read(lines, end, context))
            .transpose();
    };
    let before_end = |text| {
        <[u8]>::split(text, |&byte| byte == b'!')
            .next()
            .unwrap_or_default()
    };
    let (all, opening) = (before_end(data.rest).trim_ascii(), before_end(first.text));
    let is_plain = opening
        .iter()
        .all(|byte| b"0123456789bo.A$ \t".contains(byte))
        || opening.iter().all(|byte| b"0123456789BO$".contains(byte));
    let has_count = all
        .windows(2)
        .take(200)
        .any(|pair| pair[0].is_ascii_digit() && b"bo".contains(&pair[1]));
    let is_one_line = all.len() <= opening.len() && all.iter().any(u8::is_ascii_alphabetic);
    let is_rle = match all.contains(&b'$') {
        true => {
            is_plain
                || opening.contains(&b'$')
                    && !opening.contains(&b' ')
                    && find(opening, "\u{a0}").is_none()
        }
        false => is_plain && (has_count || is_one_line),
    };
    is_rle.then(|| read(lines, first, context)).transpose()
}

/// `first` is the header, or the first line of data.
fn read<'a>(mut lines: Lines<'a>, first: Line<'a>, context: &mut Context<'_>) -> Result<Content> {
    let (mut position, mut rule_comment) = (None, None);
    while let Some(line) = context
        .next_filled(&mut lines)?
        .filter(|line| line.number < first.number)
    {
        position = golly_position(&line)?.or(position);
        rule_comment = Some(line)
            .filter(|line| line.starts_with("#r ") || line.starts_with("#r\t"))
            .or(rule_comment);
    }
    let mut declared = context.declared;
    let header = header::is_header(first.text)
        .then(|| header::read(&first, &mut declared, context.budget))
        .transpose()?;
    if let Some(line) =
        rule_comment.filter(|_| !header.as_ref().is_some_and(|header| header.has_rule))
    {
        declared.read_comment(&line)?;
    }

    let mut data = header.as_ref().map_or(first.text, |header| header.data);
    let capitals = !declared.marked && doubts::is_in_capitals([data, lines.rest]);
    let (mut runs, mut builder) = (
        Runs::new(capitals, context.budget),
        PatternBuilder::new(context.budget),
    );
    let (mut line, mut last_data, mut has_b) = (first, None, false);
    loop {
        match data {
            [] => {}
            [b'#', b'r', ..] => declared.read_comment(&line)?,
            [b'#', ..] => position = golly_position(&line)?.or(position),
            _ if header::is_header(data) => {
                return Err(
                    line.error("a second header comes before the first pattern's !; send one")
                );
            }
            _ if is_prose(data, declared.marked) => context.warn(
                line.number,
                format!("{} is not RLE, and was skipped", quote(data)),
            ),
            _ => {
                runs.feed(data, &line, &declared, &mut builder)?;
                (last_data, has_b) = (
                    Some(line),
                    has_b || data[..data.len() - runs.ended.unwrap_or(0)].contains(&b'b'),
                );
            }
        }
        let Some(next) = (if runs.ended.is_none() {
            context.next_filled(&mut lines)?
        } else {
            None
        }) else {
            break;
        };
        (line, data) = (next, next.text);
    }
    let size = header.map(|Header { width, height, .. }| Rect::new(0, 0, width, height));
    match last_data {
        None if size.is_some_and(|size| !size.is_empty()) => {
            return Err(first.error("the header has no data after it; is the file cut off?"));
        }
        None => {}
        Some(last) => {
            runs.finish(&last)?;
            doubts::warn(&runs, has_b, size, &last, lines, context)?;
        }
    }

    let mut pattern = builder.finish()?;
    let cells = pattern.bounds();
    let is_credible = |frame: &Rect| {
        frame.contains(cells) && check_coordinates(frame.right(), frame.bottom()).is_ok()
    };
    let frame =
        size.filter(is_credible)
            .unwrap_or(Rect::between(0, 0, cells.right(), cells.bottom()));
    let (x, y) = position.unwrap_or((0, 0));
    pattern.translate(x, y)?;
    Ok(Content::framed(
        Rect { x, y, ..frame },
        pattern,
        position.is_some(),
        declared,
    ))
}

/// The position in a comment like `#CXRLE Pos=-4,-3 Gen=100`.
fn golly_position(line: &Line<'_>) -> Result<Option<(i64, i64)>> {
    let Some(value) = line
        .after("#CXRLE")
        .and_then(|fields| Some(&fields[find(fields, "Pos")? + 3..]))
    else {
        return Ok(None);
    };
    let value = value.trim_ascii_start().strip_prefix(b"=").unwrap_or(value);
    line.coordinates(&value[..find(value, "Gen").unwrap_or(value.len())])
        .map(Some)
}
