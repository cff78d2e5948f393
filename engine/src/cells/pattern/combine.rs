//! Adding, removing and comparing whole patterns. The other is first copied into this one's tree,
//! where equal squares have equal ids.

use super::Pattern;
use super::reshape::Rebuilder;
use super::stack::{Stack, map_layers};
use super::tree::{Id, LEAF_LEVEL};
use crate::error::Result;
use crate::runtime::{Budget, SubBudget};

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Remove,
}

impl Rebuilder<'_, (Id, Id)> {
    fn combine(&mut self, own: Id, other: Id, level: u32, operation: Operation) -> Result<Id> {
        match (own, other, operation) {
            (_, Id::EMPTY, _) | (Id::EMPTY, _, Operation::Remove) => return Ok(own),
            (Id::EMPTY, _, Operation::Add) => return Ok(other),
            _ => {}
        }
        self.memoised((own, other), |this| {
            if level == LEAF_LEVEL {
                let (own, other) = (this.tree.rows(own), this.tree.rows(other));
                return Ok(this.tree.leaf(&std::array::from_fn(|y| match operation {
                    Operation::Add => own[y] | other[y],
                    Operation::Remove => own[y] & !other[y],
                })));
            }
            let (own, other) = (this.tree.children(own), this.tree.children(other));
            this.node(|this, corner| this.combine(own[corner], other[corner], level - 1, operation))
        })
    }
}

impl Pattern {
    /// Brings to life the live cells of `other`, in the states that they have there.
    pub fn add(&mut self, other: &Self, budget: &dyn Budget) -> Result<()> {
        self.combine(other, Operation::Add, budget)
    }

    /// Kills the live cells of `other`.
    pub fn remove(&mut self, other: &Self, budget: &dyn Budget) -> Result<()> {
        self.combine(other, Operation::Remove, budget)
    }

    fn combine(&mut self, other: &Self, operation: Operation, budget: &dyn Budget) -> Result<()> {
        let other = self.adopt(other, budget)?;
        let mut roots = self.roots();
        let mut apply = |own, other, operation| {
            Rebuilder::new(&mut self.tree, budget).combine(own, other, self.level, operation)
        };

        roots[0] = apply(roots[0], other[0], operation)?;
        // Each of the other's cells loses the state that it had here.
        for (root, &added) in roots.iter_mut().zip(&other).skip(1) {
            *root = apply(*root, other[0], Operation::Remove)?;
            *root = apply(*root, added, operation)?;
        }
        self.set_roots(roots);
        Ok(())
    }

    pub(crate) fn has_cells_of(&self, other: &Self, budget: &dyn Budget) -> Result<bool> {
        if self.bounds() != other.bounds() {
            return Ok(false);
        }
        let mut own = self.compacted(budget)?;
        Ok(own.adopt(other, budget)? == own.roots())
    }

    /// The cells of `other`, as nodes of this tree that cover the same square as the root. The root
    /// grows if it must.
    fn adopt(&mut self, other: &Self, budget: &dyn Budget) -> Result<Stack> {
        let beside_own = SubBudget::new(budget, self.tree.memory());
        let mut other = other.compacted(&beside_own)?;
        other.recentre(self.centre.0, self.centre.1, &beside_own)?;
        while other.level < self.level {
            other.expand()?;
        }
        while self.level < other.level {
            self.expand()?;
        }

        let beside_other = SubBudget::new(budget, other.tree.memory());
        let square = other.square();
        let mut rebuilder = Rebuilder::new(&mut self.tree, &beside_other);
        map_layers(other.roots(), |root| {
            rebuilder.clip(&other.tree, root, square, square)
        })
    }
}
