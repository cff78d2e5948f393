//! Telling a file's format from its content.
//!
//! There is one reader for each format. A reader either understands every line, or says that the
//! file is not its format. If none takes the file, they are tried again without its title. Failing
//! that, the one that got furthest says why.

use super::context::{Context, is_plain_comment};
use super::refusal::{READABLE, refuse_binary, refuse_by_name};
use super::rule_line::{Declared, Replaced};
use super::text::Lines;
use super::title::after_title;
use super::{
    Content, Reading, apgcode, array, drawing, life105, life106, macrocell, npy, pbm, rle, sheet,
    wrapping,
};
use crate::error::{Error, ErrorKind, Result, quote};
use crate::rule::Rule;
use crate::runtime::Budget;

/// Returns `None` if not even the first line of data is of its kind.
type Reader = for<'a> fn(Lines<'a>, &mut Context<'_>) -> Result<Option<Content>>;

/// Formats that name themselves. What one of them can't read, no other may.
const SIGNED: [Reader; 6] = [
    pbm::read_plain,
    macrocell::read::read,
    life106::read,
    life105::read,
    apgcode::read,
    rle::read::with_header,
];
/// The first to read a text has it, so a 0/1 grid is not taken for coordinates.
const UNSIGNED: [Reader; 5] = [
    array::read,
    sheet::read,
    drawing::read,
    life106::read_bare,
    rle::read::without_header,
];

/// What the readers made of a text.
enum Verdict {
    Read(Content),
    /// With the fault found by the reader that got furthest, if any began.
    Declined(Option<Error>),
}

#[derive(Clone, Copy, PartialEq)]
enum Title {
    Possible,
    AlreadySkipped,
}

/// Reads a file in any of the formats, told by its content. Gzip and UTF-16 go through
/// [`unpack`](super::unpack) first.
pub fn read_with_warnings(file: &[u8], replaced: Replaced, budget: &dyn Budget) -> Result<Reading> {
    let mut context = Context::new(Declared::new(replaced), budget);
    let content = if npy::is_npy(file) {
        Content::Grid(npy::Npy::parse(file)?.to_grid(budget)?)
    } else if let Some(grid) = pbm::read_raw(file, &mut context)? {
        Content::Grid(grid)
    } else {
        refuse_binary(file)?;
        read_text(file, file, Title::Possible, &mut context)?
    };
    Ok(Reading {
        content,
        warnings: context.warnings,
    })
}

/// [`read_with_warnings`], for a caller that has nobody to warn. `rule`, if given, replaces the
/// file's own.
pub fn read(text: &[u8], rule: Option<Rule>, budget: &dyn Budget) -> Result<Content> {
    read_with_warnings(text, Replaced::new(rule, false), budget).map(|reading| reading.content)
}

/// `text` is a part of `file`, by whose lines it is numbered.
fn read_text(file: &[u8], text: &[u8], title: Title, context: &mut Context<'_>) -> Result<Content> {
    let wrapping::Unwrapped { text, rest } = wrapping::unwrap(text)?;
    if !rest.is_empty()
        && let Some(line) = Lines::within(file, rest).next()
    {
        context.warn(
            line.number,
            format!(
                "{} follows the code block, and was skipped",
                quote(line.text)
            ),
        );
    }

    let lines = Lines::within(file, text);
    let fault = match try_readers(&lines, context)? {
        Verdict::Read(content) => return Ok(content),
        Verdict::Declined(fault) => fault,
    };
    let first = context.skip(&mut lines.clone(), is_plain_comment)?;
    if let Some(first) = &first {
        refuse_by_name(first, text)?;
    }

    if title == Title::Possible
        && let Some(body) = after_title(lines.clone(), context)?
        && let Some(top) = context.next_filled(&mut lines.clone())?
    {
        // The title is a comment only if the pattern starts on that same line.
        let title = first
            .filter(|first| first.raw.as_ptr() < body.as_ptr())
            .unwrap_or(top);
        context.warn(
            title.number,
            format!("{} was taken for a title, and skipped", quote(title.text)),
        );
        return read_text(file, body, Title::AlreadySkipped, context);
    }

    Err(match (fault, first) {
        (Some(fault), _) => fault,
        (None, Some(first)) => first.error(format!(
            "{} does not start a pattern; {READABLE}",
            quote(first.text)
        )),
        (None, None) => Error::invalid_pattern(format!("the text has no cells; {READABLE}")),
    })
}

fn try_readers(lines: &Lines<'_>, context: &mut Context<'_>) -> Result<Verdict> {
    // A reader that declines must leave no trace.
    let declared = context.declared;
    let warnings = context.warnings.len();
    let mut try_reader = |reader: Reader| {
        let outcome = reader(lines.clone(), context);
        if !matches!(outcome, Ok(Some(_))) {
            context.declared = declared;
            context.warnings.truncate(warnings);
        }
        outcome
    };

    for reader in SIGNED {
        if let Some(content) = try_reader(reader)? {
            return Ok(Verdict::Read(content));
        }
    }

    let mut furthest: Option<Error> = None;
    for reader in UNSIGNED {
        match try_reader(reader) {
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
    }
    Ok(Verdict::Declined(furthest))
}

/// Whether `text` may be a file that has lost its line ends: it is a single line, of a kind that
/// needs them. Read as it stands, `.O..O..O.` would pass for one row.
pub fn lacks_line_ends(text: &[u8]) -> bool {
    if memchr::memchr2(b'\n', b'\r', text).is_some() || refuse_binary(text).is_err() {
        return false;
    }
    let Ok(unwrapped) = wrapping::unwrap(text) else {
        return false;
    };
    let Some(line) = Lines::within(text, unwrapped.text).next() else {
        return false;
    };

    let is_all_comment =
        matches!(line.text, [b'#' | b'!', _, ..]) && rle::header::find_in(line.text).is_none();
    let is_rows = !line.text.is_empty() && (drawing::is_row(line.text) || sheet::is_row(line.text));
    is_all_comment || is_rows || line.starts_with("[M2]")
}
