//! Drawings, of which plaintext (`.cells`) is one kind: comments, then rows in two symbols. A first
//! pass surveys the symbols to learn what they mean, and a second reads the cells.

use super::Content;
use super::context::{Context, is_plain_comment};
use super::sheet::size_line;
pub(super) use super::symbols::is_row;
use super::symbols::{Key, Survey};
use super::text::{Line, Lines};
use crate::cells::pattern::PatternBuilder;
use crate::error::{Error, Result, quote};
use crate::geometry::Rect;

/// Some people draw with `#`, so a line that starts with it is a comment only if it can't be a row.
pub(super) fn is_comment(line: &Line<'_>) -> bool {
    line.starts_with("!") || line.starts_with("#") && !is_row(line.text)
}

/// A drawing under a line with its size, as in the coding kata, is a grid.
pub(super) fn read_sized(
    mut lines: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<Option<Content>> {
    context.skip(&mut lines, is_plain_comment)?;
    let Some((line, (first, second))) = lines
        .next()
        .and_then(|line| Some((line, size_line(&line)?)))
    else {
        return Ok(None);
    };
    let Some(Content::Pattern(file)) = read(lines, context)? else {
        return Ok(None);
    };

    let Rect { width, height, .. } = file.frame;
    let drawn = (width as usize, height as usize);
    if drawn != (first, second) && drawn != (second, first) {
        let cause = format!(
            "the drawing is {width}×{height}, which is not the size on line {}; is it cut off?",
            line.number
        );
        return Err(Error::invalid_pattern(cause).at_line(line.number + height as usize));
    }
    let grid = file
        .pattern
        .view()
        .window(file.frame)
        .to_grid(context.budget)?;
    Ok(Some(Content::Grid(grid.into_owned())))
}

pub(super) fn read(lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    let Some(Start {
        mut first_row,
        lone_hash,
    }) = find_start(lines.clone(), context)?
    else {
        return Ok(None);
    };

    let mut survey = Survey::new();
    let doubtful_below = survey_rows(lines.resumed_at(first_row.raw), &mut survey, context)?;
    let doubtful_above = read_comments(lines.clone(), &first_row, context)?;

    if survey.uses_hash() {
        if let Some(line) = doubtful_below.or(doubtful_above) {
            let text = quote(line.text);
            return Err(line.error(format!(
                "{text} could be a damaged row or a comment; start comments with !"
            )));
        }
        if let Some(line) = lone_hash {
            context.warn(
                line.number,
                "a lone # under a comment was taken for a live cell; start comments with !",
            );
            survey.add_row(&line, context)?;
            first_row = line;
        }
    }

    let key = survey.finish(context)?;
    read_rows(lines.resumed_at(first_row.raw), &key, context).map(Some)
}

struct Start<'a> {
    first_row: Line<'a>,
    /// A `#` alone under a comment that starts with one. It is a comment too, unless the rows are
    /// drawn with `#`.
    lone_hash: Option<Line<'a>>,
}

/// None if what follows the comments is no row.
fn find_start<'a>(mut lines: Lines<'a>, context: &mut Context<'_>) -> Result<Option<Start<'a>>> {
    let mut is_under_hash = false;
    let mut lone_hash = None;
    let first = context.skip(&mut lines, |line| {
        if is_under_hash && line.text == b"#" {
            lone_hash.get_or_insert(*line);
            return true;
        }
        is_under_hash = line.starts_with("#");
        is_comment(line)
    })?;

    let first_row = first.filter(|first| is_row(first.text) || first.text.starts_with(b"."));
    Ok(first_row.map(|first_row| Start {
        first_row,
        lone_hash,
    }))
}

/// Returns the first comment among the rows that starts with `#`, and so might be a row.
fn survey_rows<'a>(
    mut rows: Lines<'a>,
    survey: &mut Survey,
    context: &mut Context<'_>,
) -> Result<Option<Line<'a>>> {
    let mut doubtful = None;
    let mut interruption = None;
    while let Some(line) = context.next_filled(&mut rows)? {
        if is_comment(&line) {
            interruption.get_or_insert(line.number);
            if line.starts_with("#") {
                doubtful.get_or_insert(line);
            }
            continue;
        }
        survey.add_row(&line, context)?;
        if let Some(number) = interruption.take() {
            context.warn(
                number,
                "a comment between the rows was skipped; are these two patterns?",
            );
        }
    }
    Ok(doubtful)
}

/// Takes the rule from the comments above the rows. Returns the first that starts with `#` and has
/// no words.
fn read_comments<'a>(
    mut lines: Lines<'a>,
    first_row: &Line<'_>,
    context: &mut Context<'_>,
) -> Result<Option<Line<'a>>> {
    let mut doubtful = None;
    while let Some(line) = context.next_filled(&mut lines)?
        && line.number < first_row.number
    {
        context.declared.read_comment(&line)?;
        let has_words = line.text.iter().any(u8::is_ascii_alphanumeric);
        if line.starts_with("#") && line.text.len() > 1 && !has_words {
            doubtful.get_or_insert(line);
        }
    }
    Ok(doubtful)
}

fn read_rows(mut rows: Lines<'_>, key: &Key, context: &mut Context<'_>) -> Result<Content> {
    let mut builder = PatternBuilder::new(context.budget);
    let mut frame = Rect::default();
    let mut y = 0;
    while let Some(line) = context.next(&mut rows)? {
        if is_comment(&line) {
            continue;
        }
        if !line.text.is_empty() {
            let width = key.add_row(&line, 0, y, &mut builder)?;
            frame = frame.union(Rect::new(0, y, width, 1));
        }
        y += 1;
    }
    Ok(Content::unplaced(
        frame,
        builder.finish()?,
        &context.declared,
    ))
}
