//! Larger than Life, and HROT, which is the same with lists of counts. A cell counts those in state
//! 1 within some range. With more than two states, it dies as in Generations.

use std::fmt;
use std::ops::RangeInclusive;

use super::blocks::{Blocks, CENTRE, MOORE, VON_NEUMANN};
use super::generations::{Generations, MOST_STATES};
use super::{Rule, parse};
use crate::error::quote;

const MOST_RANGE: u32 = 500;

/// In order, and with gaps between them.
type Counts = Vec<RangeInclusive<u32>>;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Larger {
    pub(crate) range: u32,
    pub(crate) states: u16,
    outline: Outline,
    /// Whether a live cell counts itself.
    has_middle: bool,
    survival: Counts,
    pub(crate) birth: Counts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outline {
    Square,
    Diamond,
    Circle,
}

/// Rows of a neighbourhood that are equally wide.
pub(crate) struct Band {
    /// Counted from the neighbourhood's top.
    pub(crate) rows: std::ops::Range<usize>,
    /// The cells on either side of the middle column.
    pub(crate) reach: usize,
}

impl Larger {
    /// Reads Golly's spelling, HROT's, Evans's or apgsearch's. The error is the cause.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let mut rule = Self {
            range: 0,
            states: 2,
            outline: Outline::Square,
            has_middle: false,
            survival: Vec::new(),
            birth: Vec::new(),
        };
        let mut keys = String::new();
        for field in with_keys(&parse::plain_spelling(text)).split(',') {
            // A list goes on until the next letter.
            let value = match field.chars().next() {
                Some(key @ 'a'..='z') if keys.contains(key) => {
                    return Err(format!("it has {} twice", key.to_ascii_uppercase()));
                }
                Some(key @ 'a'..='z') => {
                    keys.push(key);
                    &field[1..]
                }
                _ if keys.ends_with(['s', 'b']) => field,
                _ => return Err(misplaced(field)),
            };
            let key = keys.chars().last().unwrap_or_default();
            rule.set(key, value).ok_or_else(|| misplaced(field))?;
        }
        if !"rsb".chars().all(|key| keys.contains(key)) {
            return Err("it needs R, S and B".into());
        }
        rule.checked()
    }

    fn set(&mut self, key: char, value: &str) -> Option<()> {
        match (key, value) {
            ('r', _) => self.range = value.parse().ok()?,
            ('c', _) => self.states = value.parse::<u16>().ok()?.max(2),
            ('m', "0" | "1") => self.has_middle = value == "1",
            ('n', "m") => self.outline = Outline::Square,
            ('n', "n") => self.outline = Outline::Diamond,
            ('n', "c") => self.outline = Outline::Circle,
            ('s' | 'b', "") => {}
            ('s', _) => self.survival.push(read_counts(value)?),
            ('b', _) => self.birth.push(read_counts(value)?),
            _ => return None,
        }
        Some(())
    }

    fn checked(self) -> Result<Self, String> {
        if !(1..=MOST_RANGE).contains(&self.range) {
            return Err(format!("its range R must be from 1 to {MOST_RANGE}"));
        }
        if self.states > MOST_STATES {
            return Err(format!("it may have {MOST_STATES} states at most"));
        }
        let most = self.size() - u32::from(!self.has_middle);
        if self
            .survival
            .iter()
            .chain(&self.birth)
            .any(|counts| *counts.end() > most)
        {
            return Err(format!("a cell has at most {most} neighbours"));
        }
        Ok(Self {
            survival: merged(self.survival),
            birth: merged(self.birth),
            ..self
        })
    }

    /// The cells of a neighbourhood, with its middle.
    pub(crate) fn size(&self) -> u32 {
        let cells = |band: &Band| band.rows.len() * (2 * band.reach + 1);
        self.bands().iter().map(cells).sum::<usize>() as u32
    }

    /// At most so many passes over a row go to its bands, and to testing its counts.
    pub(crate) fn passes(&self) -> u64 {
        let bands = if self.outline == Outline::Square {
            1
        } else {
            2 * self.range + 1
        };
        u64::from(bands) + self.birth.len().max(self.survival.len()) as u64
    }

    /// The neighbourhood, from the top.
    pub(crate) fn bands(&self) -> Vec<Band> {
        let range = self.range as usize;
        let mut bands = Vec::<Band>::new();
        for row in 0..=2 * range {
            let dy = row.abs_diff(range);
            let reach = match self.outline {
                Outline::Square => range,
                Outline::Diamond => range - dy,
                Outline::Circle => (range * range + range - dy * dy).isqrt(),
            };
            match bands.last_mut() {
                Some(band) if band.reach == reach => band.rows.end += 1,
                _ => bands.push(Band {
                    rows: row..row + 1,
                    reach,
                }),
            }
        }
        bands
    }

    /// The counts at which a live cell survives, if it counts itself.
    pub(crate) fn survival_with_middle(&self) -> Counts {
        let itself = u32::from(!self.has_middle);
        let raised = |counts: &RangeInclusive<u32>| counts.start() + itself..=counts.end() + itself;
        self.survival.iter().map(raised).collect()
    }

    /// The same rule in the older notation, if its range is 1.
    pub(super) fn as_generations(&self) -> Option<Generations> {
        let neighbourhood = match (self.range, self.outline) {
            (1, Outline::Diamond) => VON_NEUMANN | CENTRE,
            (1, Outline::Square | Outline::Circle) => MOORE | CENTRE,
            _ => return None,
        };
        let survival = self.survival_with_middle();
        let lives = |block: u16| {
            let list = if block & CENTRE == 0 {
                &self.birth
            } else {
                &survival
            };
            list.iter()
                .any(|counts| counts.contains(&(block & neighbourhood).count_ones()))
        };
        Some(Generations {
            live: Rule::new(Blocks::from_fn(lives)),
            states: self.states,
        })
    }
}

