//! Drawings, of which plaintext (`.cells`) is one kind: comments, then rows in two symbols.

use super::Content;
use super::context::Context;
use super::symbols::Survey;
pub(super) use super::symbols::is_row;
use super::text::{Line, Lines};
use crate::cells::pattern::PatternBuilder;
use crate::error::{Result, quote};
use crate::geometry::Rect;

/// Some people draw with `#`, so a line that starts with it is a comment only if it can't be a row.
pub(super) fn is_comment(line: &Line<'_>) -> bool {
    line.starts_with("!") || line.starts_with("#") && !is_row(line.text)
}

pub(super) fn read(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    // A bare `#` under a comment that starts with one is a comment too, unless the rows are drawn
    // with it.
    let (mut under_hash, mut bare_hash, mut comments) = (false, None, lines.clone());
    let first = context.skip(&mut lines.clone(), |line| {
        if under_hash && line.text == b"#" {
            bare_hash.get_or_insert(*line);
            return true;
        }
        under_hash = line.starts_with("#");
        is_comment(line)
    })?;
    let Some(mut first) = first.filter(|first| is_row(first.text) || first.text.starts_with(b"."))
    else {
        return Ok(None);
    };

    let mut survey = Survey::new();
    let (mut rows, mut interruption, mut stray) = (lines.resumed_at(first.raw), None, None);
    while let Some(line) = context.next_filled(&mut rows)? {
        if is_comment(&line) {
            interruption = interruption.or(Some(line));
            stray = stray.or(Some(line).filter(|line| line.starts_with("#")));
            continue;
        }
        survey.add_row(&line, context)?;
        if let Some(comment) = interruption.take() {
            context.warn(
                comment.number,
                "a comment between the rows was skipped; are these two patterns?",
            );
        }
    }
    while let Some(line) = context
        .next_filled(&mut comments)?
        .filter(|line| line.number < first.number)
    {
        context.declared.read_comment(&line)?;
        let has_words = line.text.iter().any(u8::is_ascii_alphanumeric);
        stray = stray
            .or(Some(line)
                .filter(|line| line.starts_with("#") && line.text.len() > 1 && !has_words));
    }
    if survey.uses_hash() {
        if let Some(line) = stray {
            return Err(line.error(format!(
                "{} could be a damaged row or a comment; start comments with !",
                quote(line.text)
            )));
        }
        if let Some(line) = bare_hash {
            context.warn(
                line.number,
                "a lone # under a comment was taken for a live cell; start comments with !",
            );
            survey.add_row(&line, context)?;
            first = line;
        }
    }

    let (key, mut builder) = (survey.finish(context)?, PatternBuilder::new(context.budget));
    let (mut frame, mut y) = (Rect::default(), 0);
    lines = lines.resumed_at(first.raw);
    while let Some(line) = context.next(&mut lines)? {
        if !line.text.is_empty() && !is_comment(&line) {
            frame = frame.union(Rect::new(0, y, key.add_row(&line, 0, y, &mut builder)?, 1));
        }
        y += i64::from(!is_comment(&line));
    }
    Ok(Some(Content::framed(
        frame,
        builder.finish()?,
        false,
        context.declared,
    )))
}
