//! Finding the pattern in a file, under whatever people have put round it.
//!
//! The [readers](super::readers) try the text as it stands. If a line further down names a format,
//! all above it is a title. If not, and no reader takes the text, they try again without the prose
//! at its top. Failing that, the one that got furthest says why.

use super::attached::{self, WithAttached};
use super::context::{Context, is_plain_comment};
use super::readers::{Verdict, try_signed, try_unsigned};
use super::refusal::{READABLE, refuse_binary, refuse_by_name};
use super::rule_line::{Declared, Expected, Replaced};
use super::signature::{self, Signature};
use super::text::{Line, Lines};
use super::title::after_title;
use super::unpack::UTF8_MARK;
use super::{Content, Reading, drawing, npy, pbm, quotation, rle, rule_comment, sheet, wrapping};
use crate::error::{Error, Result, quote};
use crate::rule::{AnyRule, Rule, Tables};
use crate::runtime::Budget;

#[derive(Clone, Copy, PartialEq)]
enum Title {
    Possible,
    AlreadySkipped,
}

/// Reads a file in any of the formats, told by its content. Gzip and UTF-16 go through
/// [`unpack`](super::unpack) first. A file whose rule is not a two-state [`Rule`] is refused.
pub fn read_with_warnings(file: &[u8], replaced: Replaced, budget: &dyn Budget) -> Result<Reading> {
    let expected = Expected {
        replacing_rule: replaced.rule.map(AnyRule::from),
        replaces_grid: replaced.grid,
        usual_rule: None,
    };
    read_declared(file, Declared::new(expected, None, budget), budget)
}

/// [`read_with_warnings`] for rules of any family, whose cells keep their states. A table comes from
/// `tables`, or from an `@RULE` that follows the pattern.
pub fn read_any(
    file: &[u8],
    expected: &Expected,
    tables: &dyn Tables,
    budget: &dyn Budget,
) -> Result<Reading> {
    let Some((pattern, table)) = attached::split(file) else {
        return read_declared(
            file,
            Declared::new(expected.clone(), Some(tables), budget),
            budget,
        );
    };
    let with_attached = WithAttached {
        table,
        others: tables,
    };
    let read = |expected| {
        read_declared(
            &pattern,
            Declared::new(expected, Some(&with_attached), budget),
            budget,
        )
    };

    let mut reading = read(expected.clone())?;
    match &reading.rule {
        None => {
            drop(reading);
            reading = read(Expected {
                replacing_rule: Some(tables.compile(table, budget)?),
                ..expected.clone()
            })?;
        }
        Some(rule) if expected.replacing_rule.is_none() && !rule.is_table() => {
            reading.warnings.push(format!(
                "the @RULE after the pattern was skipped, since the pattern's rule is {rule}"
            ));
        }
        Some(_) => {}
    }
    Ok(reading)
}

fn read_declared(file: &[u8], declared: Declared<'_>, budget: &dyn Budget) -> Result<Reading> {
    let mut context = Context::new(declared, budget);
    let content = if npy::is_npy(file) {
        Content::Grid(npy::Npy::parse(file)?.to_grid(context.declared.states(), budget)?)
    } else if let Some(grid) = pbm::read_raw(file, &mut context)? {
        Content::Grid(grid)
    } else {
        refuse_binary(file)?;
        read_file(file, &mut context)?
    };
    let is_grid = matches!(content, Content::Grid(_));
    Ok(Reading {
        content,
        rule_of_grid: context
            .declared
            .rule
            .as_ref()
            .and_then(AnyRule::two_state)
            .filter(|_| is_grid),
        rule: context.declared.rule,
        warnings: context.warnings,
    })
}

/// [`read_with_warnings`], for a caller that has nobody to warn. `rule`, if given, replaces the
/// file's own.
pub fn read(text: &[u8], rule: Option<Rule>, budget: &dyn Budget) -> Result<Content> {
    read_with_warnings(text, Replaced::new(rule, false), budget).map(|reading| reading.content)
}

/// Reads a whole text, and once more if only a comment gives it a rule.
fn read_file(file: &[u8], context: &mut Context<'_>) -> Result<Content> {
    let undeclared = context.declared.clone();
    let content = read_text(file, file, Title::Possible, context)?;
    if context.declared.rule.is_some() {
        return Ok(content);
    }

    context.declared = undeclared;
    let doubts = std::mem::take(&mut context.warnings);
    if rule_comment::read(
        Lines::within(file, file.strip_prefix(UTF8_MARK).unwrap_or(file)),
        context.start,
        context,
    )? {
        // Its states may mean something else under that rule.
        drop(content);
        return read_text(file, file, Title::Possible, context);
    }
    context.warnings.extend(doubts);
    Ok(content)
}

