//! Rules on the 3×3 block. A rule is its truth table, so every spelling of it is the same [`Rule`].
//! An [`AnyRule`] may also be of a family with more states or a wider range.

mod any;
pub(crate) mod blocks;
pub(crate) mod diagram;
pub(crate) mod generations;
pub(crate) mod larger;
mod lists;
mod lookup;
mod map;
mod names;
pub(crate) mod parse;
mod table;
mod wolfram;

use std::fmt;

pub use any::AnyRule;
pub(crate) use any::Family;
use blocks::{Blocks, CENTRE, HEXAGONAL, MOORE, VON_NEUMANN};
pub use lookup::Tables;
pub(crate) use lookup::missing_table;

use crate::geometry::Symmetry;

/// What a cell becomes, given itself and its eight neighbours.
///
/// It is read from any of Golly's spellings or a well-known name. It displays in the first of these
/// notations that can say it: Life-like, von Neumann, hexagonal, Hensel's, isotropic hexagonal,
/// Wolfram's and MAP.
///
/// ```
/// use life_engine::Rule;
///
/// assert_eq!("23/3".parse(), Ok(Rule::LIFE));
/// assert_eq!("highlife".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("b2cekin_s12".parse::<Rule>()?.to_string(), "B2-a/S12");
/// # Ok::<(), life_engine::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Those whose centre is alive in the next generation.
    live: Blocks,
    is_life_like: bool,
}

impl Rule {
    /// Conway's rule, `B3/S23`.
    pub const LIFE: Self = Self {
        live: Blocks::LIFE,
        is_life_like: true,
    };

    fn new(live: Blocks) -> Self {
        Self {
            live,
            is_life_like: lists::LIFE_LIKE.write(live).is_some(),
        }
    }

    /// Whether only the number of a cell's eight neighbours matters, and not where they are.
    pub const fn is_life_like(self) -> bool {
        self.is_life_like
    }

    /// Whether a cell with that many live neighbours is alive in the next generation. If the rule
    /// is not [Life-like](Self::is_life_like), the live ones are the last in reading order.
    #[inline]
    pub const fn next(self, alive: bool, neighbours: u8) -> bool {
        /// A block with each number of neighbours. An octal digit is a row.
        const AROUND: [u16; 9] = [0, 0o1, 0o3, 0o7, 0o17, 0o57, 0o157, 0o357, 0o757];
        neighbours <= 8
            && self.outcome(AROUND[neighbours as usize] | if alive { CENTRE } else { 0 })
    }

    /// Whether the centre of a [block](blocks) is alive in the next generation.
    #[inline]
    pub(crate) const fn outcome(&self, block: u16) -> bool {
        self.live.contains(block)
    }

    /// Whether the rule has B0, so that empty space comes alive.
    pub(crate) const fn fills_void(self) -> bool {
        self.outcome(0)
    }

    /// The rule for a kernel that sees the cells mirrored or transposed.
    pub(crate) fn turned(self, turn: Symmetry) -> Self {
        if self.is_life_like {
            return self;
        }
        Self {
            live: Blocks::from_fn(|block| self.outcome(turn.apply_to_block(block))),
            ..self
        }
    }

    /// The ways to turn a pattern that turn its future with it.
    pub(crate) fn symmetries(self) -> Vec<Symmetry> {
        let mut turns = if self.neighbourhood() == HEXAGONAL {
            Symmetry::hexagonal()
        } else {
            Symmetry::square()
        };
        turns.retain(|&turn| self.turned(turn) == self);
        turns
    }

    fn neighbourhood(self) -> u16 {
        [VON_NEUMANN, HEXAGONAL]
            .into_iter()
            .find(|&cells| self.live.depends_only_on(cells))
            .unwrap_or(MOORE)
    }

    fn with_lists(self) -> Option<String> {
        [
            &lists::LIFE_LIKE,
            &lists::WITH_V,
            &lists::WITH_H,
            &lists::HENSEL,
        ]
        .iter()
        .find_map(|lists| lists.write(self.live))
    }

    /// A spelling that no later release will change, for a caller that stores or hashes rules.
    pub fn stable_spelling(self) -> String {
        if self == Self::LIFE {
            return self.to_string();
        }
        self.with_lists()
            .unwrap_or_else(|| map::write(self.live, self.neighbourhood()))
    }

    /// Also those that Golly does not read.
    fn with_any_lists(self) -> Option<String> {
        self.with_lists()
            .or_else(|| lists::ISOTROPIC_H.write(self.live))
    }

    pub(crate) fn spelling_in_files(self) -> String {
        self.with_lists()
            .or_else(|| wolfram::write(self.live))
            .unwrap_or_else(|| self.map_in_files())
    }

    /// Golly's algorithms disagree on the order of a hexagonal MAP's entries, so a file has the
    /// whole table.
    fn map_in_files(self) -> String {
        let unambiguous = |cells| if cells == HEXAGONAL { MOORE } else { cells };
        map::write(self.live, unambiguous(self.neighbourhood()))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::LIFE {
            return f.write_str("B3/S23");
        }
        let short = self.with_any_lists().or_else(|| wolfram::write(self.live));
        f.write_str(&short.unwrap_or_else(|| self.stable_spelling()))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
