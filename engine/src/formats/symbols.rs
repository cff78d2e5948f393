//! The symbols that people draw cells with, and what a drawing's own choice of them means.

use super::context::{BYTES_PER_SLICE, Context};
use super::text::{Line, trim_start};
use crate::bits::ones;
use crate::cells::pattern::PatternBuilder;
use crate::error::{Error, Result};
use crate::runtime::count_steps;

/// A set of symbols, a bit for each by its place in [`ALL`].
type Set = u32;

#[rustfmt::skip]
const ALL: [char; 28] = [
        // Dead.
    ' ', '.', '-', '_', '·', '□', '○', '⬜', '░', '◻', '∙', '⚪',
    // Alive, if the drawing has one of those too.
    'O', 'o', '*', 'X', 'x', '#', '@', '█', '■', '●', '⬛', '▓', '◼', '⚫', '1', '0',
];
const SPACE: Set = 1;
const DEAD: Set = (1 << 12) - 2;
const ALIVE: Set = !(DEAD | SPACE);
const UNKNOWN: Set = 1 << 31;

const fn set_of(symbols: &[char]) -> Set {
    let [first, rest @ ..] = symbols else {
        return 0;
    };
    let mut place = 0;
    while place < ALL.len() && ALL[place] != *first {
        place += 1;
    }
    let own = if place < ALL.len() { 1 << place } else { 0 };
    own | set_of(rest)
}

const DOT: Set = set_of(&['.']);
const HASH: Set = set_of(&['#']);
const ZERO: Set = set_of(&['0']);
const DIGITS: Set = set_of(&['0', '1']);
const RINGS: Set = set_of(&['O', 'o']);
const CROSSES: Set = set_of(&['X', 'x']);
/// Beside one of these alone, 0 is dead. It could be a slip for the others.
const UNLIKE_ZERO: Set = ALIVE & !DIGITS & !RINGS;
/// Those that plaintext has always had.
const PLAINTEXT: Set = set_of(&['O', 'o', '*', 'X', 'x']);

static ASCII: [Set; 128] = {
    let mut sets = [UNKNOWN; 128];
    let mut byte = 0;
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
        let start = text;
        if let Some(&set) = ASCII.get(usize::from(*start.first()?)) {
            text = &start[1..];
            return Some((set, start));
        }

        let symbol = start[..start.len().min(4)]
            .utf8_chunks()
            .next()?
            .valid()
            .chars()
            .next();
        text = &start[symbol.map_or(1, char::len_utf8)..];
        // An emoji may be followed by a mark that asks for colour.
        text = text.strip_prefix("\u{fe0f}".as_bytes()).unwrap_or(text);

        let symbol = if symbol == Some('\u{a0}') {
            Some(' ')
        } else {
            symbol
        };
        let place = ALL.iter().position(|&known| Some(known) == symbol);
        Some((place.map_or(UNKNOWN, |place| 1 << place), start))
    })
}

/// Whether `text` starts like a row.
pub(super) fn is_row(text: &[u8]) -> bool {
    symbols(text).take(400).all(|(symbol, _)| symbol != UNKNOWN)
}

/// The spaces before a row.
fn indentation(line: &Line<'_>) -> usize {
    let bytes = line.raw.len() - trim_start(line.raw).len();
    symbols(&line.raw[..bytes.min(BYTES_PER_SLICE)]).count()
}

/// What the rows of a drawing have in them.
pub(super) struct Survey {
    used: Set,
    /// The line on which each symbol was first seen.
    first_seen: [usize; ALL.len()],
    /// Whether every second symbol of every row is a space, and no other.
    spaced_out: bool,
    /// The least and the most indentation of the rows.
    margin: usize,
    deepest: usize,
    /// The first line with the most.
    deepest_line: usize,
}

impl Survey {
    pub(super) fn new() -> Self {
        Self {
            used: 0,
            first_seen: [0; ALL.len()],
            spaced_out: true,
            margin: usize::MAX,
            deepest: 0,
            deepest_line: 0,
        }
    }

    pub(super) fn add_row(&mut self, line: &Line<'_>, context: &mut Context<'_>) -> Result<()> {
        let mut in_even_and_odd_columns = [0; 2];
        for (column, (symbol, rest)) in symbols(line.text).enumerate() {
            if symbol == UNKNOWN {
                return Err(line.unexpected(
                    rest,
                    "a row has . for a dead cell and O or * for a live one",
                ));
            }
            context.pace.spend(1)?;
            in_even_and_odd_columns[column % 2] |= symbol;
        }
        let [even, odd] = in_even_and_odd_columns;
        self.spaced_out &= even & SPACE == 0 && odd & !SPACE == 0;

        let new_symbols = (even | odd) & !self.used;
        for symbol in ones(new_symbols.into()) {
            self.first_seen[symbol] = line.number;
        }
        self.used |= new_symbols;

        let depth = indentation(line);
        self.margin = self.margin.min(depth);
        if depth > self.deepest {
            self.deepest = depth;
            self.deepest_line = line.number;
        }
        Ok(())
    }

