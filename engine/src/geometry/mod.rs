//! Places and shapes, with no cells in them. x grows to the right and y downward.

mod enclosure;
mod rect;
mod symmetry;
mod topology;
mod turn;

pub use enclosure::Enclosure;
pub use rect::Rect;
pub(crate) use symmetry::Symmetry;
pub use topology::{Edges, Seam, Topology};
pub use turn::Turn;
