//! HashLife for more than two states, on the same tree and the same recursion.
//!
//! Each cell is enlarged to a square of 8×8 bits, whose first eight are its state, and a generation
//! to eight. Only the kernel at the bottom knows that. It is given 8×8 cells, and steps them once or
//! twice.

use std::array::from_fn;
use std::sync::Arc;

use foldhash::HashMap;

use crate::cells::Pattern;
use crate::cells::pattern::stack::{EMPTY_STACK, LeafStates, STACK_ENTRY_BYTES, Stack};
use crate::cells::pattern::tree::{Id, LEAF_LEVEL, Leaf, MAX_LEVEL, Tree};
use crate::cells::pattern::{MIN_LEVEL, too_far};
use crate::error::Result;
use crate::plane::hashlife::SquareKernel;
use crate::rule::diagram::Diagram;
use crate::runtime::{Budget, Pace, count_steps};
use crate::vector::Backend;
use crate::vector::diagram::{DiagramKernel, RUN};

/// A cell is a square of this level.
pub(super) const CELL_LEVEL: u32 = 3;
const CELL_SIDE: usize = 1 << CELL_LEVEL;

/// The cells along a side of an enlarged leaf, and of the kernel's square.
const LEAF_CELLS: usize = 4;
const SQUARE_CELLS: usize = 8;

pub(super) fn kernel(diagram: Arc<Diagram>, backend: Backend) -> SquareKernel {
    let kernel = DiagramKernel::new(backend, &diagram);
    SquareKernel::from_fn(move |rows, steps| {
        // The kernel reads two rows past a run.
        let mut cells = [0; RUN + 3 * SQUARE_CELLS];
        for (y, row) in cells
            .as_chunks_mut()
            .0
            .iter_mut()
            .take(SQUARE_CELLS)
            .enumerate()
        {
            *row = rows[y * CELL_SIDE].to_le_bytes();
        }
        // Each generation leaves out one more ring, and moves the rest up and to the left by it.
        let generations = steps / CELL_SIDE;
        for ring in 1..=generations {
            let mut next = [0; RUN];
            let side = SQUARE_CELLS - 2 * ring;
            kernel.step(
                &diagram,
                &cells,
                SQUARE_CELLS,
                (side - 1) * SQUARE_CELLS + side,
                &mut next,
            );
            cells[..RUN].copy_from_slice(&next);
        }
        for (y, row) in (generations..SQUARE_CELLS).zip(cells.as_chunks().0) {
            rows[y * CELL_SIDE] = u64::from_le_bytes(*row) << (CELL_SIDE * generations);
        }
    })
}

/// The enlarged pattern, whose centre is the origin.
pub(super) fn enlarge(pattern: &Pattern, budget: &dyn Budget) -> Result<Pattern> {
    if pattern.level + CELL_LEVEL > MAX_LEVEL {
        return Err(too_far());
    }
    let mut copier = Copier::new(&pattern.tree, budget);
    let mut roots = EMPTY_STACK;
    roots[0] = copier.enlarge(pattern.roots(), pattern.level)?;
    Ok(Pattern::new(
        copier.to,
        roots,
        pattern.level + CELL_LEVEL,
        (0, 0),
    ))
}

/// The pattern that `enlarged` stands for, round that `centre`.
pub(super) fn restore(
    enlarged: &mut Pattern,
    centre: (i64, i64),
    budget: &dyn Budget,
) -> Result<Pattern> {
    enlarged.shrink();
    while enlarged.level < MIN_LEVEL + CELL_LEVEL {
        enlarged.expand()?;
    }
    let level = enlarged.level - CELL_LEVEL;
    let mut copier = Copier::new(&enlarged.tree, budget);
    let roots = copier.restore(enlarged.root, level)?;
    Ok(Pattern::new(copier.to, roots, level, centre))
}

/// Copies squares from one form to the other. Levels are those of the cells.
struct Copier<'a, From, To> {
    from: &'a Tree,
    to: Tree,
    known: HashMap<From, To>,
    budget: &'a dyn Budget,
    pace: Pace<'a>,
}

impl<'a, From: std::hash::Hash + Eq, To: Copy> Copier<'a, From, To> {
    fn new(from: &'a Tree, budget: &'a dyn Budget) -> Self {
        Self {
            from,
            to: Tree::default(),
            known: HashMap::default(),
            budget,
            pace: Pace::new(budget, 1 << 8),
        }
    }

    fn memoised(&mut self, square: From, copy: impl FnOnce(&mut Self) -> Result<To>) -> Result<To> {
        if let Some(&known) = self.known.get(&square) {
            return Ok(known);
        }
        self.pace.spend(1)?;
        count_steps(1);
        self.budget
            .reserve(self.to.memory_with_room() + self.known.len() as u64 * STACK_ENTRY_BYTES)?;
        let copied = copy(self)?;
        self.known.insert(square, copied);
        Ok(copied)
    }
}

impl Copier<'_, Stack, Id> {
    fn enlarge(&mut self, stack: Stack, level: u32) -> Result<Id> {
        if stack == EMPTY_STACK {
            return Ok(Id::EMPTY);
        }
        self.memoised(stack, |this| {
            if level == LEAF_LEVEL {
                let states = this.from.states_of_leaves(stack);
                return Ok(this.enlarge_part(&states, 0, 0, states.len()));
            }
            let mut children = [Id::EMPTY; 4];
            for (child, stack) in children.iter_mut().zip(this.from.children_of_stack(stack)) {
                *child = this.enlarge(stack, level - 1)?;
            }
            Ok(this.to.node(children))
        })
    }

    fn enlarge_part(&mut self, states: &LeafStates, x: usize, y: usize, side: usize) -> Id {
        if side == LEAF_CELLS {
            let mut leaf = Leaf::default();
            for row in 0..LEAF_CELLS {
                leaf[row * CELL_SIDE] =
                    u32::from_le_bytes(from_fn(|column| states[y + row][x + column]));
            }
            return self.to.leaf(&leaf);
        }
        let half = side / 2;
        let children = from_fn(|corner| {
            self.enlarge_part(states, x + corner % 2 * half, y + corner / 2 * half, half)
        });
        self.to.node(children)
    }
}

impl Copier<'_, Id, Stack> {
    fn restore(&mut self, id: Id, level: u32) -> Result<Stack> {
        if id == Id::EMPTY {
            return Ok(EMPTY_STACK);
        }
        self.memoised(id, |this| {
            if level == LEAF_LEVEL {
                let mut states = LeafStates::default();
                let side = states.len();
                this.restore_part(id, 0, 0, side, &mut states);
                return Ok(this.to.leaves_of_states(&states));
            }
            let mut children = [EMPTY_STACK; 4];
            for (stack, child) in children.iter_mut().zip(this.from.children(id)) {
                *stack = this.restore(child, level - 1)?;
            }
            Ok(this.to.stack_of_children(children))
        })
    }

    fn restore_part(&self, id: Id, x: usize, y: usize, side: usize, states: &mut LeafStates) {
        if id == Id::EMPTY {
            return;
        }
        if side == LEAF_CELLS {
            for row in 0..LEAF_CELLS {
                let cells = self.from.row(id, row * CELL_SIDE).to_le_bytes();
                states[y + row][x..x + LEAF_CELLS].copy_from_slice(&cells);
            }
            return;
        }
        let half = side / 2;
        for (corner, child) in self.from.children(id).into_iter().enumerate() {
            self.restore_part(
                child,
                x + corner % 2 * half,
                y + corner / 2 * half,
                half,
                states,
            );
        }
    }
}
