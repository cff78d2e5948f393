//! The notations with a birth list and a survival list: `B36/S23`, `B2/S013V`, `B2/S34H`, and
//! Hensel's `B3/S2-i34q`.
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
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E), ('c', NE | SE | SW), ('e', N | E | S), ('i', NE | E | SE), ('j', N | E | SE),
        ('k', N | E | SW), ('n', N | NE | SE), ('q', N | NE | SW), ('r', N | NE | S), ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE), ('c', NE | SE | SW | NW), ('e', N | E | S | W), ('i', N | NE | SE | S),
        ('j', N | E | S | SW), ('k', N | E | SE | SW), ('n', NE | E | SE | SW), ('q', N | NE | E | SW),
        ('r', N | NE | E | S), ('t', N | SE | S | SW), ('w', NE | E | S | SW), ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// The blocks with a dead centre and a certain number of neighbours, and their classes if it has
/// several.
struct Count {
    all: Blocks,
    letters: Vec<(char, Blocks)>,
}

pub(super) struct Notation {
    /// What ends a rule.
    pub(super) ending: &'static str,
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
            let members: Vec<_> = Symmetry::square()
                .iter()
                .map(|turn| turn.apply_to_block(member))
                .collect();
            notation.counts[count]
                .letters
                .push((letter, Blocks::from_fn(|block| members.contains(&block))));
        }
    }
    notation
});

impl Notation {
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
            counts: counts.collect(),
        }
    }

    /// None if this notation can't say which blocks `live`.
    pub(super) fn write(&self, live: Blocks) -> Option<String> {
        let mut text = String::with_capacity(16);
        for (start, alive) in [("B", false), ("/S", true)] {
            text.push_str(start);
            let holds = |class: Blocks| match live & class.with_centre(alive) {
                none if none == Blocks::default() => Some(false),
                some => (some == class.with_centre(alive)).then_some(true),
            };
            for (digit, count) in ('0'..).zip(&self.counts) {
                if let Some(all) = holds(count.all) {
                    text.extend(all.then_some(digit));
                    continue;
                }
                let (mut these, mut all_but) = (String::new(), String::from("-"));
                for &(letter, class) in
                    Some(&count.letters).filter(|letters| !letters.is_empty())?
                {
                    if holds(class)? {
                        these.push(letter)
                    } else {
                        all_but.push(letter)
                    }
                }
                text.push(digit);
                text.push_str(if all_but.len() < these.len() {
                    &all_but
                } else {
                    &these
                });
            }
        }
        Some(text + self.ending)
    }

    /// The blocks, with a dead centre, of a list in lower case. The error is the cause.
    pub(super) fn read(&self, mut list: &str) -> Result<Blocks, String> {
        // Bit n is set once the count n has been seen: at all, and with no letters.
        let (mut blocks, mut seen, mut seen_bare) = (Blocks::default(), 0u16, 0u16);
        while let Some(first) = list.chars().next() {
            let number = first
                .to_digit(10)
                .ok_or("its lists may hold only counts, each with any of Hensel's letters")?;
            let most = self.counts.len() - 1;
            let count = self
                .counts
                .get(number as usize)
                .ok_or_else(|| format!("a cell has at most {most} neighbours"))?;
            let detail;
            (detail, list) = list[1..].split_at(
                list[1..]
                    .find(|c: char| c.is_ascii_digit())
                    .unwrap_or(list.len() - 1),
            );
            let (all_but, letters) = detail
                .strip_prefix('-')
                .map_or((false, detail), |letters| (true, letters));

            // To Golly a bare minus means nothing, so the 2-4 of someone who meant a range would
            // lose its 3.
            if detail == "-" {
                return Err("its two lists are parted by /, and have no ranges".into());
            }
            if (if letters.is_empty() { seen } else { seen_bare }) >> number & 1 == 1 {
                return Err("a count appears twice in one list".into());
            }
            seen |= 1 << number;
            seen_bare |= u16::from(letters.is_empty() || all_but) << number;
            blocks = blocks | self.read_letters(count, number, letters, all_but)?;
        }
        Ok(blocks)
    }

    fn read_letters(
        &self,
        count: &Count,
        number: u32,
        letters: &str,
        all_but: bool,
    ) -> Result<Blocks, String> {
        if letters.is_empty() {
            return Ok(count.all);
        }
        let known: String = count.letters.iter().map(|(letter, _)| letter).collect();
        if letters.contains(|letter| !known.contains(letter)) {
            return Err(match self.ending {
                "" if known.is_empty() => format!("no letter may follow {number}"),
                "" => format!("only the letters {known} may follow {number}"),
                ending => format!("the lists of a rule that ends in {ending} may hold only counts"),
            });
        }
        let chosen = count
            .letters
            .iter()
            .filter(|(letter, _)| letters.contains(*letter) != all_but);
        Ok(chosen.fold(Blocks::default(), |blocks, &(_, class)| blocks | class))
    }
}
