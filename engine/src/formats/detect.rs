//! Telling a file's format from its content.
//!
//! Nothing is guessed from a few marks. Each reader accounts for every line, as comment, header or
//! cells, or it declines. If all decline, the one that got furthest says why, unless they can read
//! what follows a title.

use super::context::{Context, is_plain_comment};
use super::rule_line::{Declared, Replaced};
use super::text::{Line, Lines, find};
use super::{
    Content, Reading, apgcode, array, drawing, life105, life106, macrocell, npy, pbm, rle, sheet,
    wrapping,
};
use crate::error::{Error, ErrorKind, Result, quote};
use crate::rule::Rule;
use crate::runtime::Budget;

const READABLE: &str =
    "send RLE, a drawing, Life 1.05 or 1.06, macrocell, an apgcode, a grid of 0 and 1, .npy or PBM";
const MOST_TITLE_LINES: usize = 50;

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

/// Reads a file in any of the formats, told by its content. Gzip and UTF-16 go through
/// [`unpack`](super::unpack) first.
pub fn read_with_warnings(file: &[u8], replaced: Replaced, budget: &dyn Budget) -> Result<Reading> {
    let mut context = Context::new(Declared::new(replaced), budget);
    let content = match () {
        () if npy::is_npy(file) => Content::Grid(npy::Npy::parse(file)?.to_grid(budget)?),
        () if pbm::is_raw(file) => Content::Grid(pbm::read_raw(file, &mut context)?),
        () => refuse_binary(file).and_then(|()| read_wrapped(file, file, true, &mut context))?,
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

fn read_wrapped(
    file: &[u8],
    text: &[u8],
    may_have_title: bool,
    context: &mut Context<'_>,
) -> Result<Content> {
    let wrapping::Unwrapped { text, rest } = wrapping::unwrap(text)?;
    if let Some(line) = (!rest.is_empty())
        .then(|| Lines::within(file, rest).next())
        .flatten()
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
    let fault = match try_readers(lines.clone(), context)? {
        Ok(content) => return Ok(content),
        Err(fault) => fault,
    };
    let first = context.skip(&mut lines.clone(), is_plain_comment)?;
    first.map_or(Ok(()), |first| refuse_by_name(&first, text))?;
    let start = if may_have_title {
        after_title(lines.clone(), context)?
    } else {
        None
    };
    match (start, context.next_filled(&mut lines.clone())?) {
        (Some(start), Some(top)) => {
            let title = first
                .filter(|first| first.raw.as_ptr() < start.as_ptr())
                .unwrap_or(top);
            context.warn(
                title.number,
                format!("{} was taken for a title, and skipped", quote(title.text)),
            );
            read_wrapped(file, start, false, context)
        }
        _ => Err(fault.unwrap_or_else(|| match first {
            Some(first) => first.error(format!(
                "{} does not start a pattern; {READABLE}",
                quote(first.text)
            )),
            None => Error::invalid_pattern(format!("the text has no cells; {READABLE}")),
        })),
    }
}

/// The content, or else the fault found by the reader that got furthest, if any began.
fn try_readers(
    lines: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<Result<Content, Option<Error>>> {
    let (declared, warnings, mut furthest) =
        (context.declared, context.warnings.len(), None::<Error>);
    for (index, reader) in SIGNED.iter().chain(&UNSIGNED).enumerate() {
        match reader(lines.clone(), context) {
            Ok(Some(content)) => return Ok(Ok(content)),
            Ok(None) => {}
            Err(error) if index < SIGNED.len() || error.kind() != ErrorKind::InvalidPattern => {
                return Err(error);
            }
            Err(error) => {
                furthest = furthest
                    .filter(|earlier| earlier.line() >= error.line())
                    .or(Some(error))
            }
        }
        context.declared = declared;
        context.warnings.truncate(warnings);
    }
    Ok(Err(furthest))
}

/// What follows the prose at the top, if there is any.
fn after_title<'a>(mut lines: Lines<'a>, context: &mut Context<'_>) -> Result<Option<&'a [u8]>> {
    let (mut titles, all) = (Vec::new(), lines.clone());
    let mut start = None;
    while titles.len() < MOST_TITLE_LINES
        && let Some(line) = context.skip(&mut lines, |line| {
            is_plain_comment(line) && rle::header::find_in(line.text).is_none()
        })?
    {
        // A paste that has lost its line ends has its title and its header on one.
        if let Some(inner) =
            wrapping::find_block(line.text).or_else(|| rle::header::find_in(line.text))
        {
            return Ok(Some(all.resumed_at(inner).rest));
        }
        if !is_prose(&line) {
            break;
        }
        titles.push(line);
        lines.next();
        start = Some(lines.rest);
    }
    let is_header_row = titles
        .last()
        .zip(lines.next())
        .map(|(title, row)| sheet::is_header_row(title, &row));
    Ok(start.filter(|_| is_header_row == Some(false)))
}

fn is_prose(line: &Line<'_>) -> bool {
    let start = String::from_utf8_lossy(&line.text[..line.text.len().min(400)]);
    let is_word = |word: &str| {
        word.chars().all(char::is_alphabetic)
            && (word.replace(|c| "boxBOX".contains(c), "").len() > 1 || word == "y")
    };
    start
        .split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
        .any(is_word)
        && !["#CXRLE", "#Life", "#R ", "#P "]
            .iter()
            .any(|directive| line.starts_with(directive))
        && !start.contains(['$', '{'])
        && !start.contains("[[")
        && !sheet::has_cell(line)
}

fn refuse_by_name(first: &Line<'_>, text: &[u8]) -> Result<()> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| first.starts_with(prefix));
    Err(not_read(match () {
        () if starts(&["#MCell"]) => "an MCell file",
        () if starts(&["@RULE", "n_states:"]) => "a rule table",
        () if starts(&["<!DOCTYPE", "<html"]) => "a web page",
        () if starts(&["--", "local "]) && find(text, "golly()").is_some() => "a Lua script",
        () if starts(&["--"]) && find(text, "Content-Disposition:").is_some() => {
            "a form whose Content-Type does not say multipart/form-data"
        }
        () => return Ok(()),
    }))
}

fn refuse_binary(bytes: &[u8]) -> Result<()> {
    const SIGNATURES: &[(&[u8], &str)] = &[
        (
            b"PK\x03\x04",
            "a zip archive (or an .xlsx workbook or .npz)",
        ),
        (b"\x89PNG", "a PNG picture"),
        (b"GIF8", "a GIF picture"),
        (b"\xff\xd8\xff", "a JPEG picture"),
        (b"%PDF", "a PDF document"),
        (b"\x1f\x8b", "gzip data that is still compressed"),
    ];
    let signed = SIGNATURES
        .iter()
        .find(|(signature, _)| bytes.starts_with(signature))
        .map(|(_, name)| *name);
    let is_netpbm = matches!(
        bytes,
        [b'P', b'2' | b'3' | b'5' | b'6', b' ' | b'\n' | b'\r', ..]
    );
    let start = &bytes[..bytes.len().min(64)];
    let has_controls = start
        .iter()
        .any(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31));
    let is_garbled = !start.is_ascii()
        && start
            .utf8_chunks()
            .map(|chunk| chunk.invalid().len())
            .sum::<usize>()
            * 4
            > start.len();
    match signed {
        Some(name) => Err(not_read(name)),
        None if is_netpbm => Err(not_read("a grey or colour picture (PGM or PPM)")),
        None if has_controls || is_garbled && !matches!(start, [b'#' | b'!', ..]) => Err(not_read(
            "binary data (raw bytes go in base64 as `packed`; UTF-16 needs its byte-order mark)",
        )),
        None => Ok(()),
    }
}

fn not_read(name: &str) -> Error {
    Error::unsupported(format!("this is {name}, which is not read; {READABLE}"))
}

/// Whether `text` may be a file that has lost its line ends: it is a single line, of a kind that
/// needs them. Read as it stands, `.O..O..O.` would pass for one row.
pub fn lacks_line_ends(text: &[u8]) -> bool {
    let Ok(wrapping::Unwrapped { text: inner, .. }) = wrapping::unwrap(text) else {
        return false;
    };
    let Some(line) = Lines::within(text, inner)
        .next()
        .filter(|_| memchr::memchr2(b'\n', b'\r', text).is_none())
    else {
        return false;
    };
    let is_swallowed =
        matches!(line.text, [b'#' | b'!', _, ..]) && rle::header::find_in(line.text).is_none();
    let is_rows = !line.text.is_empty() && (drawing::is_row(line.text) || sheet::is_row(line.text));
    (is_swallowed || is_rows || line.starts_with("[M2]")) && refuse_binary(text).is_ok()
}
