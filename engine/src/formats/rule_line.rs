//! The rule that a file declares, in reading and in writing. Its suffix may also give the file a
//! finite world.

use super::text::Line;
use crate::error::{Error, ErrorKind, Result, quote};
use crate::geometry::Enclosure;
use crate::rule::{AnyRule, Rule, Tables, missing_table, parse};
use crate::runtime::Budget;
use crate::world::{World, WorldRule};

/// What the caller has in place of a file's own, which then need not be something that this crate
/// runs.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Replaced {
    /// The rule.
    pub rule: Option<Rule>,
    /// Whether the caller has a grid, or the plane. The file's is still given, if it can be read.
    pub grid: bool,
}

impl Replaced {
    /// See the fields.
    pub fn new(rule: Option<Rule>, grid: bool) -> Self {
        Self { rule, grid }
    }
}

/// What a caller that runs every family knows of a file's rule beforehand.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Expected {
    /// As in [`Replaced`].
    pub replacing_rule: Option<AnyRule>,
    /// As in [`Replaced`].
    pub replaces_grid: bool,
    /// The rule of a file that names none. If it is a table, a file may also name it.
    pub usual_rule: Option<AnyRule>,
}

/// What a file has said of its rule so far.
#[derive(Clone)]
pub(super) struct Declared<'a> {
    pub(super) rule: Option<AnyRule>,
    pub(super) enclosure: Option<Enclosure>,
    /// Whether it is a History or Super rule, whose states beyond the first two are marks on the
    /// cells.
    has_marks: bool,
    expected: Expected,
    /// A caller that has none runs only two-state rules.
    tables: Option<&'a dyn Tables>,
    budget: &'a dyn Budget,
}

impl<'a> Declared<'a> {
    pub(super) fn new(
        expected: Expected,
        tables: Option<&'a dyn Tables>,
        budget: &'a dyn Budget,
    ) -> Self {
        Self {
            rule: expected.replacing_rule.clone(),
            enclosure: None,
            has_marks: false,
            expected,
            tables,
            budget,
        }
    }

    /// As it would be for a caller that replaces nothing.
    pub(super) fn with_nothing_replaced(&self) -> Self {
        let expected = Expected {
            usual_rule: self.expected.usual_rule.clone(),
            ..Expected::default()
        };
        Self::new(expected, self.tables, self.budget)
    }

    pub(super) fn runs_every_family(&self) -> bool {
        self.tables.is_some()
    }

    pub(super) fn read(&mut self, text: &[u8], line: &Line<'_>) -> Result<()> {
        let text = String::from_utf8_lossy(&text[..text.len().min(1000)]);
        let (name, suffix) = text.split_once(':').unwrap_or((&text, ""));
        let lower = name.trim().to_ascii_lowercase();
        self.has_marks = lower.ends_with("history") || lower.ends_with("super");

        match &self.expected.replacing_rule {
            None if !lower.is_empty() => {
                let rule = self
                    .look_up(name)
                    .map_err(|error| error.at_line(line.number))?;
                self.has_marks &= rule.two_state().is_some();
                self.rule = Some(rule);
            }
            Some(rule) if rule.is_table_called(name) => self.has_marks = false,
            _ => {}
        }
        self.enclosure = match Enclosure::read(suffix) {
            Err(_) if self.expected.replaces_grid => None,
            read => read.map_err(|error| error.at_line(line.number))?,
        };
        Ok(())
    }

    fn look_up(&self, name: &str) -> Result<AnyRule> {
        let Some(tables) = self.tables else {
            return parse::rule(name).map(AnyRule::from).map_err(|error| {
                match is_table_name(&error, name) {
                    true => Error::unsupported(format!(
                        "{} is a rule table; {}",
                        quote(name.trim()),
                        parse::SUPPORTED
                    )),
                    false => error,
                }
            });
        };
        if let Some(usual) = &self.expected.usual_rule
            && usual.is_table_called(name)
        {
            return Ok(usual.clone());
        }
        AnyRule::look_up_or(name, tables, self.budget, |error| {
            match is_table_name(&error, name) {
                true => missing_table(name),
                false => error,
            }
        })
    }

    /// Takes the rule from `#r` or `#R`. In RLE, the latter may instead give a position, which is
    /// ignored.
    pub(super) fn read_comment(&mut self, line: &Line<'_>) -> Result<()> {
        match line.text {
            [b'#', b'R', b' ' | b'\t', rest @ ..] if line.coordinates(rest).is_ok() => Ok(()),
            [b'#', b'r' | b'R', b' ' | b'\t', rule @ ..] => self.read(rule, line),
            _ => Ok(()),
        }
    }

    /// The rule that the cells are for, unless it is two-state.
    pub(super) fn other_family(&self) -> Option<&AnyRule> {
        let rule = self.rule.as_ref().or(self.expected.usual_rule.as_ref());
        rule.filter(|rule| rule.two_state().is_none())
    }

    pub(super) fn states(&self) -> u16 {
        self.other_family().map_or(2, AnyRule::states)
    }

    /// What a cell may be, for a message.
    pub(super) fn states_in_words(&self, conjunction: &str) -> String {
        match self.states() {
            2 => format!("0 {conjunction} 1"),
            states => format!("0 to {}", states - 1),
        }
    }

    /// Whether capital letters are states.
    pub(super) fn has_letters(&self) -> bool {
        self.has_marks || self.other_family().is_some()
    }

    /// What a cell is that the file has in `state`. Under a two-state rule any but 0 is alive.
    pub(super) fn state_of(&self, state: u32, line: &Line<'_>) -> Result<u8> {
        match (state, self.other_family()) {
            (6, _) if self.has_marks => {
                let message = "state 6 (F) of LifeHistory and LifeSuper kills its neighbours, \
                               which is not supported";
                Err(Error::unsupported(message).at_line(line.number))
            }
            _ if self.has_marks => Ok(state as u8 % 2),
            (_, None) => Ok((state != 0).into()),
            (_, Some(rule)) if state < rule.states().into() => Ok(state as u8),
            (_, Some(rule)) => Err(rule.lacks_state(state, "a cell").at_line(line.number)),
        }
    }
}

/// In a file, a name that is no attempt at a B/S rule is that of one of Golly's rule tables.
fn is_table_name(error: &Error, name: &str) -> bool {
    let name = name.trim();
    let is_word =
        !name.contains('/') && name.bytes().take(2).all(|byte| byte.is_ascii_alphabetic());
    error.kind() == ErrorKind::InvalidRule && is_word && !parse::is_map(name)
}

/// How a written file declares its world.
pub(super) struct Declaration {
    /// With any grid suffix.
    pub(super) rule: String,
    /// The cell that Golly calls (0, 0).
    pub(super) origin: (i64, i64),
}

pub(super) fn declare(world: &World<impl WorldRule>) -> Result<Declaration> {
    let rule = world.any_rule().spelling_in_files();
    match world.enclosure() {
        None => Ok(Declaration {
            rule,
            origin: (0, 0),
        }),
        Some(Enclosure { width: 0, .. }) => Err(Error::unsupported(
            "a pattern file can't declare a 0×0 world, since a side of 0 means endless",
        )),
        Some(grid) => Ok(Declaration {
            rule: format!("{rule}:{grid}"),
            origin: (grid.width as i64 / 2, grid.height as i64 / 2),
        }),
    }
}
