//! A finite set of live cells on the infinite plane, held as a quadtree.

mod adder;
mod builder;
mod combine;
mod garbage;
mod measure;
mod reshape;
mod scan;
pub(crate) mod stack;
mod states;
mod store;
mod table;
pub(crate) mod tree;

use std::fmt;

pub(crate) use adder::Adder;
pub(crate) use builder::PatternBuilder;
pub(crate) use garbage::Keep;
pub(crate) use measure::Occupancy;
use stack::map_layers;
use tree::{Id, LEAF_LEVEL, LEAF_SIDE, MAX_LEVEL, Quad, Tree};

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;
use crate::layers::MOST_LAYERS;

/// The farthest from the origin that a pattern's cells may be put.
const MAX_COORDINATE: u64 = 1 << 58;
pub(crate) const MIN_LEVEL: u32 = LEAF_LEVEL + 1;

/// Live cells on the infinite plane. Repeated squares are stored once, so a regular pattern may be
/// astronomically large. Cells can be put up to 2^58 from the origin.
///
/// Cells may also have [states](Self::from_states). A cell is then alive if its state is not 0.
#[derive(Clone)]
pub struct Pattern {
    pub(crate) tree: Tree,
    pub(crate) root: Id,
    /// The roots of the higher [layers](crate::layers).
    pub(crate) higher: [Id; MOST_LAYERS - 1],
    pub(crate) level: u32,
    /// The top-left cell of the root's south-east quadrant. Moving the pattern changes only this.
    pub(crate) centre: (i64, i64),
}

impl Default for Pattern {
    fn default() -> Self {
        Self {
            tree: Tree::default(),
            root: Id::EMPTY,
            higher: [Id::EMPTY; MOST_LAYERS - 1],
            level: MIN_LEVEL,
            centre: (0, 0),
        }
    }
}

impl Pattern {
    /// Moves every cell by (`dx`, `dy`), in constant time.
    pub fn translate(&mut self, dx: i64, dy: i64) -> Result<()> {
        let x = self.centre.0.saturating_add(dx);
        let y = self.centre.1.saturating_add(dy);
        check_coordinates(x, y)?;
        self.centre = (x, y);
        Ok(())
    }

    pub(crate) fn get(&self, x: i64, y: i64) -> bool {
        self.word_at(self.root, x, y) & 1 == 1
    }

    /// The cells under `root` from (x, y) to the right edge of its leaf.
    fn word_at(&self, root: Id, x: i64, y: i64) -> u64 {
        if root == Id::EMPTY || !self.square().contains(Rect::new(x, y, 1, 1)) {
            return 0;
        }
        let (x, y) = (x.abs_diff(self.square().x), y.abs_diff(self.square().y));
        let descend = |id, level: u32| {
            let corner = 2 * (y >> level & 1) + (x >> level & 1);
            self.tree.children(id)[corner as usize]
        };
        let leaf = (LEAF_LEVEL..self.level).rev().fold(root, descend);
        u64::from(self.tree.row(leaf, y as usize % LEAF_SIDE) >> (x as usize % LEAF_SIDE))
    }

    /// The square that the root covers.
    pub(crate) fn square(&self) -> Rect {
        let half = 1 << (self.level - 1);
        Rect::new(
            self.centre.0 - half,
            self.centre.1 - half,
            1 << self.level,
            1 << self.level,
        )
    }

    /// Doubles the root's side, with empty space all round.
    pub(crate) fn expand(&mut self) -> Result<()> {
        if self.level == MAX_LEVEL {
            return Err(too_far());
        }
        let roots = map_layers(self.roots(), |root| Ok(self.tree.padded(root)))?;
        self.set_roots(roots);
        self.level += 1;
        Ok(())
    }

    /// Halves the root's side for as long as that loses no cell.
    pub(crate) fn shrink(&mut self) {
        while self.level > MIN_LEVEL {
            let sixteenths = self.tree.grandchildren(self.tree.children(self.root));
            let inner = tree::block(&sixteenths, 1, 1);
            let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != Id::EMPTY).count();
            if occupied(sixteenths.as_flattened()) > occupied(&inner) {
                return;
            }
            self.root = self.tree.node(inner);
            for root in self.higher.iter_mut().filter(|root| **root != Id::EMPTY) {
                let sixteenths = self.tree.grandchildren(self.tree.children(*root));
                *root = self.tree.node(tree::block(&sixteenths, 1, 1));
            }
            self.level -= 1;
        }
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish()
    }
}

/// The children of a node, each with the square that it covers.
fn quadrants(children: Quad, square: Rect) -> [(Id, Rect); 4] {
    let half = square.width / 2;
    std::array::from_fn(|corner| {
        let (dx, dy) = (corner as u64 % 2 * half, corner as u64 / 2 * half);
        (
            children[corner],
            Rect::new(square.x + dx as i64, square.y + dy as i64, half, half),
        )
    })
}

pub(crate) fn check_coordinates(x: i64, y: i64) -> Result<()> {
    if x.unsigned_abs().max(y.unsigned_abs()) > MAX_COORDINATE {
        Err(too_far())
    } else {
        Ok(())
    }
}

pub(crate) fn too_far() -> Error {
    Error::new(
        ErrorKind::TooLarge,
        "the pattern reaches more than 2^58 cells from the origin",
    )
}
