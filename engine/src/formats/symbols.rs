//! The symbols that people draw cells with, and what a drawing's own choice of them means.

use super::context::{BYTES_PER_SLICE, Context};
use super::text::{Line, trim_start};
use crate::cells::pattern::PatternBuilder;
use crate::error::Result;
use crate::runtime::count_steps;

/// A set of symbols, a bit for each by its place in [`ALL`].
type Set = u32;

const ALL: [char; 28] = [
    ' ', '.', '-', '_', '·', '□', '○', '⬜', '░', '◻', '∙', '⚪', // Dead.
    'O', 'o', '*', 'X', 'x', '#', '@', '█', '■', '●', '⬛', '▓', '◼', '⚫', '1', '0',
];
const SPACE: Set = 1;
const DEAD: Set = (1 << 12) - 2;
const ALIVE: Set = !(DEAD | SPACE);
const UNKNOWN: Set = 1 << 31;

const fn set_of(symbols: &[char]) -> Set {
    let (mut set, mut index) = (0, 0);
    while index < ALL.len() * symbols.len() {
        set |=
            ((ALL[index % ALL.len()] == symbols[index / ALL.len()]) as Set) << (index % ALL.len());
        index += 1;
    }
    set
}

const HASH: Set = set_of(&['#']);
const ZERO: Set = set_of(&['0']);
const DIGITS: Set = set_of(&['0', '1']);
const RINGS: Set = set_of(&['O', 'o']);
const CROSSES: Set = set_of(&['X', 'x']);
/// Those that plaintext has always had.
const PLAINTEXT: Set = set_of(&['O', 'o', '*', 'X', 'x']);

static ASCII: [Set; 128] = {
    let (mut sets, mut byte) = ([UNKNOWN; 128], 0);
    while byte < 128 {
        let set = set_of(&[byte as u8 as char]);
        sets[byte] = if set == 0 { UNKNOWN } else { set };
        byte += 1;
    }
    sets
};

/// Each symbol of `text`, with the text from there on.
fn symbols(mut text: &[u8]) -> impl Iterator<Item = (Set, &[u8])> {
    std::iter::from_fn(move || {
        count_steps(1);
        let (from, &first) = (text, text.first()?);
        if let Some(&set) = ASCII.get(usize::from(first)) {
            text = &text[1..];
            return Some((set, from));
        }
        let symbol = text[..text.len().min(4)]
            .utf8_chunks()
            .next()?
            .valid()
            .chars()
            .next();
        text = &text[symbol.map_or(1, char::len_utf8)..];
        // An emoji may be followed by a mark that asks for colour.
        text = text.strip_prefix("\u{fe0f}".as_bytes()).unwrap_or(text);
        let place = ALL.iter().position(|&known| {
            Some(known) == symbol.map(|symbol| if symbol == '\u{a0}' { ' ' } else { symbol })
        });
        Some((place.map_or(UNKNOWN, |place| 1 << place), from))
    })
}

/// Whether `text` starts like a row.
pub(super) fn is_row(text: &[u8]) -> bool {
    symbols(text).take(400).all(|(symbol, _)| symbol != UNKNOWN)
}

/// The spaces before a row.
fn indentation(line: &Line<'_>) -> usize {
    symbols(&line.raw[..(line.raw.len() - trim_start(line.raw).len()).min(BYTES_PER_SLICE)]).count()
}

/// What the rows of a drawing have in them.
pub(super) struct Survey {
    used: Set,
    /// The line on which each symbol was first seen.
    first_seen: [usize; ALL.len()],
    /// Whether every second symbol of every row is a space, and no other.
    spaced_out: bool,
    /// The least and the most indentation of the rows, and the first line of the most.
    margin: usize,
    deepest: (usize, usize),
}

impl Survey {
    pub(super) fn new() -> Self {
        Self {
            used: 0,
            first_seen: [0; ALL.len()],
            spaced_out: true,
            margin: usize::MAX,
            deepest: (0, 0),
        }
    }

    pub(super) fn add_row(&mut self, line: &Line<'_>, context: &mut Context<'_>) -> Result<()> {
        let (mut used, mut by_parity) = (0, [0; 2]);
        for (index, (symbol, rest)) in symbols(line.text).enumerate() {
            if symbol == UNKNOWN {
                return Err(line.unexpected(
                    rest,
                    "a row has . for a dead cell and O or * for a live one",
                ));
            }
            if index % BYTES_PER_SLICE == BYTES_PER_SLICE - 1 {
                context.budget.check()?;
            }
            used |= symbol;
            by_parity[index % 2] |= symbol;
        }
        crate::bits::ones((used & !self.used).into())
            .for_each(|symbol| self.first_seen[symbol] = line.number);
        self.used |= used;
        self.spaced_out &= by_parity[0] & SPACE == 0 && by_parity[1] & !SPACE == 0;
        let depth = indentation(line);
        self.margin = self.margin.min(depth);
        if depth > self.deepest.0 {
            self.deepest = (depth, line.number);
        }
        Ok(())
    }