/// `text` is a part of `file`, by whose lines it is numbered.
fn read_text(file: &[u8], text: &[u8], title: Title, context: &mut Context<'_>) -> Result<Content> {
    let wrapping::Unwrapped { text, rest } = wrapping::unwrap(text)?;
    let lines = Lines::within(file, text);
    context.start = lines.clone().next().map_or(0, |line| line.number);
    if !rest.is_empty() {
        check_after_block(&lines, Lines::within(file, rest), context)?;
    }

    if let Some(content) = try_signed(&lines, context)? {
        return Ok(content);
    }
    if let Some((signature, line)) = signature::find(lines.clone(), context)?
        && is_below_title(file, &lines, &line, context)?
    {
        return read_from_signature(file, lines, signature, line, context);
    }
    let fault = match try_unsigned(&lines, context)? {
        Verdict::Read(content) => return Ok(content),
        Verdict::Declined(fault) => fault,
    };

    let first = context.skip(&mut lines.clone(), is_plain_comment)?;
    if let Some(first) = &first {
        refuse_by_name(first, text)?;
        if quotation::is_quoted(first) && !context.is_in_quotation {
            return read_quotation(lines.resumed_at(first.raw), context);
        }
    }
    if title == Title::Possible
        && let Some(body) = after_title(lines.clone(), context)?
    {
        warn_of_title(&lines, body, context)?;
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

/// What follows a code block is skipped, unless it is more surely a pattern than the block is.
fn check_after_block(block: &Lines<'_>, rest: Lines<'_>, context: &mut Context<'_>) -> Result<()> {
    if let Some((_, line)) = signature::find(rest.clone(), context)?
        && signature::find(block.clone(), context)?.is_none()
    {
        return Err(line.error("a pattern starts here, after a code block; send only one of them"));
    }
    if let Some(line) = rest.clone().next() {
        let doubt = format!(
            "{} follows the code block, and was skipped",
            quote(line.text)
        );
        context.warn(line.number, doubt);
    }
    Ok(())
}

/// Whether what `lines` have above the line with a signature can be skipped. If it is a pattern
/// itself, nobody can tell which was meant, unless it is RLE and says where it ends.
fn is_below_title(
    file: &[u8],
    lines: &Lines<'_>,
    signed: &Line<'_>,
    context: &mut Context<'_>,
) -> Result<bool> {
    let above = &lines.rest[..signed.raw.as_ptr().addr() - lines.rest.as_ptr().addr()];
    if above.trim_ascii().is_empty() {
        return Ok(false);
    }
    let above_lines = Lines::within(file, above);
    let mut trial = Context::new(context.declared.clone(), context.budget);
    if let Some(first) = trial.skip(&mut above_lines.clone(), is_plain_comment)? {
        refuse_by_name(&first, lines.rest)?;
    }
    let has_rows = above.iter().find(|byte| b"$!".contains(byte)) == Some(&b'$');
    match try_unsigned(&above_lines, &mut trial)? {
        Verdict::Declined(_) => Ok(true),
        Verdict::Read(Content::Pattern(_)) if has_rows => Ok(false),
        Verdict::Read(_) => Err(signed
            .error("a pattern starts here, but what is above could be one too; send only one")),
    }
}

fn read_from_signature<'a>(
    file: &[u8],
    lines: Lines<'a>,
    signature: Signature,
    line: Line<'a>,
    context: &mut Context<'_>,
) -> Result<Content> {
    warn_of_title(&lines, line.raw, context)?;
    if signature == Signature::RleHeader {
        context.start = line.number;
        return rle::read::read(lines, line, context);
    }
    read_text(
        file,
        lines.resumed_at(line.raw).rest,
        Title::AlreadySkipped,
        context,
    )
}

fn read_quotation(lines: Lines<'_>, context: &mut Context<'_>) -> Result<Content> {
    let text = quotation::unquoted(lines, context)?;
    context.is_in_quotation = true;
    let content = read_file(&text, context);
    context.is_in_quotation = false;
    content
}

/// `body` is where the pattern starts among `lines`.
fn warn_of_title(lines: &Lines<'_>, body: &[u8], context: &mut Context<'_>) -> Result<()> {
    // The title is a comment only if the pattern starts on that same line.
    let first = context.skip(&mut lines.clone(), is_plain_comment)?;
    let first = first.filter(|first| first.raw.as_ptr() < body.as_ptr());
    if let Some(title) = first.or(context.next_filled(&mut lines.clone())?) {
        let doubt = format!("{} was taken for a title, and skipped", quote(title.text));
        context.warn(title.number, doubt);
    }
    Ok(())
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
    let is_row = !line.text.is_empty() && (drawing::is_row(line.text) || sheet::is_row(line.text));
    let is_rows = is_row && !sheet::is_one_whole_row(&line);
    is_all_comment || is_rows || line.starts_with("[M2]")
}
