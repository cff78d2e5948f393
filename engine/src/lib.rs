//! Conway's Game of Life and its relatives, fast.
//!
//! ```
//! use life_engine::{Grid, Rule, World};
//!
//! let mut grid = Grid::new(8, 6);
//! for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
//!     grid.set(x, y, true);
//! }
//! let mut world = World::torus(grid.clone(), Rule::LIFE);
//!
//! // The glider comes round every 96 generations. The world notices, and skips the laps.
//! world.advance(96 * 10u64.pow(15))?;
//! assert_eq!(world.grid(), Some(&grid));
//! assert_eq!(world.period().map(u64::from), Some(96));
//! # Ok::<(), life_engine::Error>(())
//! ```
//!
//! Start at [`World`], at [`Batch`] for many small boards, or at [`analysis`] for how a board ends.
//! An [`AnyWorld`] runs an [`AnyRule`], which may have more states or a wider range.
//! The crate has no clock and does no I/O: a [`Budget`] lets the caller stop long work and cap its
//! memory.

mod algorithm;
pub mod analysis;
mod batch;
mod bits;
pub mod catalog;
mod cells;
mod error;
mod finite;
pub mod formats;
mod geometry;
mod layers;
mod period;
mod plane;
mod rule;
mod runtime;
#[cfg(test)]
mod tests;
mod vector;
mod world;

pub use algorithm::Algorithm;
pub use batch::Batch;
pub use cells::{Grid, GridBuilder, Pattern, View};
pub use error::{Error, ErrorKind, Result};
pub use finite::Cost;
pub use geometry::{Edges, Enclosure, Rect, Seam, Topology, Turn};
pub use period::{Cycle, Known, PeriodSearch, Progress};
pub use rule::{AnyRule, Rule, Tables};
#[doc(hidden)]
pub use runtime::pages;
pub use runtime::{Budget, MemoryLimit, Unlimited};
pub use vector::Backend;
pub use world::{AnyWorld, CycleSearch, World};
