//! Reading RLE: the comments, the header, and then the data a line at a time.

use super::doubts::{self, is_prose};
use super::header;
use super::runs::{Case, Runs};
use crate::cells::Pattern;
use crate::cells::pattern::{PatternBuilder, check_coordinates};
use crate::error::{Result, quote};
use crate::formats::Content;
use crate::formats::context::Context;
use crate::formats::rule_line::Declared;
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
    match context.skip(&mut lines.clone(), is_comment_above)? {
        Some(first) if header::is_header(first.text) => read(lines, first, context).map(Some),
        _ => Ok(None),
    }
}

/// Any letter is a live cell in RLE, so without a header the data itself must show that it is RLE.
pub(in crate::formats) fn without_header(
    lines: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<Option<Content>> {
    let mut data = lines.clone();
    let first = match context.skip(&mut data, is_comment_above)? {
        Some(first) => is_data(first.text, data.rest, &context.declared).then_some(first),
        None => lone_end(lines.clone(), context)?,
    };
    first.map(|first| read(lines, first, context)).transpose()
}

/// The `!` of an empty pattern, which looks like a comment.
fn lone_end<'a>(mut lines: Lines<'a>, context: &mut Context<'_>) -> Result<Option<Line<'a>>> {
    let first = context.skip(&mut lines, |line| line.starts_with("#"))?;
    Ok(first.filter(|first| first.text == b"!" && lines.rest.trim_ascii() == b"!"))
}

/// Whether `all`, which starts with `first_line`, can only be RLE.
fn is_data(first_line: &[u8], all: &[u8], declared: &Declared<'_>) -> bool {
    let before_end = |text| {
        <[u8]>::split(text, |&byte| byte == b'!')
            .next()
            .unwrap_or_default()
    };
    let opening = before_end(first_line);
    let all = before_end(all).trim_ascii();

    let is_made_of = |symbols: &[u8]| {
        opening
            .iter()
            .all(|byte| byte.is_ascii_digit() || symbols.contains(byte))
    };
    let is_plain = is_made_of(b"bo.A$ \t")
        || is_made_of(b"BO$")
        || (declared.has_letters() && is_made_of(b".ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy$"));
    if all.contains(&b'$') {
        let has_space = opening.contains(&b' ') || find(opening, "\u{a0}").is_some();
        return is_plain || (opening.contains(&b'$') && !has_space);
    }

    // A single row must not be a drawing or a grid of digits.
    let is_count = |pair: &[u8]| pair[0].is_ascii_digit() && b"bo".contains(&pair[1]);
    let has_count = all.windows(2).take(200).any(is_count);
    let is_one_line = all.len() <= opening.len() && all.iter().any(u8::is_ascii_alphabetic);
    is_plain && (has_count || is_one_line)
}

/// `first` is the header, or the first line of data. Of the lines above it, only the comments
/// count.
pub(in crate::formats) fn read<'a>(
    mut lines: Lines<'a>,
    first: Line<'a>,
    context: &mut Context<'_>,
) -> Result<Content> {
    let mut position = None;
    let mut rule_comment = None;
    while let Some(line) = context.next_filled(&mut lines)?
        && line.number < first.number
    {
        position = golly_position(&line)?.or(position);
        if line.starts_with("#r ") || line.starts_with("#r\t") {
            rule_comment = Some(line);
        }
    }

    let declared = &mut context.declared;
    let mut header = None;
    if header::is_header(first.text) {
        header = Some(header::read(&first, declared, context.budget)?);
    }
    let header_has_rule = header.as_ref().is_some_and(|header| header.has_rule);
    if !header_has_rule && let Some(line) = rule_comment {
        declared.read_comment(&line)?;
    }

    let size = header.as_ref().map(|header| header.size);
    let first_data = header.map_or(first.text, |header| header.data);
    let is_in_capitals =
        !declared.has_letters() && doubts::is_in_capitals([first_data, lines.rest]);
    let case = if is_in_capitals {
        Case::Capitals
    } else {
        Case::Usual
    };
    let mut body = Body {
        runs: Runs::new(case, context.budget),
        builder: PatternBuilder::new(context.budget),
        position,
        last_data: None,
    };

    body.read_line(first_data, &first, context)?;
    while body.runs.ended.is_none()
        && let Some(line) = context.next_filled(&mut lines)?
    {
        body.read_line(line.text, &line, context)?;
    }

    if body.last_data.is_none() && size.is_some_and(|size| !size.is_empty()) {
        return Err(first.error("the header has no data after it; is the file cut off?"));
    }
    body.check_end(size, lines, context)?;
    body.into_content(size, &context.declared)
}

