//! Catagolue's names of objects, such as `xq4_153`.
//!
//! After the `_` comes the shape, in strips five rows high that `z` parts. A column of a strip is a
//! digit in base 32, its top cell worth 1. `w`, `x`, and `y` with a digit in base 36, stand for 2,
//! 3, and 4 or more empty columns.

use super::Content;
use super::context::{Context, is_plain_comment};
use super::text::{Lines, number};
use crate::bits::ones;
use crate::cells::pattern::PatternBuilder;
use crate::error::{Result, quote};
use crate::geometry::Rect;

pub(super) fn read(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    let Some(line) = context.skip(&mut lines, is_plain_comment)? else {
        return Ok(None);
    };
    let Some(split) = line.text.iter().take(24).position(|&byte| byte == b'_') else {
        return Ok(None);
    };
    let shape = &line.text[split + 1..];
    let (kind, figure) = match &line.text[..split] {
        [b'x', kind @ (b's' | b'p' | b'q'), digits @ ..]
            if let Some(figure) = number::<u128>(digits) =>
        {
            (*kind, figure)
        }
        b"ov" | b"zz" | [b'y', b'l', b'0'..=b'9', ..] => {
            return Err(line.error(format!(
                "{} is an apgcode that has no shape in it; only xs, xp and xq do",
                quote(line.text)
            )));
        }
        _ => return Ok(None),
    };

    let (mut builder, mut x, mut top) = (PatternBuilder::new(context.budget), 0, 0);
    let unexpected =
        |rest| line.unexpected(rest, "an apgcode has digits and small letters after its _");
    let digit = |byte: u8| {
        char::from(byte)
            .to_digit(36)
            .filter(|_| !byte.is_ascii_uppercase())
            .map(i64::from)
    };
    let mut rest = shape;
    while let [byte, after @ ..] = rest {
        context.pace.spend(1)?;
        match (digit(*byte).ok_or_else(|| unexpected(rest))?, after) {
            (column @ 0..32, _) => {
                ones(column as u64).try_for_each(|row| builder.add_word(x, top + row as i64, 1))?;
                x += 1;
            }
            (empty @ (32 | 33), _) => x += empty - 30,
            (34, [count, ..]) => {
                x += 4 + digit(*count).ok_or_else(|| unexpected(after))?;
                rest = after;
            }
            (34, []) => {
                return Err(line.error("the apgcode ends in the middle of a run; is it cut off?"));
            }
            _ => (x, top) = (0, top + 5),
        }
        rest = &rest[1..];
    }
    let pattern = builder.finish()?;
    let population = pattern.population_within(context.budget)?;
    if kind == b's' && population != figure || kind != b's' && population == 0 {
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
    Ok(Some(Content::framed(
        Rect::between(0, 0, cells.right(), cells.bottom()),
        pattern,
        false,
        context.declared,
    )))
}
