//! Disjoint sets of the numbers from 0, as a union-find forest.

use super::cells::Cells;
use super::point::Point;

/// Each member's parent. The least member of a set is its own.
#[derive(Clone)]
pub(super) struct Sets(Vec<u32>);

impl Sets {
    pub(super) fn new(members: usize) -> Self {
        Self((0..members as u32).collect())
    }

    #[inline]
    pub(super) fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    #[inline]
    pub(super) fn join(&mut self, a: u32, b: u32) -> u32 {
        let a = self.find(a);
        let b = self.find(b);
        self.0[a.max(b) as usize] = a.min(b);
        a.min(b)
    }

    /// The cells of each set, from those of its members.
    pub(super) fn gather<'a>(
        &mut self,
        members: impl Iterator<Item = (u32, &'a [Point])>,
    ) -> Vec<Cells> {
        // Room for the ash of a usual soup, and for its usual objects.
        let mut parts = Vec::with_capacity(32);
        let mut part_of_set = vec![None; self.0.len()];
        for (member, cells) in members {
            let set = self.find(member) as usize;
            let part = *part_of_set[set].get_or_insert_with(|| {
                parts.push(Cells::with_capacity(8));
                parts.len() as u32 - 1
            });
            parts[part as usize].extend_from_slice(cells);
        }
        parts
    }
}