/// All that follows the header, as far as it has been read. Comments there may still give a rule or
/// a position.
struct Body<'a, 'text> {
    runs: Runs<'a>,
    builder: PatternBuilder<'a>,
    position: Option<(i64, i64)>,
    /// The latest line that had cells.
    last_data: Option<Line<'text>>,
}

impl<'text> Body<'_, 'text> {
    /// `text` is `line`, or what the header has left of it.
    fn read_line(
        &mut self,
        text: &[u8],
        line: &Line<'text>,
        context: &mut Context<'_>,
    ) -> Result<()> {
        match text {
            [] => {}
            [b'#', b'r', ..] => context.declared.read_comment(line)?,
            [b'#', ..] => self.position = golly_position(line)?.or(self.position),
            _ if header::is_header(text) => {
                return Err(
                    line.error("a second header comes before the first pattern's !; send one")
                );
            }
            _ if is_prose(text, &context.declared) => {
                context.warn(
                    line.number,
                    format!("{} is not RLE, and was skipped", quote(text)),
                );
            }
            _ => {
                self.runs
                    .feed(text, line, &context.declared, &mut self.builder)?;
                let data = &text[..text.len() - self.runs.ended.unwrap_or(0)];
                self.runs.seen.has_b = self.runs.seen.has_b || data.contains(&b'b');
                self.last_data = Some(*line);
            }
        }
        Ok(())
    }

    /// Checks how the data ended, and warns of all that was doubtful. `rest` is what follows it.
    fn check_end(
        &self,
        size: Option<Rect>,
        rest: Lines<'_>,
        context: &mut Context<'_>,
    ) -> Result<()> {
        let Some(last) = self.last_data else {
            return Ok(());
        };
        self.runs.finish(&last)?;
        doubts::warn_of_symbols(&self.runs.seen, context);

        let Some(unread) = self.runs.ended else {
            doubts::warn_of_missing_end(&self.runs, size, &last, context);
            return Ok(());
        };
        let after_end = Line {
            text: &last.text[last.text.len() - unread..],
            ..last
        };
        doubts::warn_of_second_pattern(after_end, rest, context)
    }

    fn into_content(self, size: Option<Rect>, declared: &Declared<'_>) -> Result<Content> {
        let mut pattern = self.builder.finish()?;
        let frame = frame_of(&pattern, size);
        let Some((x, y)) = self.position else {
            return Ok(Content::unplaced(frame, pattern, declared));
        };
        pattern.translate(x, y)?;
        Ok(Content::placed_in(
            Rect { x, y, ..frame },
            pattern,
            declared,
        ))
    }
}

/// The header's `size` if the cells fit in it, and else as much as they need.
fn frame_of(pattern: &Pattern, size: Option<Rect>) -> Rect {
    let cells = pattern.bounds();
    let is_credible = |size: &Rect| {
        size.contains(cells) && check_coordinates(size.right(), size.bottom()).is_ok()
    };
    size.filter(is_credible)
        .unwrap_or(Rect::between(0, 0, cells.right(), cells.bottom()))
}

/// The position in a comment like `#CXRLE Pos=-4,-3 Gen=100`.
fn golly_position(line: &Line<'_>) -> Result<Option<(i64, i64)>> {
    let Some(fields) = line.after("#CXRLE") else {
        return Ok(None);
    };
    let Some(key) = find(fields, "Pos") else {
        return Ok(None);
    };

    let value = &fields[key + "Pos".len()..];
    let value = value.trim_ascii_start().strip_prefix(b"=").unwrap_or(value);
    let end = find(value, "Gen").unwrap_or(value.len());
    line.coordinates(&value[..end]).map(Some)
}
