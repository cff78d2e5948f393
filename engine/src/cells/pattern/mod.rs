//! A finite set of live cells on the infinite plane, held as a quadtree.

mod adder;
mod builder;
mod combine;
mod garbage;
mod measure;
mod reshape;
mod scan;
mod store;
mod table;
pub(crate) mod tree;

use std::fmt;

pub(crate) use adder::Adder;
pub(crate) use builder::PatternBuilder;
pub(crate) use garbage::Keep;
pub(crate) use measure::Occupancy;
use tree::{Id, LEAF_LEVEL, MAX_LEVEL, Quad, Tree};

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;

/// The farthest from the origin that a pattern's cells may be put.
const MAX_COORDINATE: u64 = 1 << 58;
pub(crate) const MIN_LEVEL: u32 = LEAF_LEVEL + 1;

/// Live cells on the infinite plane. Repeated squares are stored once, so a regular pattern may be
/// astronomically large. Cells can be put up to 2^58 from the origin.
#[derive(Clone)]
pub struct Pattern {
    pub(crate) tree: Tree,
    pub(crate) root: Id,
    pub(crate) level: u32,
    /// The top-left cell of the root's south-east quadrant. Moving the pattern changes only this.
    pub(crate) centre: (i64, i64),
}

impl Default for Pattern {
    fn default() -> Self {
        Self {
            tree: Tree::default(),
            root: Id::EMPTY,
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
        let cell = Rect::new(x, y, 1, 1);
        let (mut id, mut square) = (self.root, self.square());
        for _ in LEAF_LEVEL..self.level {
            let parts = quadrants(self.tree.children(id), square);
            let Some(part) = parts.into_iter().find(|(_, square)| square.contains(cell)) else {
                return false;
            };
            (id, square) = part;
        }
        self.tree.row(id, (y - square.y) as usize) >> (x - square.x) & 1 == 1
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
        let children = self.tree.children(self.root);
        let padded = std::array::from_fn(|corner| {
            let mut quad = [Id::EMPTY; 4];
            quad[3 - corner] = children[corner];
            self.tree.node(quad)
        });
        self.root = self.tree.node(padded);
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
