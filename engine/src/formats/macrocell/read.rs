//! Reading macrocell files, node for node.

use super::{CENTRE, SMALL_LEVEL};
use crate::bits::ones;
use crate::cells::pattern::stack::{EMPTY_STACK, Stack};
use crate::cells::pattern::tree::{Id, LEAF_LEVEL, LEAF_SIDE, MAX_LEVEL, Tree};
use crate::cells::pattern::{Pattern, too_far};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::Content;
use crate::formats::context::Context;
use crate::formats::rule_line::Declared;
use crate::formats::text::{Line, Lines, number};
use crate::layers::layers_with;

/// A square smaller than one of the tree's leaves is held in the top-left corner of one.
#[derive(Clone, Copy)]
struct Square {
    stack: Stack,
    level: u32,
    line: usize,
    /// Whether a later square is made of it.
    used: bool,
}

pub(in crate::formats) fn read(
    mut lines: Lines<'_>,
    context: &mut Context<'_>,
) -> Result<Option<Content>> {
    let first = context.skip(&mut lines, |line| matches!(line.text, [b'#' | b'!', ..]))?;
    if !first.is_some_and(|first| first.starts_with("[M2]")) {
        return Ok(None);
    }
    let mut tree = Tree::default();
    let mut squares: Vec<Square> = Vec::new();
    while let Some(line) = context.next_filled(&mut lines)? {
        context
            .budget
            .reserve(tree.memory() + 2 * size_of_val(&squares[..]) as u64)?;
        let declared = &mut context.declared;
        let (stack, level) = match line.text {
            _ if squares.is_empty() && line.starts_with("[M2]") => continue,
            [b'#', b'R', rule @ ..] => {
                declared.read(rule, &line)?;
                continue;
            }
            [b'#', ..] if line.starts_with("#FRAME") => {
                return Err(
                    Error::unsupported("a Golly timeline is not read; save one frame")
                        .at_line(line.number),
                );
            }
            [b'#', ..] => continue,
            [b'0'..=b'9', ..] => node(&line, &mut squares, declared, &mut tree)?,
            _ => leaf(&line, &mut tree)?,
        };
        squares.push(Square {
            stack,
            level,
            line: line.number,
            used: false,
        });
    }

    // Every part of a whole file is under its root, so a loose one means that the true root is
    // missing.
    let root = squares.pop();
    if let Some(loose) = squares.iter().find(|square| !square.used) {
        let cause =
            "this node is not part of the last one, which is the root; is the file cut off?";
        return Err(Error::new(ErrorKind::InvalidPattern, cause).at_line(loose.line));
    }
    let pattern = root.map_or_else(Pattern::default, |root| pattern_of(root, tree));
    Ok(Some(Content::placed(pattern, &context.declared)))
}

fn pattern_of(Square { stack, level, .. }: Square, mut tree: Tree) -> Pattern {
    if level > LEAF_LEVEL {
        return Pattern::new(tree, stack, level, CENTRE);
    }
    // A root is never a leaf, so this one becomes the south-east quadrant of a root that is moved
    // to match.
    let roots = tree.stack_of_children([EMPTY_STACK, EMPTY_STACK, EMPTY_STACK, stack]);
    let (x, y) = CENTRE;
    let half = 1 << (level - 1);
    Pattern::new(tree, roots, LEAF_LEVEL + 1, (x - half, y - half))
}

fn leaf(line: &Line<'_>, tree: &mut Tree) -> Result<(Stack, u32)> {
    const SIDE: usize = 1 << SMALL_LEVEL;
    let mut rows = [0; LEAF_SIDE];
    let (mut x, mut y) = (0, 0);
    for (at, byte) in line.text.iter().enumerate() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x >= SIDE || y >= SIDE => {
                return Err(line.error("this leaf is larger than 8×8"));
            }
            b'.' | b'*' => {
                rows[y] |= u32::from(*byte == b'*') << x;
                x += 1;
            }
            _ => {
                return Err(
                    line.unexpected(&line.text[at..], "a macrocell leaf has only ., * and $")
                );
            }
        }
    }
    let mut stack = EMPTY_STACK;
    stack[0] = tree.leaf(&rows);
    Ok((stack, SMALL_LEVEL))
}

fn node(
    line: &Line<'_>,
    squares: &mut [Square],
    declared: &Declared<'_>,
    tree: &mut Tree,
) -> Result<(Stack, u32)> {
    let fields = line
        .text
        .split(u8::is_ascii_whitespace)
        .filter(|field| !field.is_empty());
    let numbers: Option<Vec<u32>> = fields.take(6).map(number).collect();
    let Some(&[level @ (1..), nw, ne, sw, se]) = numbers.as_deref() else {
        return Err(
            line.error("a macrocell node is five numbers: a level above 0 and four earlier nodes")
        );
    };
    if level > MAX_LEVEL {
        return Err(too_far().at_line(line.number));
    }

    let mut children = [EMPTY_STACK; 4];
    for (child, number) in children
        .iter_mut()
        .zip([nw, ne, sw, se])
        .filter(|(_, number)| *number != 0)
    {
        // Files of rules with more than two states go down to single cells.
        if level == 1 {
            for layer in ones(layers_with(declared.state_of(number, line)?)) {
                child[layer] = tree.leaf(&std::array::from_fn(|y| u32::from(y == 0)));
            }
            continue;
        }
        *child = match squares.get(number as usize - 1) {
            Some(square) if square.level == level - 1 => square.stack,
            Some(square) => {
                return Err(line.error(format!(
                    "node {number} has level {}, not {}",
                    square.level,
                    level - 1
                )));
            }
            None => return Err(line.error(format!("node {number} has not been defined yet"))),
        };
        squares[number as usize - 1].used = true;
    }
    let stack = if level > LEAF_LEVEL {
        tree.stack_of_children(children)
    } else {
        std::array::from_fn(|layer| {
            join_within_leaf(children.map(|child| child[layer]), level, tree)
        })
    };
    Ok((stack, level))
}

/// The square of `level`, which is no larger than a leaf, that four smaller ones make.
fn join_within_leaf(children: [Id; 4], level: u32, tree: &mut Tree) -> Id {
    if children == [Id::EMPTY; 4] {
        return Id::EMPTY;
    }
    let half = 1 << (level - 1);
    let mut rows = [0; LEAF_SIDE];
    for (corner, child) in children.into_iter().enumerate() {
        for (row, part) in rows[corner / 2 * half..]
            .iter_mut()
            .zip(&tree.rows(child)[..half])
        {
            *row |= part << (corner % 2 * half);
        }
    }
    tree.leaf(&rows)
}
