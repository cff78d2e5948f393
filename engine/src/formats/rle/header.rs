//! The header line of an RLE file. In a paste that has lost its line ends, the data shares that
//! line.

use super::runs::{Case, RunSink, Runs};
use crate::error::Result;
use crate::formats::rule_line::Declared;
use crate::formats::text::{Line, find, number, strip_prefix, trim, trim_start};
use crate::geometry::Rect;
use crate::runtime::Budget;

pub(super) struct Header<'a> {
    /// With its top-left corner at the origin.
    pub(super) size: Rect,
    pub(super) has_rule: bool,
    /// What follows on the same line.
    pub(super) data: &'a [u8],
}

pub(in crate::formats) fn is_header(text: &[u8]) -> bool {
    let Some(value) = value_of("x", text) else {
        return false;
    };
    // `x = [[0, 1]]` is an array.
    let is_array = matches!(value.first(), Some(b'[' | b'{' | b'('));
    !is_array && find(value, "y").is_some()
}

/// Whether `text` starts as only a header does, with both sides.
pub(in crate::formats) fn starts_with_size(text: &[u8]) -> bool {
    read_side("x", text).is_some_and(|(_, rest)| read_side("y", rest).is_some())
}

/// A header that follows a space in the middle of a line, and has its data or a rule there too.
pub(in crate::formats) fn find_in(text: &[u8]) -> Option<&[u8]> {
    const LONGEST_TITLE: usize = 4000;

    let starts_word = |&at: &usize| text[at - 1] == b' ' && text[at] != b' ' && text[at] != b',';
    let gives_width = |text: &&[u8]| matches!(value_of("x", text), Some([b'0'..=b'9', ..]));
    let header = (1..text.len().min(LONGEST_TITLE))
        .filter(starts_word)
        .map(|at| &text[at..])
        .find(gives_width)?;
    let is_comment = matches!(text, [b'#' | b'!', ..]);
    let has_rule = !is_comment && find(header, "rule").is_some();
    (is_header(header) && (header.contains(&b'!') || has_rule)).then_some(header)
}

/// What follows `key =`.
fn value_of<'a>(key: &str, text: &'a [u8]) -> Option<&'a [u8]> {
    let text = trim_start(text);
    let text = trim_start(text.strip_prefix(b",").unwrap_or(text));
    trim_start(strip_prefix(text, key)?)
        .strip_prefix(b"=")
        .map(trim_start)
}

/// Reads a header with no data, and returns its size.
fn fields(text: &[u8], line: &Line<'_>, declared: &mut Declared<'_>) -> Result<Rect> {
    let invalid = || line.error("the header is not like x = 3, y = 3, rule = B3/S23");
    let (width, rest) = read_side("x", text).ok_or_else(invalid)?;
    let (height, rest) = read_side("y", rest).ok_or_else(invalid)?;

    match value_of("rule", rest) {
        Some(rule) => declared.read(trim(rule.strip_suffix(b",").unwrap_or(rule)), line)?,
        None if matches!(trim(rest), b"" | b",") => {}
        None => return Err(invalid()),
    }
    Ok(Rect::new(0, 0, width, height))
}

/// The number after `key =`, and what follows it.
fn read_side<'a>(key: &str, text: &'a [u8]) -> Option<(u64, &'a [u8])> {
    let value = value_of(key, text)?;
    let len = value
        .iter()
        .take_while(|byte| b"-0123456789".contains(byte))
        .count();
    let side: i128 = number(&value[..len])?;
    // The data wins over a wrong size, so a negative one is as good as none.
    Some((u64::try_from(side).unwrap_or(0), &value[len..]))
}

pub(super) fn read<'a>(
    line: &Line<'a>,
    declared: &mut Declared<'_>,
    budget: &dyn Budget,
) -> Result<Header<'a>> {
    let end = match line.text.iter().position(|byte| b"$!".contains(byte)) {
        Some(first_mark) => end_before_data(line, first_mark, declared, budget)?,
        None => line.text.len(),
    };
    let (header, data) = line.text.split_at(end);
    Ok(Header {
        size: fields(header, line, declared)?,
        has_rule: find(header, "rule").is_some(),
        data,
    })
}

/// Where a header ends that shares its line with the data. `first_mark` is the place of the first
/// `$` or `!`.
fn end_before_data(
    line: &Line<'_>,
    first_mark: usize,
    declared: &Declared<'_>,
    budget: &dyn Budget,
) -> Result<usize> {
    const LONGEST_HEADER: usize = 300;
    const MOST_GUESSES: usize = 24;

    let start = &line.text[..first_mark.min(LONGEST_HEADER)];
    let last_field = start
        .iter()
        .rposition(|byte| b"=/:,".contains(byte))
        .map_or(0, |at| at + 1);
    let last_value = start.len() - trim_start(&start[last_field..]).len();

    // Not always the first space: a rule's name may have some.
    let mut spaces = (last_value..start.len())
        .filter(|&at| start[at].is_ascii_whitespace())
        .peekable();
    if let Some(&first) = spaces.peek() {
        return Ok(spaces
            .find(|&end| Guess::at(end, line, declared).is_some())
            .unwrap_or(first));
    }

    // With no space, the 23 of `B3/S23bo$` could be the count of a run, and only the header's size
    // can tell.
    let mut guesses: Vec<_> = (last_value + 1..=start.len())
        .filter_map(|end| Guess::at(end, line, declared))
        .collect();
    if (2..=MOST_GUESSES).contains(&guesses.len()) {
        guesses.retain(|guess| guess.data_fits_exactly(line, budget));
    }
    // A budget that has said stop looks like data that does not fit.
    budget.check()?;
    match &guesses[..] {
        [only] => Ok(only.end),
        _ => Err(line.error(
            "the header runs into the data, and where it ends is unclear; put a \
             line end between them",
        )),
    }
}

/// A place in a line at which a header could end, and what it would then say.
struct Guess<'a> {
    end: usize,
    size: Rect,
    declared: Declared<'a>,
}

impl<'a> Guess<'a> {
    fn at(end: usize, line: &Line<'_>, before: &Declared<'a>) -> Option<Self> {
        let mut declared = before.with_nothing_replaced();
        let size = fields(&line.text[..end], line, &mut declared).ok()?;
        Some(Self {
            end,
            size,
            declared,
        })
    }

    fn data_fits_exactly(&self, line: &Line<'_>, budget: &dyn Budget) -> bool {
        let mut extent = Extent(Rect::default());
        let fed = Runs::new(Case::Usual, budget).feed(
            &line.text[self.end..],
            line,
            &self.declared,
            &mut extent,
        );
        fed.is_ok() && extent.0 == self.size
    }
}

/// Measures from the origin to the last column and the last row that have a live cell.
struct Extent(Rect);

impl RunSink for Extent {
    fn run(&mut self, x: i64, y: i64, len: u64, _: u8) -> Result<()> {
        let Self(extent) = self;
        extent.width = extent.width.max(x.unsigned_abs() + len);
        extent.height = y.unsigned_abs() + 1;
        Ok(())
    }

    fn word(&mut self, x: i64, y: i64, word: u64) -> Result<()> {
        self.run(x, y, u64::from(word.ilog2()) + 1, 1)
    }
}
