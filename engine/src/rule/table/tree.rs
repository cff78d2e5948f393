//! Reading `@TREE`, which is a diagram already: three settings, and then a node a line.

use super::sections::Sections;
use crate::error::{Result, quote};
use crate::rule::diagram::{Builder, Diagram, Offset};
use crate::runtime::Budget;

/// What the levels look at. A tree with four neighbours starts after the corners.
const CELLS: [Offset; 9] = [
    (-1, -1),
    (1, -1),
    (-1, 1),
    (1, 1),
    (0, -1),
    (-1, 0),
    (1, 0),
    (0, 1),
    (0, 0),
];

/// A node of the file. Those of depth 1 have states for children.
#[derive(Clone, Copy)]
struct Node {
    depth: usize,
    /// In the builder.
    number: u32,
}

pub(super) fn read(sections: &Sections<'_>, budget: &dyn Budget) -> Result<Diagram> {
    let states = sections.states()?;
    let cells = match sections.setting("num_neighbors=")? {
        (_, "4") => &CELLS[4..],
        (_, "8") => &CELLS[..],
        (line, _) => return Err(line.error("num_neighbors is 4 or 8")),
    };
    let lines = sections.body();
    let (line, value) = sections.setting("num_nodes=")?;
    if value.parse() != Ok(lines.len()) {
        return Err(line.error(format!(
            "{} nodes follow, and not {}; is the file cut off?",
            lines.len(),
            quote(value)
        )));
    }

    let mut builder = Builder::new(states, cells, budget);
    let mut nodes = Vec::new();
    for line in lines {
        let (depth, children) =
            read_node(line.text, states, cells.len(), &nodes).map_err(|cause| line.error(cause))?;
        nodes.push(Node {
            depth,
            number: builder.node(cells.len() - depth, children)?,
        });
    }
    match nodes.last() {
        Some(root) if root.depth == cells.len() => builder.finish(root.number),
        _ => Err(lines.last().unwrap_or(&line).error(format!(
            "the last node must be the root, of depth {}",
            cells.len()
        ))),
    }
}

/// Its depth, and its children as the builder numbers them. The error is the cause.
fn read_node(
    text: &str,
    states: u16,
    most_depth: usize,
    earlier: &[Node],
) -> Result<(usize, Vec<u32>), String> {
    let numbers: Option<Vec<usize>> = text
        .split_whitespace()
        .map(|word| word.parse().ok())
        .collect();
    let (depth, children) = match numbers.as_deref() {
        Some([depth, children @ ..])
            if (1..=most_depth).contains(depth) && children.len() == states.into() =>
        {
            (*depth, children)
        }
        _ => {
            return Err(format!(
                "a node is a depth from 1 to {most_depth}, and then {states} numbers"
            ));
        }
    };

    let number_of = |&child: &usize| match earlier.get(child) {
        _ if depth == 1 && child < states.into() => Ok(child as u32),
        _ if depth == 1 => Err(format!(
            "there is no state {child}, since num_states is {states}"
        )),
        Some(node) if node.depth == depth - 1 => Ok(node.number),
        _ => Err(format!(
            "node {child} is not an earlier one of depth {}",
            depth - 1
        )),
    };
    Ok((
        depth,
        children.iter().map(number_of).collect::<Result<_, _>>()?,
    ))
}