impl fmt::Display for Larger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = if self.states == 2 { 0 } else { self.states };
        let middle = u8::from(self.has_middle);
        let outline = match self.outline {
            Outline::Square => 'M',
            Outline::Diamond => 'N',
            Outline::Circle => 'C',
        };
        write!(f, "R{},C{states},", self.range)?;

        if let ([survival], [birth]) = (&self.survival[..], &self.birth[..]) {
            let [survival, birth] =
                [survival, birth].map(|counts| format!("{}..{}", counts.start(), counts.end()));
            return write!(f, "M{middle},S{survival},B{birth},N{outline}");
        }
        if self.has_middle {
            f.write_str("M1,")?;
        }
        write!(
            f,
            "S{},B{},N{outline}",
            write_list(&self.survival),
            write_list(&self.birth)
        )
    }
}

/// Turns `5,34,45,34,58` and `r5b34t45s34t58` into fields that each start with a letter.
fn with_keys(spelling: &str) -> String {
    if let [
        range,
        least_birth,
        most_birth,
        least_survival,
        most_survival,
    ] = spelling.split(',').collect::<Vec<_>>()[..]
        && !range.starts_with('r')
    {
        return format!(
            "r{range},m1,b{least_birth}-{most_birth},s{least_survival}-{most_survival}"
        );
    }
    if !spelling.contains(',') {
        return spelling
            .replace('t', "-")
            .replace('b', ",m1,b")
            .replace('s', ",s");
    }
    spelling.into()
}

fn misplaced(field: &str) -> String {
    let field = quote(field.to_ascii_uppercase());
    format!("{field} does not fit the form R5,C0,M1,S34..58,B34..45,NM, whose N is M, N or C")
}

/// `7`, `5-7` or `5..7`.
fn read_counts(text: &str) -> Option<RangeInclusive<u32>> {
    let (least, most) = text
        .split_once("..")
        .or(text.split_once('-'))
        .unwrap_or((text, text));
    Some(least.parse().ok()?..=most.parse().ok()?).filter(|counts| !counts.is_empty())
}

fn write_list(list: &Counts) -> String {
    let write = |counts: &RangeInclusive<u32>| match (counts.start(), counts.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}-{most}"),
    };
    list.iter().map(write).collect::<Vec<_>>().join(",")
}

fn merged(mut list: Counts) -> Counts {
    list.sort_by_key(|counts| *counts.start());
    list.dedup_by(|next, last| {
        let touches = *next.start() <= last.end() + 1;
        if touches {
            *last = *last.start()..=*last.end().max(next.end());
        }
        touches
    });
    list
}
