//! The notations with a birth list and a survival list: `B36/S23`, `B2/S013V`, `B2/S34H`, Hensel's
//! `B3/S2-i34q`, and its hexagonal kin `B2o/S2m34H`.
//!
//! Each sorts a cell's surroundings into classes, which a count names, or a count and a letter. A
//! rule can be written in a notation if it treats the members of each class alike.

use std::sync::LazyLock;

use super::blocks::{Blocks, CENTRE, E, HEXAGONAL, MOORE, N, NE, NW, S, SE, SW, VON_NEUMANN, W};
use crate::geometry::Symmetry;

/// One member of each of Hensel's classes of one to four neighbours. Those of five to seven are
/// their complements.
#[rustfmt::skip]
const LETTERS: [&[(char, u16)]; 4] = [
    &[('c', NE), ('e', N)],
    &[
        ('a', N | NE), ('c', NE | SE), ('e', N | E),
        ('i', N | S), ('k', N | SE), ('n', NE | SW),
    ],
    &[
        ('a', N | NE | E), ('c', NE | SE | SW), ('e', N | E | S), ('i', NE | E | SE),
        ('j', N | E | SE), ('k', N | E | SW), ('n', N | NE | SE), ('q', N | NE | SW),
        ('r', N | NE | S), ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE), ('c', NE | SE | SW | NW), ('e', N | E | S | W),
        ('i', N | NE | SE | S), ('j', N | E | S | SW), ('k', N | E | SE | SW),
        ('n', NE | E | SE | SW), ('q', N | NE | E | SW), ('r', N | NE | E | S),
        ('t', N | SE | S | SW), ('w', NE | E | S | SW), ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// The same for two and three of six neighbours: ortho, meta and para, as in chemistry.
const HEXAGONAL_LETTERS: [[(char, u16); 3]; 2] = [
    [('m', NW | E), ('o', NW | N), ('p', NW | SE)],
    [('m', NW | N | SE), ('o', NW | N | E), ('p', NW | E | S)],
];

/// The blocks with a dead centre and a certain number of neighbours, and their classes if it has
/// several.
struct Count {
    all: Blocks,
    letters: Vec<(char, Blocks)>,
}

impl Count {
    /// What a list says of this count, which is `digit`. `holds` tells whether the rule has a
    /// class, or None if it has only a part. That can't be written.
    fn write(
        &self,
        digit: char,
        holds: impl Fn(Blocks) -> Option<bool>,
        text: &mut String,
    ) -> Option<()> {
        if let Some(has_all) = holds(self.all) {
            text.extend(has_all.then_some(digit));
            return Some(());
        }
        if self.letters.is_empty() {
            return None;
        }

        let mut these = String::new();
        let mut all_but = String::from("-");
        for &(letter, class) in &self.letters {
            if holds(class)? {
                these.push(letter);
            } else {
                all_but.push(letter);
            }
        }
        text.push(digit);
        text.push_str(if all_but.len() < these.len() {
            &all_but
        } else {
            &these
        });
        Some(())
    }
}

/// What a list says of one count, such as `2-ak`.
struct Term<'a> {
    count: u32,
    letters: &'a str,
    has_minus: bool,
}

impl<'a> Term<'a> {
    /// The term that `list` starts with, and the rest of the list.
    fn split(list: &'a str) -> Option<(Self, &'a str)> {
        let count = list.chars().next()?.to_digit(10)?;
        let rest = &list[1..];
        let end = rest
            .find(|c: char| c.is_ascii_digit())
            .unwrap_or(rest.len());
        let (detail, rest) = rest.split_at(end);
        let term = Self {
            count,
            letters: detail.strip_prefix('-').unwrap_or(detail),
            has_minus: detail.starts_with('-'),
        };
        Some((term, rest))
    }
}

pub(super) struct Notation {
    /// What ends a rule.
    pub(super) ending: &'static str,
    neighbourhood: u16,
    counts: Vec<Count>,
}

pub(super) static LIFE_LIKE: LazyLock<Notation> = LazyLock::new(|| Notation::counting(MOORE, ""));
pub(super) static WITH_V: LazyLock<Notation> =
    LazyLock::new(|| Notation::counting(VON_NEUMANN, "V"));
