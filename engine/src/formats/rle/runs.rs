//! The data of an RLE file, as runs of live cells.

use std::hint::select_unpredictable;

use crate::cells::pattern::{PatternBuilder, too_far};
use crate::error::Result;
use crate::formats::rule_line::Declared;
use crate::formats::text::{Line, trim_start};
use crate::runtime::{Budget, Pace, count_steps};

/// Takes the live cells from (x, y) rightward.
pub(super) trait RunSink {
    fn run(&mut self, x: i64, y: i64, len: u64) -> Result<()>;

    /// `word` is not 0, and has the first cell in its lowest bit.
    fn word(&mut self, x: i64, y: i64, word: u64) -> Result<()>;
}

impl RunSink for PatternBuilder<'_> {
    fn run(&mut self, x: i64, y: i64, len: u64) -> Result<()> {
        self.add_run(x, y, len)
    }

    fn word(&mut self, x: i64, y: i64, word: u64) -> Result<()> {
        self.add_word(x, y, word)
    }
}

/// A position in the data, which is fed a line at a time since a run may straddle two.
pub(super) struct Runs<'a> {
    pub(super) x: i64,
    pub(super) y: i64,
    count: Option<u64>,
    /// The states that a prefix `p` to `y` adds to the next letter.
    prefix: u32,
    /// Whether `B` and `O` stand for `b` and `o`.
    capitals: bool,
    /// How many bytes of its line followed the `!`, once that has been read.
    pub(super) ended: Option<usize>,
    /// The first line with each doubtful thing on it.
    pub(super) odd_letter: Option<(usize, u8)>,
    pub(super) parted_count: Option<usize>,
    /// The first line with a `.` for a dead cell.
    pub(super) dot: Option<usize>,
    pace: Pace<'a>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(capitals: bool, budget: &'a dyn Budget) -> Self {
        let (odd_letter, parted_count, dot, pace) = (None, None, None, Pace::new(budget, 1 << 13));
        Self {
            x: 0,
            y: 0,
            count: None,
            prefix: 0,
            capitals,
            ended: None,
            odd_letter,
            parted_count,
            dot,
            pace,
        }
    }

    /// Reads `data`, which is the end of `line` or all of it.
    pub(super) fn feed(
        &mut self,
        mut data: &[u8],
        line: &Line<'_>,
        declared: &Declared,
        sink: &mut impl RunSink,
    ) -> Result<()> {
        let out_of_range = || too_far().at_line(line.number);
        while let [byte, rest @ ..] = data {
            self.pace.spend(1)?;
            count_steps(1);
            if self.count.is_none()
                && self.prefix == 0
                && let Some((word, cells, rest)) = short_runs(data)
            {
                let start = self.x;
                self.x = start.checked_add_unsigned(cells).ok_or_else(out_of_range)?;
                if word != 0 {
                    sink.word(start, self.y, word)
                        .map_err(|error| error.at_line(line.number))?;
                }
                data = rest;
                continue;
            }
            match byte {
                b'0'..=b'9' => {
                    let count = self
                        .count
                        .unwrap_or(0)
                        .checked_mul(10)
                        .and_then(|n| n.checked_add((byte - b'0').into()));
                    self.count = Some(count.ok_or_else(out_of_range)?);
                }
                b'!' => {
                    self.ended = Some(rest.len());
                    return self.finish(line);
                }
                b'$' => {
                    self.y = self
                        .y
                        .checked_add_unsigned(self.take_count(line)?)
                        .ok_or_else(out_of_range)?;
                    self.x = 0;
                }
                b'p'..=b'y' if declared.marked => self.prefix = 24 * u32::from(byte - b'p' + 1),
                b'.' | b'a'..=b'z' | b'A'..=b'Z' => {
                    let byte = if self.capitals {
                        byte.to_ascii_lowercase()
                    } else {
                        *byte
                    };
                    self.dot = self.dot.or((byte == b'.').then_some(line.number));
                    // Files on LifeWiki mark some live cells with x, y and z.
                    if !(b".boxyzA".contains(&byte) || declared.marked && byte.is_ascii_uppercase())
                    {
                        self.odd_letter.get_or_insert((line.number, byte));
                    }
                    let state = match byte {
                        b'b' | b'.' => 0,
                        b'A'..=b'X' => {
                            std::mem::take(&mut self.prefix) + u32::from(byte - b'A' + 1)
                        }
                        _ => 1,
                    };
                    let (start, count) = (self.x, self.take_count(line)?);
                    self.x = start.checked_add_unsigned(count).ok_or_else(out_of_range)?;
                    if declared.is_alive(state, line)? {
                        sink.run(start, self.y, count)
                            .map_err(|error| error.at_line(line.number))?;
                    }
                }
                _ if trim_start(data).len() < data.len() => {
                    self.parted_count = self.parted_count.or(self.count.map(|_| line.number));
                    data = trim_start(data);
                    continue;
                }
                _ => {
                    return Err(line.unexpected(
                        data,
                        "RLE has counts, b (dead), o (alive), $ (next row) and ! (end)",
                    ));
                }
            }
            data = rest;
        }
        Ok(())
    }

    fn take_count(&mut self, line: &Line<'_>) -> Result<u64> {
        match self.count.take() {
            _ if self.prefix != 0 => {
                Err(line.error("a state prefix from p to y must be followed by a capital letter"))
            }
            Some(0) => Err(line.error("a run has a count of 0; counts start at 1")),
            count => Ok(count.unwrap_or(1)),
        }
    }

    /// Checks that the data does not end in the middle of a run.
    pub(super) fn finish(&self, line: &Line<'_>) -> Result<()> {
        if self.count.is_some() || self.prefix != 0 {
            return Err(line.error(
                "the data ends with a count that has no b, o or $ after it; is the file cut off?",
            ));
        }
        Ok(())
    }
}

/// The runs of `b` and `o` that start `data`, as far as they fit a word: that word, its cells, and
/// the data after them.
///
/// In a busy pattern no predictor can tell a digit from a letter, so the loop takes both the same
/// way.
fn short_runs(data: &[u8]) -> Option<(u64, u64, &[u8])> {
    let (mut word, mut cells, mut count, mut taken) = (0, 0, 0, 0);
    for (index, &byte) in data.iter().enumerate() {
        let (is_letter, digit) = (
            (byte == b'b') | (byte == b'o'),
            u64::from(byte.wrapping_sub(b'0')),
        );
        let len = select_unpredictable(is_letter, count + u64::from(count == 0), 0);
        count = select_unpredictable(is_letter, 0, 10 * count + digit);
        let is_count = (digit < 10) & (1..64).contains(&count);
        if !(is_letter | is_count) | (cells + len >= 64) {
            break;
        }
        word |= (u64::from(byte == b'o') << len).wrapping_sub(u64::from(byte == b'o')) << cells;
        cells += len;
        taken = select_unpredictable(is_letter, index + 1, taken);
    }
    (taken > 0).then(|| (word, cells, &data[taken..]))
}
