//! The data of an RLE file, as runs of live cells. Short runs of `b` and `o` are gathered into
//! words, and all else is read a byte at a time.

use std::hint::select_unpredictable;

use crate::cells::pattern::{PatternBuilder, too_far};
use crate::error::{Error, Result};
use crate::formats::rule_line::Declared;
use crate::formats::text::{Line, trim_start};
use crate::runtime::{Budget, Pace, count_steps};

/// Takes the live cells from (x, y) rightward.
pub(in crate::formats) trait RunSink {
    fn run(&mut self, x: i64, y: i64, len: u64, state: u8) -> Result<()>;

    /// `word` is not 0, and has the first cell in its lowest bit.
    fn word(&mut self, x: i64, y: i64, word: u64) -> Result<()>;
}

impl RunSink for PatternBuilder<'_> {
    fn run(&mut self, x: i64, y: i64, len: u64, state: u8) -> Result<()> {
        self.add_run(x, y, len, state)
    }

    fn word(&mut self, x: i64, y: i64, word: u64) -> Result<()> {
        self.add_word(x, y, word)
    }
}

/// A position in the data, which is fed a line at a time since a run may straddle two.
pub(in crate::formats) struct Runs<'a> {
    pub(super) x: i64,
    pub(super) y: i64,
    count: Option<u64>,
    /// The states that a prefix `p` to `y` adds to the next letter.
    prefix: u32,
    case: Case,
    /// How many bytes of its line followed the `!`, once that has been read.
    pub(super) ended: Option<usize>,
    pub(super) seen: Seen,
    pace: Pace<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::formats) enum Case {
    Usual,
    /// `B` and `O` stand for `b` and `o`.
    Capitals,
    /// The prefixes are `a` to `j`, and there is no `b` or `o`.
    MCell,
}

/// The doubtful things in the data, each with the first line that has it.
#[derive(Default)]
pub(super) struct Seen {
    pub(super) odd_letter: Option<(usize, u8)>,
    /// A count with white space after it.
    pub(super) parted_count: Option<usize>,
    /// A `.` for a dead cell, which is doubtful only beside a `b`.
    pub(super) dot: Option<usize>,
    pub(super) has_b: bool,
}

impl<'a> Runs<'a> {
    pub(in crate::formats) fn new(case: Case, budget: &'a dyn Budget) -> Self {
        Self {
            x: 0,
            y: 0,
            count: None,
            prefix: 0,
            case,
            ended: None,
            seen: Seen::default(),
            pace: Pace::new(budget, 1 << 13),
        }
    }

