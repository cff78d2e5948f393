//! Every spelling of a two-state rule, and enough of the other families to tell which one is meant.

use std::str::FromStr;

use super::{Rule, lists, map, names, wolfram};
use crate::error::{Error, ErrorKind, Result, quote};
use crate::geometry::Enclosure;

/// No rule of a known family is longer, and the cap keeps a huge input from being copied.
const LONGEST: usize = 200;

pub(crate) const SUPPORTED: &str =
    "only rules with two states and a 3×3 neighbourhood are supported";

pub(super) const NOT_A_MAP: &str = "MAP is followed by 86, 22 or 6 digits of base64";
const RULE_TABLES: &[&str] = &[
    "wireworld",
    "langtonsant",
    "langtonsloops",
    "jvn29",
    "nobili32",
    "hutton32",
];

/// A family that a [`Rule`] can't be of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Other {
    Generations,
    Larger,
    Table,
    Margolus,
    Triangular,
}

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
    if text.len() > LONGEST {
        return Err(invalid(text, "it is too long"));
    }

    // Golly's History and Super variants evolve as the plain rule does and only add marks.
    let plain = without_ending(text, "history")
        .or_else(|| without_ending(text, "super"))
        .unwrap_or(text);
    if is_map(text) {
        // A table may itself end in those letters.
        return from_map(text)
            .or_else(|| from_map(plain))
            .ok_or_else(|| refusal(text, NOT_A_MAP));
    }

    let lower = plain_spelling(plain);
    let spelling = names::spelling_of(&names::key(&lower)).unwrap_or(&lower);
    if let Some(digits) = wolfram::digits_of(spelling) {
        let live = wolfram::read(digits).map_err(|cause| invalid(text, &cause))?;
        return Ok(Rule::new(live));
    }
    from_lists(spelling).map_err(|cause| refusal(text, &cause))
}

/// In lower case, and without white space.
pub(super) fn plain_spelling(text: &str) -> String {
    text.to_ascii_lowercase().replace(char::is_whitespace, "")
}

/// For a `text` that is no two-state rule. `cause` says why, unless it is of another family.
fn refusal(text: &str, cause: &str) -> Error {
    let family = match other_family(text) {
        Some(Other::Generations) => format!("a Generations rule; {SUPPORTED}"),
        Some(Other::Larger) => format!("a Larger than Life rule; {SUPPORTED}"),
        Some(Other::Table) => format!("a rule table; {SUPPORTED}"),
        Some(Other::Margolus) => "a Margolus rule, and those are not supported".into(),
        Some(Other::Triangular) => "a triangular rule, and those are not supported".into(),
        None => return invalid(text, cause),
    };
    Error::unsupported(format!("{} is {family}", quote(text)))
}

fn invalid(text: &str, cause: &str) -> Error {
    let text = quote(text);
    let message =
        format!("{text} is not a rule: {cause}; write one like B3/S23, or a name like HighLife");
    Error::new(ErrorKind::InvalidRule, message)
}

pub(super) fn from_map(text: &str) -> Option<Rule> {
    let digits = text.get("MAP".len()..)?.trim_end_matches('=');
    map::read(digits).map(Rule::new)
}

pub(crate) fn is_map(text: &str) -> bool {
    text.len() > 8 && text.as_bytes()[..3].eq_ignore_ascii_case(b"map")
}

fn without_ending<'a>(text: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(start)
}

/// The error is the cause.
pub(super) fn from_lists(spelling: &str) -> Result<Rule, String> {
    let with_ending = [&lists::WITH_V, &lists::ISOTROPIC_H]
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
    let (first, second) = spelling
        .split_once(['/', '_'])
        .or_else(|| split_with_no_slash(spelling))?;
    // With no letter to say otherwise, survival comes first.
    let is_birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if is_birth_first {
        (first, second)
    } else {
        (second, first)
    };
    Some((
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    ))
}

fn split_with_no_slash(spelling: &str) -> Option<(&str, &str)> {
    match spelling.as_bytes() {
        [b'b' | b's', ..] if spelling[1..].contains(['b', 's']) => {
            Some(spelling.split_at(spelling.rfind(['b', 's'])?))
        }
        // Golly's own collection has `B234`, with no survival list.
        [b'b', b'0'..=b'9', ..] => Some((spelling, "")),
        [b's', b'0'..=b'9', ..] => Some((spelling, "b")),
        _ => None,
    }
}

/// The family of a `text` that is no two-state rule, if it looks like one of any.
pub(super) fn other_family(text: &str) -> Option<Other> {
    if text.len() > LONGEST {
        return None;
    }
    if is_map(text) {
        let (table, states) = text.rsplit_once('/')?;
        return (states.parse::<u32>().is_ok() && from_map(table).is_some())
            .then_some(Other::Generations);
    }
    let lower = plain_spelling(text);
    let key = &*names::key(&lower);
    if RULE_TABLES.contains(&key) {
        return Some(Other::Table);
    }

    let spelling = names::spelling_in_other_family(key).unwrap_or(&lower);
    let is_digit = |c: char| c.is_ascii_digit();
    let is_digits_and = |others: &str| spelling.chars().all(|c| is_digit(c) || others.contains(c));
    let starts_numbered = |letter| {
        spelling
            .strip_prefix(letter)
            .is_some_and(|rest| rest.starts_with(is_digit))
    };

    // M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15, or MCell's MS,D0;8;4;….
    let is_blocks = spelling.starts_with("ms,d") || (starts_numbered('m') && is_digits_and("m,;"));
    if is_blocks || ["critters", "bbm", "tron"].contains(&key) {
        return Some(Other::Margolus);
    }
    // B45/S34L, in which x, y and z count ten to twelve.
    let triangular = ["l", "le", "lv", "li", "lo"]
        .iter()
        .find_map(|ending| spelling.strip_suffix(ending));
    let is_lists = |lists: &str| {
        lists.contains(is_digit)
            && lists
                .chars()
                .all(|c| is_digit(c) || "bsxyz/_cg".contains(c))
    };
    if triangular.is_some_and(is_lists) {
        return Some(Other::Triangular);
    }
    // R5,C0,M1,S34..58,B34..45,NM, 5,34,45,34,58 or r5b34t45s34t58.
    let is_five_numbers = spelling.split(',').count() == 5 && is_digits_and(",");
    if is_five_numbers
        || (starts_numbered('r') && (spelling.contains(',') || is_digits_and("rbst")))
    {
        return Some(Other::Larger);
    }

    // 345/2/4 or g4b2s345.
    let is_three_lists = spelling.split(['/', '_']).count() == 3
        && spelling.starts_with(|c| is_digit(c) || "bs/_".contains(c))
        && spelling.ends_with(|c| is_digit(c) || "vh".contains(c));
    if is_three_lists || (starts_numbered('g') && spelling.contains('b')) {
        return Some(Other::Generations);
    }
    None
}
