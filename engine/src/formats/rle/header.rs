//! The header line of an RLE file, which the data may share.

use super::runs::{RunSink, Runs};
use crate::error::Result;
use crate::formats::rule_line::{Declared, Replaced};
use crate::formats::text::{Line, find, number, strip_prefix, trim, trim_start};
use crate::runtime::Budget;

pub(super) struct Header<'a> {
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) has_rule: bool,
    /// What follows on the same line.
    pub(super) data: &'a [u8],
}

pub(in crate::formats) fn is_header(text: &[u8]) -> bool {
    value_of("x", text).is_some_and(|value| {
        !matches!(value.first(), Some(b'[' | b'{' | b'(')) && find(value, "y").is_some()
    })
}

/// A header and its data that follow a space in the middle of a line.
pub(in crate::formats) fn find_in(text: &[u8]) -> Option<&[u8]> {
    let starts = (1..text.len().min(4000))
        .filter(|&start| text[start - 1] == b' ')
        .map(|start| &text[start..]);
    let has_sides = |text: &&[u8]| {
        value_of("x", text).is_some_and(|value| value.first().is_some_and(u8::is_ascii_digit))
    };
    starts
        .filter(|text| text[0] != b' ' && text[0] != b',')
        .find(has_sides)
        .filter(|header| is_header(header) && header.contains(&b'!'))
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
fn fields(text: &[u8], line: &Line<'_>, declared: &mut Declared) -> Result<(u64, u64)> {
    let invalid = || line.error("the header is not like x = 3, y = 3, rule = B3/S23");
    let mut rest = text;
    let mut side = |key| {
        let value = value_of(key, rest)?;
        let digits;
        (digits, rest) = value.split_at(
            value
                .iter()
                .take_while(|byte| b"-0123456789".contains(byte))
                .count(),
        );
        // The data wins over a wrong size, so a negative one is as good as none.
        number::<i128>(digits).map(|side| u64::try_from(side).unwrap_or(0))
    };
    let size = (
        side("x").ok_or_else(invalid)?,
        side("y").ok_or_else(invalid)?,
    );
    match value_of("rule", rest) {
        Some(rule) => declared.read(trim(rule.strip_suffix(b",").unwrap_or(rule)), line)?,
        None if matches!(trim(rest), b"" | b",") => {}
        None => return Err(invalid()),
    }
    Ok(size)
}

pub(super) fn read<'a>(
    line: &Line<'a>,
    declared: &mut Declared,
    budget: &dyn Budget,
) -> Result<Header<'a>> {
    let end = match line.text.iter().position(|byte| b"$!".contains(byte)) {
        Some(first_mark) => end_before_data(line, first_mark, budget)?,
        None => line.text.len(),
    };
    let (header, data) = line.text.split_at(end);
    let (width, height) = fields(header, line, declared)?;
    Ok(Header {
        width,
        height,
        has_rule: find(header, "rule").is_some(),
        data,
    })
}

/// Where a header ends that shares its line with the data.
fn end_before_data(line: &Line<'_>, first_mark: usize, budget: &dyn Budget) -> Result<usize> {
    const LONGEST_HEADER: usize = 300;
    const MOST_GUESSES: usize = 24;
    let text = line.text;
    let start = &text[..first_mark.min(LONGEST_HEADER)];
    let last_field = start
        .iter()
        .rposition(|byte| b"=/:,".contains(byte))
        .map_or(0, |at| at + 1);
    let last_value = start.len() - trim_start(&start[last_field..]).len();
    let header_until = |end: usize| {
        let mut declared = Declared::new(Replaced::default());
        fields(&text[..end], line, &mut declared).map(|size| (size, declared))
    };

    let mut spaces = (last_value..start.len())
        .filter(|&at| text[at].is_ascii_whitespace())
        .peekable();
    if let Some(&first) = spaces.peek() {
        // Not always the first space: a rule's name may have some.
        return Ok(spaces
            .find(|&end| header_until(end).is_ok())
            .unwrap_or(first));
    }
    // With no space, the 23 of `B3/S23bo$` could be the count of a run, and only the header's size
    // can tell.
    let ends: Vec<_> = (last_value + 1..=start.len())
        .filter_map(|end| Some((end, header_until(end).ok()?)))
        .collect();
    let mut exact = ends.iter().filter(|(end, (size, declared))| {
        extent(&text[*end..], line, declared, budget) == Some(*size)
    });
    let end = match &ends[..] {
        [only] => Some(only),
        many if many.len() <= MOST_GUESSES => exact.next().filter(|_| exact.next().is_none()),
        _ => None,
    };
    // A budget that has said stop looks like data that does not fit.
    budget.check()?;
    end.map(|(end, _)| *end).ok_or_else(|| {
        line.error("the header runs into the data, and where it ends is unclear; put a line end between them")
    })
}

/// The width and height that `data` fills.
fn extent(
    data: &[u8],
    line: &Line<'_>,
    declared: &Declared,
    budget: &dyn Budget,
) -> Option<(u64, u64)> {
    struct Extent(u64, u64);

    impl RunSink for Extent {
        fn run(&mut self, x: i64, y: i64, len: u64) -> Result<()> {
            *self = Self(self.0.max(x.unsigned_abs() + len), y.unsigned_abs() + 1);
            Ok(())
        }

        fn word(&mut self, x: i64, y: i64, word: u64) -> Result<()> {
            self.run(x, y, u64::from(word.ilog2()) + 1)
        }
    }

    let mut extent = Extent(0, 0);
    Runs::new(false, budget)
        .feed(data, line, declared, &mut extent)
        .ok()?;
    Some((extent.0, extent.1))
}
