//! Catagolue's names of objects, such as `xq4_153`.
//!
//! After the `_` comes the shape, in strips five rows high that `z` parts. A column of a strip is a
//! digit in base 32, its top cell worth 1. `w`, `x`, and `y` with a digit in base 36, stand for 2,
//! 3, and 4 or more empty columns.

use super::Content;
use super::context::{Context, is_plain_comment};
use super::signature;
use super::text::{Line, Lines, number};
use crate::bits::ones;
use crate::cells::Pattern;
use crate::cells::pattern::PatternBuilder;
use crate::error::{Result, quote};
use crate::geometry::Rect;

/// The `_` of an apgcode is within so many bytes of its start.
const LONGEST_PREFIX: usize = 24;

pub(super) fn read(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    let Some(line) = context.skip(&mut lines, is_plain_comment)? else {
        return Ok(None);
    };
    let Some(underscore) = line
        .text
        .iter()
        .take(LONGEST_PREFIX)
        .position(|&byte| byte == b'_')
    else {
        return Ok(None);
    };
    let (kind, figure) = match &line.text[..underscore] {
        [b'x', kind @ (b's' | b'p' | b'q'), digits @ ..]
            if let Some(figure) = number::<u128>(digits) =>
        {
            (*kind, figure)
        }
        b"ov" | b"zz" | [b'y', b'l', b'0'..=b'9', ..] => {
            let code = quote(line.text);
            return Err(line.error(format!(
                "{code} is an apgcode that has no shape in it; only xs, xp and xq do"
            )));
        }
        _ => return Ok(None),
    };

    // Catagolue's pages have the code above the object's RLE, as its title.
    if signature::find(lines.clone(), context)?.is_some() {
        return Ok(None);
    }

    let pattern = read_shape(&line.text[underscore + 1..], &line, context)?;
    let population = pattern.population_within(context.budget)?;
    // A still life's figure is its population. That of the others is their period.
    let is_whole = if kind == b's' {
        population == figure
    } else {
        population > 0
    };
    if !is_whole {
        return Err(line.error(format!(
            "the apgcode's shape has {population} cells, which its start denies; is it cut off?"
        )));
    }

    lines.next();
    if let Some(extra) = context.skip(&mut lines, is_plain_comment)? {
        context.warn(
            extra.number,
            format!("{} follows the apgcode, and was skipped", quote(extra.text)),
        );
    }
    let cells = pattern.bounds();
    let frame = Rect::between(0, 0, cells.right(), cells.bottom());
    Ok(Some(Content::unplaced(frame, pattern, &context.declared)))
}

fn read_shape(mut rest: &[u8], line: &Line<'_>, context: &mut Context<'_>) -> Result<Pattern> {
    let first_digit = |text: &[u8]| {
        let digit = char::from(text[0])
            .to_digit(36)
            .filter(|_| !text[0].is_ascii_uppercase());
        digit.ok_or_else(|| {
            line.unexpected(text, "an apgcode has digits and small letters after its _")
        })
    };

    let mut builder = PatternBuilder::new(context.budget);
    let mut x = 0;
    let mut top = 0;
    while let [byte, after @ ..] = rest {
        context.pace.spend(1)?;
        rest = match (byte, after) {
            (b'w', _) => {
                x += 2;
                after
            }
            (b'x', _) => {
                x += 3;
                after
            }
            (b'y', []) => {
                return Err(line.error("the apgcode ends in the middle of a run; is it cut off?"));
            }
            (b'y', [_, after_count @ ..]) => {
                x += 4 + i64::from(first_digit(after)?);
                after_count
            }
            (b'z', _) => {
                x = 0;
                top += 5;
                after
            }
            _ => {
                for row in ones(first_digit(rest)?.into()) {
                    builder.add_word(x, top + row as i64, 1)?;
                }
                x += 1;
                after
            }
        };
    }
    builder.finish()
}
