//! A rule of any family.

use std::fmt;
use std::sync::Arc;

use super::Rule;
use super::generations::Generations;
use super::larger::Larger;
use super::table::Table;
use crate::error::{Error, Result};
use crate::geometry::Edges;
use crate::layers;
use crate::runtime::Budget;

/// A two-state [`Rule`], or one of Generations, Larger than Life or a rule table. It is cheap to
/// clone.
///
/// A rule that is the same as one of a simpler family is that one.
///
/// ```
/// use life_engine::{AnyRule, Rule};
///
/// let brain: AnyRule = "Brian's Brain".parse()?;
/// assert_eq!((brain.to_string(), brain.states()), ("/2/3".into(), 3));
/// assert_eq!("R1,C0,M0,S2..3,B3..3,NM".parse::<AnyRule>()?.two_state(), Some(Rule::LIFE));
/// # Ok::<(), life_engine::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct AnyRule(pub(crate) Family);

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Family {
    TwoState(Rule),
    /// With at least three states.
    Generations(Generations),
    /// With a range of at least 2.
    Larger(Arc<Larger>),
    Table(Arc<Table>),
}

impl AnyRule {
    /// Conway's rule.
    pub const LIFE: Self = Self(Family::TwoState(Rule::LIFE));

    /// Compiles the text of one of Golly's `.rule` files.
    pub fn from_table(file: &[u8], budget: &dyn Budget) -> Result<Self> {
        Ok(Self(Family::Table(Arc::new(Table::read(file, budget)?))))
    }

    /// The name, the states and the colours of a `.rule` file, which is not compiled. The rule
    /// [lacks its table](Self::lacks_table).
    pub fn preview_table(file: &[u8]) -> Result<Self> {
        Ok(Self(Family::Table(Arc::new(Table::preview(file)?))))
    }

    /// The same rule, if it is one with two states on the 3×3 block that is not a table.
    pub fn two_state(&self) -> Option<Rule> {
        match self.0 {
            Family::TwoState(rule) => Some(rule),
            _ => None,
        }
    }

    /// The number of states, from 2 to 256.
    pub fn states(&self) -> u16 {
        match &self.0 {
            Family::TwoState(_) => 2,
            Family::Generations(rule) => rule.states,
            Family::Larger(rule) => rule.states,
            Family::Table(table) => table.states,
        }
    }

    /// The most bits that a cell takes in a [`Grid`](crate::Grid).
    pub fn bits_per_cell(&self) -> usize {
        layers::layers_for(self.states())
    }

    /// `two-state`, `generations`, `larger-than-life` or `table`.
    pub fn family(&self) -> &'static str {
        match self.0 {
            Family::TwoState(_) => "two-state",
            Family::Generations(_) => "generations",
            Family::Larger(_) => "larger-than-life",
            Family::Table(_) => "table",
        }
    }

    /// Whether it is a rule table or a rule tree.
    pub fn is_table(&self) -> bool {
        self.table().is_some()
    }

    /// The red, green and blue that a table gives `state`.
    pub fn color_of(&self, state: u8) -> Option<[u8; 3]> {
        *self.table()?.colors.get(usize::from(state))?
    }

    /// A `.rule` file from which [`from_table`](Self::from_table) makes this rule again.
    pub fn table_text(&self) -> Option<&str> {
        Some(&self.table()?.body.as_ref()?.text)
    }

    /// Whether it is a table that is known only by a preview, or by its stable spelling.
    /// It is equal to the whole table, but no world can be made with it.
    pub fn lacks_table(&self) -> bool {
        self.table().is_some_and(|table| table.body.is_none())
    }

    /// The bytes that its table takes. Its clones share them.
    pub fn memory(&self) -> u64 {
        let body = self.table().and_then(|table| table.body.as_ref());
        body.map_or(0, |body| body.text.len() as u64 + body.diagram.memory())
    }

    /// A spelling that no later release will change. That of a table has a hash of its text.
    pub fn stable_spelling(&self) -> String {
        match &self.0 {
            Family::TwoState(rule) => rule.stable_spelling(),
            Family::Table(table) => table.label(),
            Family::Generations(_) | Family::Larger(_) => self.spelling_in_files(),
        }
    }

    /// The error for a state that it does not have, in some `place`.
    pub fn lacks_state(&self, state: u32, place: &str) -> Error {
        let last = self.states() - 1;
        let others = if last == 1 { "and" } else { "to" };
        Error::invalid_pattern(format!(
            "{place} has state {state}, but {self} has only the states 0 {others} {last}"
        ))
    }

    pub(crate) fn spelling_in_files(&self) -> String {
        match &self.0 {
            Family::TwoState(rule) => rule.spelling_in_files(),
            Family::Generations(rule) => rule.spelling_in_files(),
            Family::Larger(_) | Family::Table(_) => self.to_string(),
        }
    }

    /// How far a cell looks.
    pub(crate) fn range(&self) -> u64 {
        match &self.0 {
            Family::Larger(rule) => rule.range.into(),
            _ => 1,
        }
    }

    /// Fails unless it can run in a world with those `edges`. The plane has none.
    pub(crate) fn check_edges(&self, edges: Option<Edges>) -> Result<()> {
        let message = match edges {
            _ if self.lacks_table() => format!("the table of {self} is missing"),
            None if self.fills_void() => {
                let fault = if self.is_table() {
                    "brings empty space to life"
                } else {
                    "has B0"
                };
                format!("{self} {fault}, which fills the whole plane; it runs in any finite world")
            }
            None | Some(Edges::Bounded | Edges::Torus) => return Ok(()),
            Some(_) if self.range() == 1 => return Ok(()),
            Some(_) => {
                format!("{self} has a range above 1, so its edges can't be shifted or twisted")
            }
        };
        Err(Error::unsupported(message))
    }

    /// Whether empty space comes alive.
    fn fills_void(&self) -> bool {
        match &self.0 {
            Family::TwoState(rule) => rule.fills_void(),
            Family::Generations(rule) => rule.live.fills_void(),
            Family::Larger(rule) => rule.birth.iter().any(|counts| counts.contains(&0)),
            Family::Table(table) => table
                .body
                .as_ref()
                .is_some_and(|body| body.diagram.fills_void()),
        }
    }

    pub(super) fn table(&self) -> Option<&Table> {
        match &self.0 {
            Family::Table(table) => Some(table),
            _ => None,
        }
    }
}

impl From<Rule> for AnyRule {
    fn from(rule: Rule) -> Self {
        Self(Family::TwoState(rule))
    }
}

impl Default for AnyRule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Family::TwoState(rule) => rule.fmt(f),
            Family::Generations(rule) => f.write_str(&rule.spelling()),
            Family::Larger(rule) => rule.fmt(f),
            Family::Table(table) => f.write_str(&table.name),
        }
    }
}

impl fmt::Debug for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
