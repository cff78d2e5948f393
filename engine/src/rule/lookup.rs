//! From a spelling or a name to a rule of any family.
//!
//! What a [`Rule`] reads comes first, then the other notations, then the caller's tables, and last
//! the built-in names of other families.

use std::str::FromStr;
use std::sync::Arc;

use super::any::{AnyRule, Family};
use super::generations::Generations;
use super::larger::Larger;
use super::parse::{self, Other};
use super::table::{self, Table};
use super::{Rule, names};
use crate::error::{Error, ErrorKind, Result, quote};
use crate::runtime::{Budget, Unlimited};

/// Where rule tables come from. The engine reads no files itself. `()` has none.
pub trait Tables {
    /// The table of that name, if there is one. The name has only letters, digits and `-_+.`, and
    /// starts with one of the first two.
    fn find(&self, name: &str, budget: &dyn Budget) -> Result<Option<AnyRule>>;

    /// [`AnyRule::from_table`]. Replace this one to keep what has been compiled.
    fn compile(&self, file: &[u8], budget: &dyn Budget) -> Result<AnyRule> {
        AnyRule::from_table(file, budget)
    }
}

impl Tables for () {
    fn find(&self, _: &str, _: &dyn Budget) -> Result<Option<AnyRule>> {
        Ok(None)
    }
}

impl AnyRule {
    /// The rule that `text` spells or names. It has no grid suffix.
    pub fn look_up(text: &str, tables: &dyn Tables, budget: &dyn Budget) -> Result<Self> {
        Self::look_up_or(text, tables, budget, |refusal| refusal)
    }

    /// `reword` is given the error for a text that is no known rule, and not that of a faulty table.
    pub(crate) fn look_up_or(
        text: &str,
        tables: &dyn Tables,
        budget: &dyn Budget,
        reword: impl FnOnce(Error) -> Error,
    ) -> Result<Self> {
        let text = text.trim();
        let refusal = match Self::from_notation(text) {
            Ok(rule) => return Ok(rule),
            Err(refusal) => refusal,
        };
        if table::is_name(text)
            && let Some(rule) = tables.find(text, budget)?
        {
            return Ok(rule);
        }
        match names::spelling_in_other_family(&names::key(&parse::plain_spelling(text))) {
            Some(names::WIREWORLD) => Ok(Self(Family::Table(table::WIREWORLD.clone()))),
            Some(spelling) => Self::from_notation(spelling),
            None if parse::other_family(text) == Some(Other::Table) => Err(missing_table(text)),
            None => Err(reword(refusal)),
        }
    }

    /// The rule that `text` means whatever tables there are.
    pub fn from_notation(text: &str) -> Result<Self> {
        let text = text.trim();
        let refusal = match parse::rule(text) {
            Ok(rule) => return Ok(rule.into()),
            Err(refusal) => refusal,
        };
        let read = match parse::other_family(text) {
            Some(Other::Generations) => Generations::read(text).map(Self::of_generations),
            Some(Other::Larger) => Larger::read(text).map(Self::of_larger),
            _ => return Err(refusal),
        };
        read.map_err(|cause| {
            Error::new(
                ErrorKind::InvalidRule,
                format!("{} is not a rule: {cause}", quote(text)),
            )
        })
    }

    /// Reads a [stable spelling](Self::stable_spelling). A table then
    /// [lacks its table](Self::lacks_table).
    pub fn from_stable_spelling(text: &str) -> Result<Self> {
        match Table::from_label(text) {
            Some(table) => Ok(Self(Family::Table(Arc::new(table)))),
            None => Self::from_notation(text),
        }
    }

    /// Whether it is a table that has this name, in any letter case.
    pub fn is_table_called(&self, name: &str) -> bool {
        self.table()
            .is_some_and(|table| table.name.eq_ignore_ascii_case(name.trim()))
    }

    /// The built-in names, as people write them.
    pub fn names() -> impl Iterator<Item = &'static str> {
        names::all()
    }

    fn of_generations(rule: Generations) -> Self {
        match rule.states {
            2 => Rule::into(rule.live),
            _ => Self(Family::Generations(rule)),
        }
    }

    fn of_larger(rule: Larger) -> Self {
        rule.as_generations().map_or_else(
            || Self(Family::Larger(Arc::new(rule))),
            Self::of_generations,
        )
    }
}

impl FromStr for AnyRule {
    type Err = Error;

    /// Knows no table but Wireworld.
    fn from_str(text: &str) -> Result<Self> {
        Self::look_up(text, &(), &Unlimited)
    }
}

pub(crate) fn missing_table(name: &str) -> Error {
    Error::unsupported(format!(
        "{} is a rule table that is not built in; give the text of its .rule file too, or \
         put that in the folder of rules",
        quote(name.trim())
    ))
}
