//! Which tiles exist, where they lie, and who their neighbours are.

use foldhash::HashMap;

use crate::runtime::push_tightly;

/// A column and a row among tiles.
pub(super) type Position = (i64, i64);
/// The 3×3 tiles around one, itself in the middle, row by row. An index into this is a *direction*.
pub(super) type Around = [u32; 9];
pub(super) const NORTH: usize = 1;
pub(super) const HERE: usize = 4;
pub(super) const SOUTH: usize = 7;

/// The tile that stands for all those that do not exist. It stays empty.
pub(super) const VOID: usize = 0;

#[derive(Clone)]
pub(super) struct Atlas {
    pub(super) positions: Vec<Position>,
    pub(super) around: Vec<Around>,
    index: HashMap<Position, usize>,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            positions: vec![(0, 0)],
            around: vec![[VOID as u32; 9]],
            index: HashMap::default(),
        }
    }
}

impl Atlas {
    pub(super) fn find(&self, position: Position) -> Option<usize> {
        self.index.get(&position).copied()
    }

    /// Adds a tile where there is none.
    pub(super) fn add(&mut self, position: Position) -> usize {
        let new = self.positions.len();
        push_tightly(&mut self.positions, position);
        push_tightly(&mut self.around, [VOID as u32; 9]);
        self.index.insert(position, new);
        for direction in 0..9 {
            if let Some(neighbour) = self.find(self.beside(new, direction)) {
                self.around[new][direction] = neighbour as u32;
                self.around[neighbour][8 - direction] = new as u32;
            }
        }
        new
    }

    /// Keeps the tiles `kept`, in rising order from [`VOID`], and numbers them anew.
    pub(super) fn keep(&mut self, kept: &[usize]) {
        let mut numbers = vec![VOID; self.positions.len()];
        kept.iter()
            .enumerate()
            .for_each(|(new, &old)| numbers[old] = new);
        close_gaps(&mut self.positions, kept);
        close_gaps(&mut self.around, kept);
        self.around
            .as_flattened_mut()
            .iter_mut()
            .for_each(|tile| *tile = numbers[*tile as usize] as u32);
        self.index.retain(|_, tile| {
            *tile = numbers[*tile];
            *tile != VOID
        });
    }

    pub(super) fn beside(&self, tile: usize, direction: usize) -> Position {
        let (x, y) = self.positions[tile];
        (x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1)
    }
}

/// Keeps the `items` at the indices `kept`, which are in rising order.
pub(super) fn close_gaps<T: Copy>(items: &mut Vec<T>, kept: &[usize]) {
    kept.iter()
        .enumerate()
        .for_each(|(new, &old)| items[new] = items[old]);
    items.truncate(kept.len());
    items.shrink_to(kept.len() + kept.len() / 8);
}