    pub(super) fn uses_hash(&self) -> bool {
        self.used & HASH != 0
    }

    fn line_of(&self, set: Set) -> usize {
        ones((set & self.used).into())
            .map(|symbol| self.first_seen[symbol])
            .min()
            .unwrap_or(0)
    }

    /// Decides what the symbols mean.
    pub(super) fn finish(mut self, context: &mut Context<'_>) -> Result<Key> {
        let others = self.used & !ZERO & !SPACE;
        let is_zero_dead =
            self.used & ZERO != 0 && others.count_ones() == 1 && others & UNLIKE_ZERO != 0;
        let mut alive = ALIVE;
        if is_zero_dead {
            self.used = self.used & !ZERO | DOT;
            alive &= !ZERO;
        }
        self.refuse_ambiguity()?;
        self.warn_of_doubts(context);

        // With no other symbol for dead cells, spaces are.
        let has_dead_symbol = self.used & DEAD != 0;
        Ok(Key {
            alive,
            skips_spaces: has_dead_symbol,
            margin: (!has_dead_symbol).then_some(self.margin),
        })
    }

    fn refuse_ambiguity(&self) -> Result<()> {
        let alive = self.used & ALIVE;
        let dead = self.used & DEAD;
        let refuse = |culprits: Set, cause: &str| {
            Err(Error::invalid_pattern(cause).at_line(self.line_of(culprits)))
        };

        if alive & HASH != 0 && alive != HASH {
            return refuse(
                HASH,
                "# could be a live cell or a comment here; start comments with !",
            );
        }
        if alive & RINGS != 0 && alive & CROSSES != 0 {
            return refuse(
                CROSSES,
                "X and O are both used, so either could be dead; use . for dead cells",
            );
        }
        let mixes_live_symbols = alive.count_ones() > 1 && alive & !PLAINTEXT != 0;
        if mixes_live_symbols || dead.count_ones() > 1 {
            return refuse(
                !PLAINTEXT,
                "the drawing has more than two symbols; use . for dead cells and O for live ones",
            );
        }
        if alive & DIGITS != 0 && dead == 0 {
            return refuse(
                DIGITS,
                "digits that are not a whole grid of 0 and 1 need . for dead cells",
            );
        }
        if self.used & SPACE != 0 && dead != 0 && !self.spaced_out {
            return refuse(
                SPACE,
                "the row has both spaces and dead cells; leave the spaces out, or put one after \
                 every cell",
            );
        }
        // Rows of dots are an empty board, but a row of dashes is more likely a rule under a title.
        if alive == 0 && dead != 0 && dead != DOT {
            return refuse(DEAD, "the drawing has no live cell");
        }
        Ok(())
    }

    fn warn_of_doubts(&self, context: &mut Context<'_>) {
        let alive = self.used & ALIVE;
        let has_dead_symbol = self.used & DEAD != 0;
        let has_spaces = self.used & SPACE != 0;
        let is_indented_evenly = self.deepest <= self.margin;

        if alive == ZERO {
            context.warn(
                self.line_of(ZERO),
                "0 was taken for a live cell, since the dead ones have another symbol",
            );
        } else if alive.count_ones() > 1 && !has_dead_symbol && !has_spaces {
            context.warn(
                self.line_of(alive),
                "there are two symbols and no dead cell, and both were taken for \
                 alive; use . for dead cells",
            );
        } else if has_spaces && !has_dead_symbol && self.spaced_out && is_indented_evenly {
            context.warn(
                self.line_of(SPACE),
                "spaces were taken for dead cells, though they may only part the cells",
            );
        }
        if has_dead_symbol && !is_indented_evenly {
            context.warn(
                self.deepest_line,
                "the rows are indented unevenly, which was ignored",
            );
        }
    }
}

/// How to read the rows of one drawing.
pub(super) struct Key {
    alive: Set,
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
        let mut word = 0;
        let mut len = 0;
        for (symbol, _) in
            symbols(line.text).filter(|&(symbol, _)| symbol != SPACE || !self.skips_spaces)
        {
            word |= u64::from(symbol & self.alive != 0) << (len % 64);
            len += 1;
            if len % 64 == 0 {
                builder.add_word(start + len - 64, y, std::mem::take(&mut word))?;
            }
        }
        builder.add_word(start + len / 64 * 64, y, word)?;
        Ok((start + len - left) as u64)
    }
}