pub(super) static WITH_H: LazyLock<Notation> = LazyLock::new(|| Notation::counting(HEXAGONAL, "H"));
pub(super) static HENSEL: LazyLock<Notation> = LazyLock::new(|| {
    let mut notation = Notation::counting(MOORE, "");
    for count in 1..8 {
        for &(letter, member) in LETTERS[count.min(8 - count) - 1] {
            let member = if count > 4 { MOORE ^ member } else { member };
            notation.add_class(letter, member, &Symmetry::square());
        }
    }
    notation
});
pub(super) static ISOTROPIC_H: LazyLock<Notation> = LazyLock::new(|| {
    let mut notation = Notation::counting(HEXAGONAL, "H");
    let [of_two, of_three] = HEXAGONAL_LETTERS;
    let of_four = of_two.map(|(letter, member)| (letter, HEXAGONAL ^ member));
    for (letter, member) in [of_two, of_three, of_four].concat() {
        notation.add_class(letter, member, &Symmetry::hexagonal());
    }
    notation
});

impl Notation {
    /// The class has all that `turns` make of one `member`.
    fn add_class(&mut self, letter: char, member: u16, turns: &[Symmetry]) {
        let members: Vec<_> = turns
            .iter()
            .map(|turn| turn.apply_to_block(member))
            .collect();
        let neighbourhood = self.neighbourhood;
        let class = Blocks::from_fn(|block| {
            block & CENTRE == 0 && members.contains(&(block & neighbourhood))
        });
        self.counts[member.count_ones() as usize]
            .letters
            .push((letter, class));
    }

    fn counting(neighbourhood: u16, ending: &'static str) -> Self {
        let with = |count| {
            Blocks::from_fn(|block| {
                block & CENTRE == 0 && (block & neighbourhood).count_ones() == count
            })
        };
        let counts = (0..=neighbourhood.count_ones()).map(|count| Count {
            all: with(count),
            letters: Vec::new(),
        });
        Self {
            ending,
            neighbourhood,
            counts: counts.collect(),
        }
    }

    /// None if this notation can't say which blocks `live`.
    pub(super) fn write(&self, live: Blocks) -> Option<String> {
        let mut text = String::with_capacity(16);
        for (start, is_alive) in [("B", false), ("/S", true)] {
            let holds = |class: Blocks| {
                let class = class.with_centre(is_alive);
                match live & class {
                    part if part == Blocks::default() => Some(false),
                    part if part == class => Some(true),
                    _ => None,
                }
            };
            text.push_str(start);
            for (digit, count) in ('0'..).zip(&self.counts) {
                count.write(digit, holds, &mut text)?;
            }
        }
        Some(text + self.ending)
    }

    /// The blocks, with a dead centre, of a list in lower case. The error is the cause.
    pub(super) fn read(&self, mut list: &str) -> Result<Blocks, String> {
        let mut blocks = Blocks::default();
        let mut earlier: Vec<Term<'_>> = Vec::new();
        while !list.is_empty() {
            let (term, rest) = Term::split(list)
                .ok_or("its lists may hold only counts, each with any of Hensel's letters")?;
            list = rest;

            let most = self.counts.len() - 1;
            if term.count as usize > most {
                return Err(format!("a cell has at most {most} neighbours"));
            }
            // To Golly a bare minus means nothing, so the 2-4 of someone who meant a range would
            // lose its 3.
            if term.has_minus && term.letters.is_empty() {
                return Err("its two lists are parted by /, and have no ranges".into());
            }
            // A count may come again only to add letters to letters, as in 2a2k.
            let clashes = |other: &Term<'_>| {
                other.count == term.count
                    && (term.letters.is_empty() || other.letters.is_empty() || other.has_minus)
            };
            if earlier.iter().any(clashes) {
                return Err("a count appears twice in one list".into());
            }

            blocks = blocks | self.blocks_of(&term)?;
            earlier.push(term);
        }
        Ok(blocks)
    }

    fn blocks_of(&self, term: &Term<'_>) -> Result<Blocks, String> {
        let count = &self.counts[term.count as usize];
        if term.letters.is_empty() {
            return Ok(count.all);
        }

        let known: String = count.letters.iter().map(|(letter, _)| letter).collect();
        if term.letters.contains(|letter| !known.contains(letter)) {
            return Err(match self.ending {
                "V" => "the lists of a rule that ends in V may hold only counts".into(),
                _ if known.is_empty() => format!("no letter may follow {}", term.count),
                _ => format!("only the letters {known} may follow {}", term.count),
            });
        }

        let mut blocks = Blocks::default();
        for &(letter, class) in &count.letters {
            if term.letters.contains(letter) != term.has_minus {
                blocks = blocks | class;
            }
        }
        Ok(blocks)
    }
}
