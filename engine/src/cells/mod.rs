//! Cells at rest. A [`Grid`] holds a rectangle of them as bits, a [`Pattern`] holds any part of the
//! plane as a quadtree, and a [`View`] reads either. Each keeps states above 1 in further [layers](crate::layers).

mod grid;

pub(crate) mod pattern;
mod reduce;
mod states;
mod turn;
mod view;

pub use grid::{Grid, GridBuilder};
pub use pattern::Pattern;
pub use view::View;
