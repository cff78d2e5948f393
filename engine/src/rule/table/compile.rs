//! From transitions to a diagram. Each becomes a small diagram of its own, and is laid over those
//! that come after it, so that the first to match wins.
//!
//! A symmetry is never written out, since `permute` has 40,320 orders. A node instead stands for all
//! the *ways* in which the neighbours so far can still be matched.

use foldhash::HashMap;

use super::transitions::{Term, Transition, Transitions};
use crate::bits::ones;
use crate::error::{ErrorKind, Result};
use crate::rule::diagram::{Builder, Diagram, NO_ANSWER, Offset};
use crate::runtime::Budget;

/// In order and distinct. A way is the number of an arrangement. Under `permute` it has a bit for
/// each input that is used up.
type Ways = Vec<u8>;

/// One transition, with its bound variables chosen.
struct Matcher<'a> {
    arrangements: Option<&'a [Vec<usize>]>,
    neighbours: usize,
    /// For each state, a bit for each input of the ring that accepts it.
    accepting: Vec<u8>,
    next_state: u8,
    known: HashMap<(usize, Ways), u32>,
}

pub(super) fn compile(table: &Transitions, budget: &dyn Budget) -> Result<Diagram> {
    // With the cell itself first, the transitions of one state share no nodes with another's.
    let cells: Vec<Offset> = [&[(0, 0)], table.ring].concat();
    let mut builder = Builder::new(table.states, &cells, budget);
    let arrangements = table.symmetry.arrangements(table.ring.len());

    let mut root = unchanging(table, &mut builder)?;
    for transition in table.lines.iter().rev() {
        for binding in (0..transition.bindings()).rev() {
            let top = diagram_of(
                transition,
                binding,
                table,
                arrangements.as_deref(),
                &mut builder,
            );
            root = top
                .and_then(|top| builder.overlay(top, root))
                .map_err(|error| match error.kind() {
                    ErrorKind::TooLarge => error.at_line(transition.line),
                    _ => error,
                })?;
        }
    }
    builder.finish(root)
}

/// The root under which every cell stays as it is.
fn unchanging(table: &Transitions, builder: &mut Builder<'_>) -> Result<u32> {
    let mut children: Vec<u32> = (0..table.states.into()).collect();
    for level in (1..=table.ring.len()).rev() {
        for child in &mut children {
            *child = builder.node(level, vec![*child; table.states.into()])?;
        }
    }
    builder.node(0, children)
}

fn diagram_of(
    transition: &Transition,
    mut binding: usize,
    table: &Transitions,
    arrangements: Option<&[Vec<usize>]>,
    builder: &mut Builder<'_>,
) -> Result<u32> {
    // As in Golly, the first variable changes fastest.
    let mut chosen = Vec::new();
    for states in &transition.bound {
        chosen.push(states[binding % states.len()]);
        binding /= states.len();
    }
    let terms: Vec<&[u8]> = transition
        .terms
        .iter()
        .map(|term| match term {
            Term::State(state) => std::slice::from_ref(state),
            Term::OneOf(states) => states,
            Term::Bound(number) => &chosen[*number..=*number],
        })
        .collect();
    let neighbours = table.ring.len();

    let mut matcher = Matcher {
        arrangements,
        neighbours,
        accepting: vec![0; table.states.into()],
        next_state: terms[neighbours + 1][0],
        known: HashMap::default(),
    };
    for (input, states) in terms[1..=neighbours].iter().enumerate() {
        for &state in *states {
            matcher.accepting[usize::from(state)] |= 1 << input;
        }
    }
    let all_ways = (0..arrangements.map_or(1, <[_]>::len) as u8).collect();
    let ring = matcher.node(0, all_ways, builder)?;

    let mut children = vec![NO_ANSWER; table.states.into()];
    for &state in terms[0] {
        children[usize::from(state)] = ring;
    }
    builder.node(0, children)
}

impl Matcher<'_> {
    /// The node that looks at neighbour number `place`.
    fn node(&mut self, place: usize, ways: Ways, builder: &mut Builder<'_>) -> Result<u32> {
        if ways.is_empty() {
            return Ok(NO_ANSWER);
        }
        if place == self.neighbours {
            return Ok(self.next_state.into());
        }
        let key = (place, ways);
        if let Some(&node) = self.known.get(&key) {
            return Ok(node);
        }

        let mut children = Vec::with_capacity(self.accepting.len());
        for state in 0..self.accepting.len() {
            let inputs = self.accepting[state];
            if state > 0 && inputs == self.accepting[state - 1] {
                children.push(children[state - 1]);
                continue;
            }
            let ways = self.follow(&key.1, place, inputs);
            builder.spend(4 * (key.1.len() + ways.len()))?;
            children.push(self.node(place + 1, ways, builder)?);
        }
        let node = builder.node(place + 1, children)?;
        self.known.insert(key, node);
        if self.known.len().is_multiple_of(1 << 12) {
            builder.check(2 * self.known.len())?;
        }
        Ok(node)
    }

    /// The ways that are left after a neighbour that those `inputs` accept.
    fn follow(&self, ways: &[u8], place: usize, inputs: u8) -> Ways {
        if let Some(arrangements) = self.arrangements {
            let fits = |way: &u8| inputs >> arrangements[usize::from(*way)][place] & 1 == 1;
            return ways.iter().copied().filter(fits).collect();
        }
        let use_one_more =
            |&used: &u8| ones((inputs & !used).into()).map(move |input| used | 1 << input);
        let mut next: Ways = ways.iter().flat_map(use_one_more).collect();
        next.sort_unstable();
        next.dedup();
        next
    }
}
