//! Every spelling of a Life-like rule, and enough of the other families to refuse them by name.

use std::str::FromStr;

use super::{Enclosure, Rule};
use crate::error::{Error, ErrorKind, Result, quote};
use crate::geometry::Topology;

/// No rule of a known family is longer, and the cap keeps a huge input from being copied.
const LONGEST: usize = 200;

/// Keys are lower case, with letters and digits only.
const NAMES: &[(&str, &str)] = &[
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("gameoflife", "b3/s23"),
    ("conwaysgameoflife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("daynight", "b3678/s34678"),
    ("dayandnight", "b3678/s34678"),
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("amoeba", "b357/s1358"),
    ("anneal", "b4678/s35678"),
    ("assimilation", "b345/s4567"),
    ("coagulations", "b378/s235678"),
    ("coral", "b3/s45678"),
    ("diamoeba", "b35678/s5678"),
    ("drylife", "b37/s23"),
    ("flock", "b3/s12"),
    ("gnarl", "b1/s1"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("livefreeordie", "b2/s0"),
    ("longlife", "b345/s5"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("replicator", "b1357/s1357"),
    ("serviettes", "b234/s"),
    ("stains", "b3678/s235678"),
    ("walledcities", "b45678/s2345"),
];

const RULE_TABLES: &[&str] = &["wireworld", "langtonsant", "langtonsloops", "jvn29"];

impl Rule {
    /// Reads a rule that may end in a grid suffix, such as `B3/S23:T64,48`.
    pub fn with_suffix(text: &str) -> Result<(Self, Option<Enclosure>)> {
        let (name, grid) = text.split_once(':').unwrap_or((text, ""));
        Ok((rule(name)?, suffix(grid)?))
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::with_suffix(text)? {
            (rule, None) => Ok(rule),
            (rule, Some(_)) => Err(Error::new(
                ErrorKind::InvalidRule,
                format!("{} has a grid suffix, which has no meaning here; write {rule}", quote(text)),
            )),
        }
    }
}

pub(crate) fn rule(text: &str) -> Result<Rule> {
    let text = text.trim();
    let invalid = |cause: &str| {
        let message = format!("{} is not a rule: {cause}; write one like B3/S23, or a name like HighLife", quote(text));
        Error::new(ErrorKind::InvalidRule, message)
    };
    if text.len() > LONGEST {
        return Err(invalid("it is too long"));
    }
    let lower = text.to_ascii_lowercase().replace(char::is_whitespace, "");
    // Golly's History and Super variants evolve as the plain rule does and only add marks.
    let plain = lower.strip_suffix("history").or(lower.strip_suffix("super")).unwrap_or(&lower);
    let key = plain.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let spelling = NAMES.iter().find(|(name, _)| *name == key).map_or(plain, |(_, spelling)| spelling);

    if let Some(family) = other_family(spelling, &key) {
        let message = format!("{} is {family}; only Life-like rules such as B3/S23 are supported", quote(text));
        return Err(Error::unsupported(message));
    }
    let (birth, survival) = split_lists(spelling).ok_or_else(|| invalid("it needs a birth and a survival list"))?;
    Ok(Rule::from_counts(counts(birth).map_err(invalid)?, counts(survival).map_err(invalid)?))
}

/// The birth list and the survival list, without their letters.
fn split_lists(spelling: &str) -> Option<(&str, &str)> {
    let (first, second) = spelling.split_once(['/', '_']).or_else(|| {
        match spelling.as_bytes() {
            [b'b' | b's', ..] if spelling[1..].contains(['b', 's']) => {
                Some(spelling.split_at(spelling.rfind(['b', 's'])?))
            }
            // Golly's own collection has `B234`, with no survival list.
            [b'b', b'0'..=b'9', ..] => Some((spelling, "")),
            [b's', b'0'..=b'9', ..] => Some((spelling, "b")),
            _ => None,
        }
    })?;
    // With no letter to say otherwise, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Some((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

fn counts(list: &str) -> Result<u16, &'static str> {
    list.bytes().try_fold(0, |seen: u16, byte| match byte {
        b'0'..=b'8' if seen >> (byte - b'0') & 1 == 1 => Err("a count appears twice in one list"),
        b'0'..=b'8' => Ok(seen | 1 << (byte - b'0')),
        b'9' => Err("a cell has at most 8 neighbours"),
        b'-' => Err("its two lists are parted by /, and have no ranges"),
        _ => Err("its lists may hold only the digits 0 to 8"),
    })
}

fn other_family(spelling: &str, key: &str) -> Option<&'static str> {
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let made_of = |text: &str, others: &str| text.chars().all(|c| c.is_ascii_digit() || others.contains(c));
    let has_lists = |text: &str, others: &str| {
        split_lists(text).is_some_and(|(birth, survival)| {
            [birth, survival].iter().all(|list| list.is_empty() || starts_with_digit(list) && made_of(list, others))
        })
    };
    let numbered = |letter| spelling.strip_prefix(letter).is_some_and(starts_with_digit);
    let ends_in = |letter| spelling.strip_suffix(letter).is_some_and(|rest| has_lists(rest, ""));

    Some(if has_lists(spelling, "") {
        return None;
    } else if RULE_TABLES.contains(&key) {
        "a rule table"
    } else if ["briansbrain", "starwars"].contains(&key) {
        "a Generations rule"
    } else if key == "tlife" {
        "an isotropic non-totalistic rule"
    } else if spelling.starts_with("map") && spelling.len() > 8 {
        "a non-isotropic MAP rule"
    } else if spelling.contains(',') && (numbered('r') || spelling.split(',').count() == 5 && made_of(spelling, ",")) {
        "a Larger than Life rule"
    } else if numbered('w') && made_of(spelling, "w") {
        "a one-dimensional Wolfram rule"
    } else if spelling.split('/').count() == 3 && spelling.ends_with(|c: char| c.is_ascii_digit() || "vh".contains(c))
        || numbered('g') && made_of(spelling, "gbs")
    {
        "a Generations rule"
    } else if ends_in('v') {
        "a rule on the von Neumann (V) neighbourhood"
    } else if ends_in('h') {
        "a rule on the hexagonal (H) neighbourhood"
    } else if has_lists(spelling, "-cekainyqjrtwz")
        && spelling.split('-').skip(1).all(|rest| rest.starts_with(|c| "cekainyqjrtwz".contains(c)))
    {
        "an isotropic non-totalistic rule"
    } else {
        return None;
    })
}

/// Reads what follows a rule's colon.
pub(crate) fn suffix(text: &str) -> Result<Option<Enclosure>> {
    let text = text.trim();
    let named = format!("the grid suffix {}", quote(text));
    let unsupported = |shape: &str| {
        Error::unsupported(format!("{named} is {shape}; only :Tw,h (torus) and :Pw,h (bounded) are supported"))
    };
    let invalid = || Error::new(ErrorKind::InvalidRule, format!("{named} is not like :T64,48 or :P64,48"));

    let mut letters = text.chars();
    let topology = match letters.next().map(|letter| letter.to_ascii_uppercase()) {
        None => return Ok(None),
        Some('T') => Topology::Torus,
        Some('P') => Topology::Bounded,
        Some('K') => return Err(unsupported("a Klein bottle")),
        Some('C') => return Err(unsupported("a cross-surface")),
        Some('S') => return Err(unsupported("a sphere")),
        Some(_) => return Err(invalid()),
    };
    let size = letters.as_str();
    if size.contains(['+', '-', '*']) {
        return Err(unsupported("a grid with a shifted or twisted edge"));
    }
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    match (width.trim().parse().map_err(|_| invalid())?, height.trim().parse().map_err(|_| invalid())?) {
        // In Golly a side of 0 is endless.
        (0, 0) => Ok(None),
        (0, _) | (_, 0) => Err(unsupported("an endless strip or tube")),
        (width, height) => Ok(Some(Enclosure { topology, width, height })),
    }
}
