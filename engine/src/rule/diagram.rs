//! A rule as a decision diagram. Each level looks at one cell of the neighbourhood, and goes by its
//! state to a node of the next level. The last level gives the cell's next state. Equal nodes are
//! one, which keeps a diagram small.

use std::rc::Rc;

use foldhash::HashMap;

use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{Budget, Pace, count_steps};

/// Where a neighbour is, as (dx, dy).
pub(crate) type Offset = (isize, isize);

/// Clockwise from the north.
pub(super) const MOORE_RING: [Offset; 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];

/// While a diagram is being built, this child says that it has no answer.
pub(super) const NO_ANSWER: u32 = u32::MAX;

// A stored table must always compile again, so these two limits may rise but never fall.
const MOST_BYTES: u64 = 64 << 20;
const MOST_WORK: u64 = 1 << 28;

/// What a node takes beside its children, with its share of a hash map that is growing.
const NODE_BYTES: u64 = 96;
/// Making or finding a node, beside a unit of work for each child.
const NODE_WORK: usize = 16;

/// Two that look at their cells in the same order are equal if their rules are.
#[derive(PartialEq)]
pub(crate) struct Diagram {
    pub(crate) levels: Vec<Level>,
}

#[derive(PartialEq)]
pub(crate) struct Level {
    pub(crate) cell: Offset,
    /// The nodes end to end, each with an entry for each state. An entry is where a node of the
    /// next level starts, or in the last level a state. The root is the first level's only node.
    pub(crate) entries: Vec<u32>,
}

impl Diagram {
    /// Whether a cell among empty ones becomes something else.
    pub(super) fn fills_void(&self) -> bool {
        self.levels
            .iter()
            .fold(0, |node, level| level.entries[node as usize])
            != 0
    }

    pub(super) fn memory(&self) -> u64 {
        self.levels
            .iter()
            .map(|level| size_of_val(&level.entries[..]) as u64)
            .sum()
    }
}

/// The distinct nodes of one level, by their numbers.
#[derive(Default)]
struct Nodes {
    children: Vec<Rc<[u32]>>,
    numbers: HashMap<Rc<[u32]>, u32>,
}

impl Nodes {
    fn number_of(&mut self, children: Rc<[u32]>) -> u32 {
        *self.numbers.entry(children).or_insert_with_key(|children| {
            self.children.push(children.clone());
            self.children.len() as u32 - 1
        })
    }
}

/// Makes a diagram from the bottom up, within the limits of its size and of the work.
pub(super) struct Builder<'a> {
    states: u16,
    cells: Vec<Offset>,
    levels: Vec<Nodes>,
    /// What was left by the last collection of garbage.
    kept_bytes: u64,
    work: u64,
    budget: &'a dyn Budget,
    pace: Pace<'a>,
}

/// What two nodes of a level have been found to make.
type Overlays = HashMap<(usize, u32, u32), u32>;

impl<'a> Builder<'a> {
    /// `cells` has the one that each level looks at.
    pub(super) fn new(states: u16, cells: &[Offset], budget: &'a dyn Budget) -> Self {
        Self {
            states,
            cells: cells.into(),
            levels: cells.iter().map(|_| Nodes::default()).collect(),
            kept_bytes: 0,
            work: 0,
            budget,
            pace: Pace::new(budget, 1 << 16),
        }
    }

    /// The number of the node with a child for each state.
    pub(super) fn node(&mut self, level: usize, children: Vec<u32>) -> Result<u32> {
        self.spend(children.len() + NODE_WORK)?;
        if children.iter().all(|&child| child == NO_ANSWER) {
            return Ok(NO_ANSWER);
        }
        Ok(self.levels[level].number_of(children.into()))
    }

    pub(super) fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work as u64;
        count_steps(work / 4);
        if self.pace.ends_slice(work) {
            self.check(0)?;
        }
        Ok(())
    }

    /// The caller holds so many `entries` of its own.
    pub(super) fn check(&self, entries: usize) -> Result<()> {
        let bytes = self.bytes() + entries as u64 * NODE_BYTES;
        if bytes > MOST_BYTES {
            let message = format!("it compiles to more than {} MiB", MOST_BYTES >> 20);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        if self.work > MOST_WORK {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "it takes too long to compile",
            ));
        }
        self.budget.check()?;
        // Collecting garbage makes a copy.
        self.budget.reserve(2 * bytes)
    }

    fn bytes(&self) -> u64 {
        let nodes: usize = self.levels.iter().map(|nodes| nodes.children.len()).sum();
        nodes as u64 * (NODE_BYTES + 4 * u64::from(self.states))
    }

    /// The root that answers as `top` does, and as `bottom` where that has no answer. No other
    /// number of a node stays valid.
    pub(super) fn overlay(&mut self, top: u32, bottom: u32) -> Result<u32> {
        let root = self.overlay_at(0, top, bottom, &mut Overlays::default())?;
        let room =
            (MOST_BYTES.saturating_sub(self.kept_bytes) / 2).min(self.kept_bytes + (1 << 20));
        if self.bytes() > self.kept_bytes + room {
            return self.collect_garbage(root);
        }
        Ok(root)
    }

    fn overlay_at(
        &mut self,
        level: usize,
        top: u32,
        bottom: u32,
        known: &mut Overlays,
    ) -> Result<u32> {
        if top == NO_ANSWER {
            return Ok(bottom);
        }
        let Some(nodes) = self.levels.get(level) else {
            return Ok(top);
        };
        if let Some(&made) = known.get(&(level, top, bottom)) {
            return Ok(made);
        }

        let [tops, bottoms] = [top, bottom].map(|node| nodes.children[node as usize].clone());
        let children = std::iter::zip(&*tops, &*bottoms)
            .map(|(&top, &bottom)| self.overlay_at(level + 1, top, bottom, known))
            .collect::<Result<_>>()?;
        let made = self.node(level, children)?;
        known.insert((level, top, bottom), made);
        if known.len().is_multiple_of(1 << 12) {
            self.check(known.len())?;
        }
        Ok(made)
    }

    /// Keeps only what `root` leads to, and gives the root's new number.
    fn collect_garbage(&mut self, root: u32) -> Result<u32> {
        let mut wanted = vec![root];
        for level in 0..self.levels.len() {
            let old = std::mem::take(&mut self.levels[level]).children;
            let is_last = level + 1 == self.levels.len();

            // Nodes are numbered in the order in which they are first wanted.
            let mut new_numbers = HashMap::default();
            for node in std::mem::take(&mut wanted) {
                let mut renumber = |child: u32| {
                    *new_numbers.entry(child).or_insert_with(|| {
                        wanted.push(child);
                        wanted.len() as u32 - 1
                    })
                };
                let children = old[node as usize].iter();
                self.node(
                    level,
                    children
                        .map(|&child| if is_last { child } else { renumber(child) })
                        .collect(),
                )?;
            }
        }
        self.kept_bytes = self.bytes();
        Ok(0)
    }

    /// `root` must have an answer for everything.
    pub(super) fn finish(mut self, root: u32) -> Result<Diagram> {
        self.collect_garbage(root)?;
        let last = self.levels.len() - 1;
        let flatten = |(level, nodes): (usize, &Nodes)| {
            let scale = if level == last { 1 } else { self.states.into() };
            let children = nodes.children.iter().flat_map(|node| node.iter());
            Level {
                cell: self.cells[level],
                entries: children.map(|child| child * scale).collect(),
            }
        };
        Ok(Diagram {
            levels: self.levels.iter().enumerate().map(flatten).collect(),
        })
    }
}
