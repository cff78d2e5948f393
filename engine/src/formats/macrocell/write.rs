//! Writing macrocell files, node for node.

use std::io::Write;

use foldhash::HashMap;

use super::{CENTRE, SMALL_LEVEL};
use crate::cells::View;
use crate::cells::pattern::stack::{EMPTY_STACK, LeafStates, STACK_ENTRY_BYTES, Stack};
use crate::cells::pattern::tree::{Id, LEAF_LEVEL, Leaf, Tree};
use crate::error::Result;
use crate::formats::rule_line::{Declaration, declare};
use crate::runtime::{Budget, Pace};
use crate::world::{World, WorldRule};

/// A line's entries in the two hash maps, while they grow.
const LINE_BYTES: u64 = 96;

/// Writes the cells of `view` as a whole macrocell file that opens in Golly as `world`. Its size
/// follows the number of distinct squares, not of cells.
pub fn write_macrocell(
    world: &World<impl WorldRule>,
    view: View<'_>,
    mut out: impl Write,
    budget: &dyn Budget,
) -> Result<()> {
    let Declaration {
        rule,
        origin: (origin_x, origin_y),
    } = declare(world)?;
    let mut pattern = view.to_pattern(budget)?;
    let (centre_x, centre_y) = CENTRE;
    pattern.recentre(origin_x + centre_x, origin_y + centre_y, budget)?;
    writeln!(out, "[M2] (life-engine)\n#R {rule}")?;

    let mut writer = Writer {
        out,
        tree: &pattern.tree,
        lines: HashMap::default(),
        nodes: HashMap::default(),
        stacks: HashMap::default(),
        budget,
        pace: Pace::new(budget, 1 << 12),
    };
    match world.any_rule().two_state() {
        Some(_) => writer.node(pattern.root, pattern.level).map(drop),
        None => writer.stack(pattern.roots(), pattern.level).map(drop),
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Record {
    Leaf([u8; 8]),
    Node(u32, [u32; 4]),
}

struct Writer<'a, W> {
    out: W,
    tree: &'a Tree,
    /// The number of each line written.
    lines: HashMap<Record, u32>,
    /// The number of the line for each node visited.
    nodes: HashMap<Id, u32>,
    /// The same, where cells have states.
    stacks: HashMap<Stack, u32>,
    budget: &'a dyn Budget,
    pace: Pace<'a>,
}

impl<W: Write> Writer<'_, W> {
    fn node(&mut self, id: Id, level: u32) -> Result<u32> {
        if let Some(&number) = self.nodes.get(&id) {
            return Ok(number);
        }
        let number = match id {
            Id::EMPTY => 0,
            leaf if level == LEAF_LEVEL => self.part_of_leaf(&self.tree.rows(leaf), level, 0, 0)?,
            node => self.parent(level, |writer, corner| {
                writer.node(writer.tree.children(node)[corner], level - 1)
            })?,
        };
        self.nodes.insert(id, number);
        Ok(number)
    }

    fn part_of_leaf(&mut self, rows: &Leaf, level: u32, x: usize, y: usize) -> Result<u32> {
        if level == SMALL_LEVEL {
            return self.line(Record::Leaf(std::array::from_fn(|row| {
                (rows[y + row] >> x) as u8
            })));
        }
        let half = 1 << (level - 1);
        self.parent(level, |writer, corner| {
            writer.part_of_leaf(
                rows,
                level - 1,
                x + corner % 2 * half,
                y + corner / 2 * half,
            )
        })
    }

    fn stack(&mut self, stack: Stack, level: u32) -> Result<u32> {
        if let Some(&number) = self.stacks.get(&stack) {
            return Ok(number);
        }
        let number = match stack {
            EMPTY_STACK => 0,
            leaves if level == LEAF_LEVEL => {
                self.part_of_states(&self.tree.states_of_leaves(leaves), level, 0, 0)?
            }
            nodes => {
                let children = self.tree.children_of_stack(nodes);
                self.parent(level, |writer, corner| {
                    writer.stack(children[corner], level - 1)
                })?
            }
        };
        self.stacks.insert(stack, number);
        Ok(number)
    }

    fn part_of_states(
        &mut self,
        states: &LeafStates,
        level: u32,
        x: usize,
        y: usize,
    ) -> Result<u32> {
        if level == 0 {
            return Ok(states[y][x].into());
        }
        let half = 1 << (level - 1);
        self.parent(level, |writer, corner| {
            writer.part_of_states(
                states,
                level - 1,
                x + corner % 2 * half,
                y + corner / 2 * half,
            )
        })
    }

    fn parent(
        &mut self,
        level: u32,
        mut child: impl FnMut(&mut Self, usize) -> Result<u32>,
    ) -> Result<u32> {
        let children = [
            child(self, 0)?,
            child(self, 1)?,
            child(self, 2)?,
            child(self, 3)?,
        ];
        self.line(Record::Node(level, children))
    }

    /// The number of the line for `record`, which is written if it is new.
    fn line(&mut self, record: Record) -> Result<u32> {
        self.pace.spend(1)?;
        if let Some(&number) = self.lines.get(&record) {
            return Ok(number);
        }
        match record {
            Record::Leaf([0, 0, 0, 0, 0, 0, 0, 0]) | Record::Node(_, [0, 0, 0, 0]) => return Ok(0),
            Record::Node(level, [nw, ne, sw, se]) => {
                writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?
            }
            Record::Leaf(rows) => self.out.write_all(&leaf_line(rows))?,
        }
        let maps =
            self.lines.len() as u64 * LINE_BYTES + self.stacks.len() as u64 * STACK_ENTRY_BYTES;
        self.budget.reserve(self.tree.memory() + maps)?;
        let number = self.lines.len() as u32 + 1;
        self.lines.insert(record, number);
        Ok(number)
    }
}

/// Dead cells at the end of a row are left out, and so are empty rows at the end.
fn leaf_line(rows: [u8; 8]) -> Vec<u8> {
    let height = rows
        .iter()
        .rposition(|&row| row != 0)
        .map_or(0, |last| last + 1);
    let mut text = Vec::new();
    for &row in &rows[..height] {
        let width = u8::BITS - row.leading_zeros();
        text.extend((0..width).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }));
        text.push(b'$');
    }
    text.push(b'\n');
    text
}