    /// Reads `data`, which is the end of `line` or all of it.
    pub(in crate::formats) fn feed(
        &mut self,
        mut data: &[u8],
        line: &Line<'_>,
        declared: &Declared<'_>,
        sink: &mut impl RunSink,
    ) -> Result<()> {
        while let [byte, rest @ ..] = data {
            self.pace.spend(1)?;
            count_steps(1);

            let is_between_runs = self.count.is_none() && self.prefix == 0;
            if is_between_runs
                && self.case != Case::MCell
                && let Some(short) = ShortRuns::read(data)
            {
                let start = self.move_right(short.cells, line)?;
                if short.word != 0 {
                    sink.word(start, self.y, short.word)
                        .map_err(|error| error.at_line(line.number))?;
                }
                data = &data[short.len..];
                continue;
            }

            match *byte {
                digit @ b'0'..=b'9' => self.add_digit(digit, line)?,
                b'!' => {
                    self.ended = Some(rest.len());
                    return self.finish(line);
                }
                b'$' => {
                    let rows = self.take_count(line)?;
                    self.y = self
                        .y
                        .checked_add_unsigned(rows)
                        .ok_or_else(|| out_of_range(line))?;
                    self.x = 0;
                }
                letter @ b'a'..=b'j' if self.case == Case::MCell => {
                    self.prefix = 24 * u32::from(letter - b'a' + 1)
                }
                letter @ b'p'..=b'y' if declared.has_letters() => {
                    self.prefix = 24 * u32::from(letter - b'p' + 1)
                }
                letter @ (b'.' | b'a'..=b'z' | b'A'..=b'Z') => {
                    self.add_run(letter, line, declared, sink)?
                }
                _ if trim_start(data).len() < data.len() => {
                    if self.count.is_some() {
                        self.seen.parted_count.get_or_insert(line.number);
                    }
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

    fn add_digit(&mut self, digit: u8, line: &Line<'_>) -> Result<()> {
        let tens = self.count.unwrap_or(0).checked_mul(10);
        let count = tens.and_then(|tens| tens.checked_add((digit - b'0').into()));
        self.count = Some(count.ok_or_else(|| out_of_range(line))?);
        Ok(())
    }

    /// Ends a run with its `letter`.
    fn add_run(
        &mut self,
        letter: u8,
        line: &Line<'_>,
        declared: &Declared<'_>,
        sink: &mut impl RunSink,
    ) -> Result<()> {
        let letter = match self.case {
            Case::Usual | Case::MCell => letter,
            Case::Capitals => letter.to_ascii_lowercase(),
        };
        if letter == b'.' {
            self.seen.dot.get_or_insert(line.number);
        }
        // Files on LifeWiki mark some live cells with x, y and z.
        let is_expected =
            b".boxyzA".contains(&letter) || (declared.has_letters() && letter.is_ascii_uppercase());
        if !is_expected {
            self.seen.odd_letter.get_or_insert((line.number, letter));
        }

        let state = match letter {
            b'b' | b'.' => 0,
            b'A'..=b'X' => std::mem::take(&mut self.prefix) + u32::from(letter - b'A' + 1),
            _ if letter != b'o' && declared.other_family().is_some() => {
                let letter = char::from(letter);
                return Err(line.error(format!(
                    "the letter {letter} is no state; those are ., A to X, and pA to yO"
                )));
            }
            _ => 1,
        };
        let count = self.take_count(line)?;
        let start = self.move_right(count, line)?;
        let state = declared.state_of(state, line)?;
        if state != 0 {
            sink.run(start, self.y, count, state)
                .map_err(|error| error.at_line(line.number))?;
        }
        Ok(())
    }

    /// Returns the column that it moved from.
    #[inline]
    fn move_right(&mut self, cells: u64, line: &Line<'_>) -> Result<i64> {
        let start = self.x;
        self.x = start
            .checked_add_unsigned(cells)
            .ok_or_else(|| out_of_range(line))?;
        Ok(start)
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
    pub(in crate::formats) fn finish(&self, line: &Line<'_>) -> Result<()> {
        if self.count.is_some() || self.prefix != 0 {
            return Err(line.error(
                "the data ends with a count that has no b, o or $ after it; is the file cut off?",
            ));
        }
        Ok(())
    }
}

fn out_of_range(line: &Line<'_>) -> Error {
    too_far().at_line(line.number)
}

/// Runs of `b` and `o` that together fit a word.
struct ShortRuns {
    word: u64,
    cells: u64,
    /// The bytes that they take.
    len: usize,
}

impl ShortRuns {
    /// Those that `data` starts with, if any. In a busy pattern no predictor can tell a digit from
    /// a letter, so the loop takes both the same way: a digit is a run of no cells.
    #[inline]
    fn read(data: &[u8]) -> Option<Self> {
        let mut runs = Self {
            word: 0,
            cells: 0,
            len: 0,
        };
        let mut count = 0;
        for (index, &byte) in data.iter().enumerate() {
            let is_letter = (byte == b'b') | (byte == b'o');
            let digit = u64::from(byte.wrapping_sub(b'0'));
            let run = select_unpredictable(is_letter, count + u64::from(count == 0), 0);
            count = select_unpredictable(is_letter, 0, 10 * count + digit);

            let is_count = (digit < 10) & (1..64).contains(&count);
            if !(is_letter | is_count) | (runs.cells + run >= 64) {
                break;
            }

            let alive = u64::from(byte == b'o');
            runs.word |= (alive << run).wrapping_sub(alive) << runs.cells;
            runs.cells += run;
            runs.len = select_unpredictable(is_letter, index + 1, runs.len);
        }
        (runs.len > 0).then_some(runs)
    }
}
