//! What boards are and become.

pub(super) mod analyze;
pub(super) mod census;
mod shared;
