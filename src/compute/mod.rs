//! Running heavy work off the async threads. Each request is a [`Job`], which reserves memory from
//! one pool, takes turns on the compute threads, and stops at its deadline or when its client
//! leaves.

mod effort;
mod held;
mod job;
mod memory;
mod meter;
mod pace;
mod resources;
mod scheduler;
mod timeshare;

pub(crate) use effort::Effort;
pub(crate) use held::Held;
#[cfg(test)]
pub(crate) use job::CHECKS;
pub(crate) use job::Job;
pub(crate) use memory::Reservation;
pub(crate) use pace::{CELLS_PER_SLICE, POINTS_PER_SLICE, Pace, TEXT_BYTES_PER_SLICE};
pub(crate) use resources::{Compute, shutting_down};
