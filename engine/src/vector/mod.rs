//! The narrow vector interface that the kernels are written against, and the run-time choice of
//! back end.
//!
//! A kernel is generic over [`Vector`] and `#[inline(always)]` throughout, so that
//! [`Vector::enter`] can compile the whole of it with the back end's instructions. That is how one
//! ordinary build is fast on every CPU.

mod backend;
pub(crate) mod circuit;
mod count;
pub(crate) mod diagram;
mod lanes;
mod lines;
mod portable;
mod table;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use backend::Backend;
pub(crate) use count::BitCounter;
pub(crate) use lanes::{MOST_LANES, Vector, VectorTask, count_ones, transpose, transpose_lanes};
pub(crate) use lines::{MOST_RUNS, step_lines, step_rows};
pub(crate) use portable::Words;
