//! There is one reader for each format of text. A reader either understands every line, or says
//! that the text is not its format.

use super::context::Context;
use super::text::Lines;
use super::{
    Content, apgcode, array, drawing, life105, life106, macrocell, mcell, pbm, rle, sheet,
    state_rows,
};
use crate::error::{Error, ErrorKind, Result};

/// Returns `None` if not even the first line of data is of its kind.
type Reader = for<'a> fn(Lines<'a>, &mut Context<'_>) -> Result<Option<Content>>;

/// Formats that name themselves. What one of them can't read, no other may.
const SIGNED: [Reader; 7] = [
    pbm::read_plain,
    mcell::read,
    macrocell::read::read,
    life106::read,
    life105::read,
    apgcode::read,
    rle::read::with_header,
];
/// The first to read a text has it, so a 0/1 grid is not taken for coordinates.
const UNSIGNED: [Reader; 7] = [
    array::read,
    sheet::read,
    state_rows::read,
    drawing::read_sized,
    drawing::read,
    life106::read_bare,
    rle::read::without_header,
];

/// What the readers made of a text.
pub(super) enum Verdict {
    Read(Content),
    /// With the fault found by the reader that got furthest, if any began.
    Declined(Option<Error>),
}

pub(super) fn try_signed(lines: &Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    for reader in SIGNED {
        match try_readers(&[reader], lines, context)? {
            Verdict::Read(content) => return Ok(Some(content)),
            Verdict::Declined(Some(fault)) => return Err(fault),
            Verdict::Declined(None) => {}
        }
    }
    Ok(None)
}

pub(super) fn try_unsigned(lines: &Lines<'_>, context: &mut Context<'_>) -> Result<Verdict> {
    try_readers(&UNSIGNED, lines, context)
}

/// The first of `readers` to read the text has it.
fn try_readers(
    readers: &[Reader],
    lines: &Lines<'_>,
    context: &mut Context<'_>,
) -> Result<Verdict> {
    let declared = context.declared.clone();
    let warnings = context.warnings.len();
    let mut furthest: Option<Error> = None;
    for reader in readers {
        match reader(lines.clone(), context) {
            Ok(Some(content)) => return Ok(Verdict::Read(content)),
            Ok(None) => {}
            Err(error) if error.kind() != ErrorKind::InvalidPattern => return Err(error),
            Err(error) => {
                if furthest
                    .as_ref()
                    .is_none_or(|earlier| earlier.line() < error.line())
                {
                    furthest = Some(error);
                }
            }
        }
        // A reader that declines must leave no trace.
        context.declared = declared.clone();
        context.warnings.truncate(warnings);
    }
    Ok(Verdict::Declined(furthest))
}