    pub(super) fn uses_hash(&self) -> bool {
        self.used & HASH != 0
    }

    fn line_of(&self, set: Set) -> usize {
        crate::bits::ones((set & self.used).into())
            .map(|symbol| self.first_seen[symbol])
            .min()
            .unwrap_or(0)
    }

    /// Decides what the symbols mean.
    pub(super) fn finish(self, context: &mut Context<'_>) -> Result<Key> {
        let Self {
            used, spaced_out, ..
        } = self;
        let (alive, dead, has_spaces) = (used & ALIVE, used & DEAD, used & SPACE != 0);
        let refuse = |set: Set, cause: &str| {
            Err(crate::Error::invalid_pattern(cause).at_line(self.line_of(set)))
        };
        match () {
            () if alive & HASH != 0 && alive != HASH => {
                return refuse(
                    HASH,
                    "# could be a live cell or a comment here; start comments with !",
                );
            }
            () if alive & RINGS != 0 && alive & CROSSES != 0 => {
                return refuse(
                    CROSSES,
                    "X and O are both used, so either could be dead; use . for dead cells",
                );
            }
            () if alive.count_ones() > 1 && alive & !PLAINTEXT != 0 || dead.count_ones() > 1 => {
                return refuse(
                    used & !PLAINTEXT,
                    "the drawing has more than two symbols; use . for dead cells and O for live \
                     ones",
                );
            }
            () if alive & DIGITS != 0 && dead == 0 => {
                return refuse(
                    DIGITS,
                    "digits that are not a whole grid of 0 and 1 need . for dead cells",
                );
            }
            () if has_spaces && dead != 0 && !spaced_out => {
                return refuse(
                    SPACE,
                    "the row has both spaces and dead cells; leave the spaces out, or put one \
                     after every cell",
                );
            }
            () if alive == ZERO => context.warn(
                self.line_of(ZERO),
                "0 was taken for a live cell, since the dead ones have another symbol",
            ),
            () if alive.count_ones() > 1 && dead == 0 && !has_spaces => {
                context.warn(
                    self.line_of(alive),
                    "there are two symbols and no dead cell, and both were taken for alive; use . \
                     for dead cells",
                );
            }
            () if has_spaces && dead == 0 && spaced_out && self.deepest.0 == self.margin => {
                context.warn(
                    self.line_of(SPACE),
                    "spaces were taken for dead cells, though they may only part the cells",
                );
            }
            () if alive == 0 && dead != 0 && dead & set_of(&['.']) == 0 => {
                return refuse(DEAD, "the drawing has no live cell");
            }
            () => {}
        }
        if dead != 0 && self.deepest.0 > self.margin {
            context.warn(
                self.deepest.1,
                "the rows are indented unevenly, which was ignored",
            );
        }
        Ok(Key {
            skips_spaces: dead != 0,
            margin: (dead == 0).then_some(self.margin),
        })
    }
}

/// How to read the rows of one drawing.
pub(super) struct Key {
    skips_spaces: bool,
    /// Where spaces are dead cells, the indentation that all rows share.
    margin: Option<usize>,
}

impl Key {
    /// Adds the row that starts at (`left`, `y`), and returns its length.
    pub(super) fn add_row(
        &self,
        line: &Line<'_>,
        left: i64,
        y: i64,
        builder: &mut PatternBuilder<'_>,
    ) -> Result<u64> {
        let start = left + self.margin.map_or(0, |margin| indentation(line) - margin) as i64;
        let (mut word, mut len) = (0, 0);
        for (symbol, _) in
            symbols(line.text).filter(|&(symbol, _)| symbol != SPACE || !self.skips_spaces)
        {
            word |= u64::from(symbol & ALIVE != 0) << (len % 64);
            len += 1;
            if len % 64 == 0 {
                builder.add_word(start + len - 64, y, std::mem::take(&mut word))?;
            }
        }
        builder.add_word(start + len / 64 * 64, y, word)?;
        Ok((start + len - left) as u64)
    }
}
