//! Generations: a two-state rule whose cells take some generations to die. Only state 1 counts as a
//! neighbour, and only state 0 can be born.

use super::blocks::CENTRE;
use super::diagram::{Builder, Diagram, MOORE_RING, Offset};
use super::{Rule, parse};
use crate::error::Result;
use crate::runtime::Budget;

pub(crate) const MOST_STATES: u16 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Generations {
    /// Which cells in state 0 are born, and which in state 1 survive.
    pub(crate) live: Rule,
    pub(crate) states: u16,
}

/// What a cell becomes that is neither born nor survives.
#[inline(always)]
pub(crate) fn decayed(state: u8, states: u16) -> u8 {
    let last = (states - 1) as u8;
    if state == 0 || state == last {
        0
    } else {
        state.wrapping_add(1)
    }
}

impl Generations {
    /// Reads `345/2/4`, `B2/S345/C4`, `g4b2s345` or `MAP…/4`. The error is the cause.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let spelling = parse::plain_spelling(text);
        let (live, states) = match text.rsplit_once('/') {
            Some((map, states)) if parse::is_map(text) => {
                (parse::from_map(map).ok_or(parse::NOT_A_MAP)?, states)
            }
            _ => {
                let (lists, states) = split(&spelling).ok_or("it needs a number of states")?;
                (parse::from_lists(&lists)?, states)
            }
        };
        match states.parse() {
            Ok(states @ 2..=MOST_STATES) => Ok(Self { live, states }),
            _ => Err(format!("a Generations rule has 2 to {MOST_STATES} states")),
        }
    }

    pub(super) fn spelling(self) -> String {
        self.with_states(
            self.live
                .with_any_lists()
                .unwrap_or_else(|| self.live.stable_spelling()),
        )
    }

    pub(super) fn spelling_in_files(self) -> String {
        self.with_states(
            self.live
                .with_lists()
                .unwrap_or_else(|| self.live.map_in_files()),
        )
    }

    /// Golly has survival first, and the neighbourhood's letter last.
    fn with_states(self, two_state: String) -> String {
        let states = self.states;
        let lists = two_state
            .strip_prefix('B')
            .and_then(|lists| lists.split_once("/S"));
        let Some((birth, rest)) = lists else {
            return format!("{two_state}/{states}");
        };
        let (survival, ending) = rest.split_at(rest.trim_end_matches(['V', 'H']).len());
        format!("{survival}/{birth}/{states}{ending}")
    }

    /// The same rule as a table would have it.
    pub(crate) fn diagram(self, budget: &dyn Budget) -> Result<Diagram> {
        let cells: Vec<Offset> = MOORE_RING.into_iter().chain([(0, 0)]).collect();
        let mut builder = Builder::new(self.states, &cells, budget);
        let root = self.node(0, 0, &mut builder)?;
        builder.finish(root)
    }

    /// `block` has the live cells among those of the levels above.
    fn node(self, level: usize, block: u16, builder: &mut Builder<'_>) -> Result<u32> {
        let states = (0..self.states).map(|state| state as u8);
        let Some(&(dx, dy)) = MOORE_RING.get(level) else {
            let next = |state| match state {
                0 if self.live.outcome(block) => 1,
                1 if self.live.outcome(block | CENTRE) => 1,
                _ => decayed(state, self.states).into(),
            };
            return builder.node(level, states.map(next).collect());
        };
        let dead = self.node(level + 1, block, builder)?;
        let live = self.node(level + 1, block | 1 << (4 - 3 * dy - dx), builder)?;
        builder.node(
            level,
            states
                .map(|state| if state == 1 { live } else { dead })
                .collect(),
        )
    }
}

/// The spelling of the two-state rule, and the digits of the number of states.
fn split(spelling: &str) -> Option<(String, &str)> {
    if let Some(rest) = spelling.strip_prefix('g') {
        let (states, lists) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        return Some((lists.into(), states));
    }
    let (lists, last) = spelling.rsplit_once(['/', '_'])?;
    let (states, ending) = last.split_at(last.trim_end_matches(['v', 'h']).len());
    Some((
        format!("{lists}{ending}"),
        states.strip_prefix(['c', 'g']).unwrap_or(states),
    ))
}
