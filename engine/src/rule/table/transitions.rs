//! Reading `@TABLE`: three settings, and then variables and transitions.

use std::rc::Rc;

use foldhash::HashMap;

use super::sections::{Line, Sections};
use super::symmetry::{NEIGHBOURHOODS, Symmetry};
use crate::error::{Result, quote};
use crate::rule::diagram::Offset;
use crate::runtime::{Budget, Pace};

/// Sets in braces count too.
const MOST_VARIABLES: usize = 1 << 14;
/// A variable that occurs twice in a line stands for a transition for each of its states.
const MOST_TRANSITIONS: usize = 1 << 20;

/// Distinct, and in the order in which they were listed.
pub(super) type States = Rc<[u8]>;

pub(super) struct Transitions {
    pub(super) states: u16,
    pub(super) ring: &'static [Offset],
    pub(super) symmetry: Symmetry,
    pub(super) lines: Vec<Transition>,
}

pub(super) struct Transition {
    pub(super) line: usize,
    /// The cell, its neighbours, and its next state.
    pub(super) terms: Vec<Term>,
    /// The variables that occur more than once, by their names' order.
    pub(super) bound: Vec<States>,
}

pub(super) enum Term {
    State(u8),
    OneOf(States),
    /// The number of one of the transition's bound variables.
    Bound(usize),
}

impl Transition {
    /// In how many ways its bound variables can be chosen.
    pub(super) fn bindings(&self) -> usize {
        self.bound
            .iter()
            .map(|states| states.len())
            .fold(1, usize::saturating_mul)
    }
}

struct Reader<'a> {
    table: Transitions,
    variables: HashMap<&'a str, States>,
    sets_made: usize,
    bindings: usize,
}

pub(super) fn read(sections: &Sections<'_>, budget: &dyn Budget) -> Result<Transitions> {
    let mut reader = Reader {
        table: read_settings(sections)?,
        variables: HashMap::default(),
        sets_made: 0,
        bindings: 0,
    };
    let mut pace = Pace::new(budget, 1 << 12);
    for line in sections.body() {
        pace.spend(line.text.len())?;
        let outcome = match line.text.split_once(char::is_whitespace) {
            Some(("var", definition)) => reader.define(definition),
            _ => reader.add_transition(line),
        };
        outcome.map_err(|cause| line.error(cause))?;
    }
    Ok(reader.table)
}

fn read_settings(sections: &Sections<'_>) -> Result<Transitions> {
    let not_among = |line: Line<'_>, value: &str, known: Vec<&str>| {
        line.error(format!(
            "{} is not one of {}",
            quote(value),
            known.join(", ")
        ))
    };

    let (line, value) = sections.setting("neighborhood:")?;
    let neighbourhood = NEIGHBOURHOODS
        .iter()
        .find(|known| known.name.eq_ignore_ascii_case(value))
        .ok_or_else(|| {
            not_among(
                line,
                value,
                NEIGHBOURHOODS.iter().map(|known| known.name).collect(),
            )
        })?;

    let (line, value) = sections.setting("symmetries:")?;
    let known = neighbourhood.symmetries.iter();
    let &(_, symmetry) = known
        .clone()
        .find(|(name, _)| name.eq_ignore_ascii_case(value))
        .ok_or_else(|| not_among(line, value, known.map(|&(name, _)| name).collect()))?;

    Ok(Transitions {
        states: sections.states()?,
        ring: neighbourhood.ring,
        symmetry,
        lines: Vec::new(),
    })
}

/// In these methods the error is the cause.
impl<'a> Reader<'a> {
    fn define(&mut self, definition: &'a str) -> Result<(), String> {
        let (name, set) = definition
            .split_once('=')
            .ok_or("a variable is defined as in var a={0,1}")?;
        let states = self.set(set.trim())?;
        self.variables.insert(name.trim(), states);
        Ok(())
    }

    /// Reads `{0,1,a}`.
    fn set(&mut self, text: &str) -> Result<States, String> {
        self.sets_made += 1;
        if self.sets_made > MOST_VARIABLES {
            return Err(format!(
                "a table may have {MOST_VARIABLES} variables at most"
            ));
        }
        let members = text
            .strip_prefix('{')
            .and_then(|text| text.strip_suffix('}'));
        let members =
            members.ok_or_else(|| format!("{} is not a set such as {{0,1}}", quote(text)))?;

        let mut states = Vec::new();
        for member in words_of(members) {
            match self.variables.get(member) {
                Some(variable) => states.extend_from_slice(variable),
                None => states.push(self.state(member)?),
            }
            let mut is_listed = [false; 256];
            states.retain(|&state| !std::mem::replace(&mut is_listed[usize::from(state)], true));
        }
        if states.is_empty() {
            return Err("a set needs at least one state".into());
        }
        Ok(states.into())
    }

    fn state(&self, word: &str) -> Result<u8, String> {
        let states = self.table.states;
        match word.parse::<u64>() {
            Ok(state) if state < states.into() => Ok(state as u8),
            Ok(state) => Err(format!(
                "there is no state {state}, since n_states is {states}"
            )),
            Err(_) => Err(format!(
                "{} is neither a state nor a variable that is defined above",
                quote(word)
            )),
        }
    }

    fn add_transition(&mut self, line: &Line<'_>) -> Result<(), String> {
        let words = self.words_of_transition(line.text)?;
        let is_repeated = |word: &&str| words.iter().filter(|&other| other == word).count() > 1;
        let mut bound: Vec<&str> = words
            .iter()
            .copied()
            .filter(|word| self.variables.contains_key(word))
            .filter(is_repeated)
            .collect();
        bound.sort_unstable();
        bound.dedup();

        let mut terms = Vec::with_capacity(words.len());
        for word in &words {
            terms.push(
                match (bound.binary_search(word), self.variables.get(word)) {
                    (Ok(number), _) => Term::Bound(number),
                    (_, Some(states)) => Term::OneOf(states.clone()),
                    _ if word.starts_with('{') => Term::OneOf(self.set(word)?),
                    _ => Term::State(self.state(word)?),
                },
            );
        }
        if matches!(terms.last(), Some(Term::OneOf(states)) if states.len() > 1) {
            return Err("the next state must be a state, or a variable among the inputs".into());
        }

        let transition = Transition {
            line: line.number,
            terms,
            bound: bound
                .iter()
                .map(|name| self.variables[name].clone())
                .collect(),
        };
        self.bindings = self.bindings.saturating_add(transition.bindings());
        if self.bindings > MOST_TRANSITIONS {
            return Err(format!(
                "with each state of its repeated variables, the table has more than {MOST_TRANSITIONS} transitions"
            ));
        }
        self.table.lines.push(transition);
        Ok(())
    }

    fn words_of_transition<'t>(&self, text: &'t str) -> Result<Vec<&'t str>, String> {
        let is_run_together =
            self.table.states <= 10 && text.bytes().all(|byte| byte.is_ascii_digit());
        let words: Vec<_> = match is_run_together {
            true => (0..text.len()).map(|at| &text[at..=at]).collect(),
            false => words_of(text).collect(),
        };
        let len = self.table.ring.len() + 2;
        if words.len() != len {
            return Err(format!(
                "a transition has {len} entries in this neighborhood, and {} has {}",
                quote(text),
                words.len()
            ));
        }
        Ok(words)
    }
}

/// Commas and spaces part them, except within braces.
fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    let parts = move |symbol: char| {
        is_inside = symbol == '{' || (is_inside && symbol != '}');
        !is_inside && (symbol == ',' || symbol.is_whitespace())
    };
    text.split(parts).filter(|word| !word.is_empty())
}
