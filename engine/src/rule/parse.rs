//! Every spelling of a rule, and enough of the other families to refuse them by name.

use std::str::FromStr;

use super::{Rule, lists, map};
use crate::error::{Error, ErrorKind, Result, quote};
use crate::geometry::Enclosure;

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
    ("justfriends", "b2-a/s12"),
    ("leaplife", "b2n3/s23-q"),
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
    ("tlife", "b3/s2-i34q"),
    ("walledcities", "b45678/s2345"),
];

pub(crate) const SUPPORTED: &str =
    "only rules with two states and a 3×3 neighbourhood are supported";

const RULE_TABLES: &[&str] = &["wireworld", "langtonsant", "langtonsloops", "jvn29"];

impl Rule {
    /// Reads a rule that may end in a grid suffix, such as `B3/S23:T64,48`.
    pub fn with_suffix(text: &str) -> Result<(Self, Option<Enclosure>)> {
        let (name, grid) = text.split_once(':').unwrap_or((text, ""));
        Ok((rule(name)?, Enclosure::read(grid)?))
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::with_suffix(text)? {
            (rule, None) => Ok(rule),
            (rule, Some(_)) => Err(Error::new(
                ErrorKind::InvalidRule,
                format!(
                    "{} has a grid suffix, which has no meaning here; write {rule}",
                    quote(text)
                ),
            )),
        }
    }
}

pub(crate) fn rule(text: &str) -> Result<Rule> {
    // Each read of a session comes here.
    if text == "B3/S23" {
        return Ok(Rule::LIFE);
    }
    let text = text.trim();
    let invalid = |cause: &str| {
        let message = format!(
            "{} is not a rule: {cause}; write one like B3/S23, or a name like HighLife",
            quote(text)
        );
        Error::new(ErrorKind::InvalidRule, message)
    };
    if text.len() > LONGEST {
        return Err(invalid("it is too long"));
    }
    let unsupported =
        |family| Error::unsupported(format!("{} is {family}; {SUPPORTED}", quote(text)));
    // Golly's History and Super variants evolve as the plain rule does and only add marks.
    let plain = ["history", "super"]
        .iter()
        .find_map(|ending| without_ending(text, ending))
        .unwrap_or(text);
    if is_map(text) {
        let read = |text: &str| map::read(text.get(3..)?.trim_end_matches('=')).map(Rule::new);
        let has_states =
            |(table, states): (&str, &str)| states.parse::<u32>().is_ok() && read(table).is_some();
        return read(text)
            .or_else(|| read(plain))
            .ok_or_else(|| match text.rsplit_once('/') {
                Some(parts) if has_states(parts) => unsupported("a Generations rule"),
                _ => invalid("MAP is followed by 86, 22 or 6 digits of base64"),
            });
    }
    let lower = plain.to_ascii_lowercase().replace(char::is_whitespace, "");
    let key = lower.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let spelling = NAMES
        .iter()
        .find(|(name, _)| *name == key)
        .map_or(&*lower, |(_, spelling)| spelling);
    match other_family(spelling, &key) {
        Some(family) => Err(unsupported(family)),
        None => from_lists(spelling).map_err(|cause| invalid(&cause)),
    }
}

pub(crate) fn is_map(text: &str) -> bool {
    text.len() > 8 && text.as_bytes()[..3].eq_ignore_ascii_case(b"map")
}

fn without_ending<'a>(text: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(start)
}

fn from_lists(spelling: &str) -> Result<Rule, String> {
    let with_ending = [&lists::WITH_V, &lists::WITH_H]
        .into_iter()
        .find_map(|lists| Some((lists, without_ending(spelling, lists.ending)?)));
    let (notation, spelling) = with_ending.unwrap_or((&lists::HENSEL, spelling));
    let (birth, survival) = split_lists(spelling).ok_or("it needs a birth and a survival list")?;
    Ok(Rule::new(
        notation.read(birth)? | notation.read(survival)?.with_centre(true),
    ))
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
    let (birth, survival) = if birth_first {
        (first, second)
    } else {
        (second, first)
    };
    Some((
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    ))
}

fn other_family(spelling: &str, key: &str) -> Option<&'static str> {
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let made_of = |text: &str, others: &str| {
        text.chars()
            .all(|c| c.is_ascii_digit() || others.contains(c))
    };
    let numbered = |letter| spelling.strip_prefix(letter).is_some_and(starts_with_digit);

    Some(if RULE_TABLES.contains(&key) {
        "a rule table"
    } else if ["briansbrain", "starwars"].contains(&key) {
        "a Generations rule"
    } else if spelling.contains(',')
        && (numbered('r') || spelling.split(',').count() == 5 && made_of(spelling, ","))
    {
        "a Larger than Life rule"
    } else if numbered('w') && made_of(spelling, "w") {
        "a one-dimensional Wolfram rule"
    } else if spelling.split('/').count() == 3
        && spelling.ends_with(|c: char| c.is_ascii_digit() || "vh".contains(c))
        || numbered('g') && made_of(spelling, "gbs")
    {
        "a Generations rule"
    } else {
        return None;
    })
}
