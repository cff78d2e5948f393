//! When a finite world begins to repeat.

mod search;

pub(crate) use search::are_equal;
pub use search::{Cycle, CycleSearch};
