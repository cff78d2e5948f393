//! Running heavy work off the async threads: admission, fair turns, deadlines and cancellation.

mod effort;
mod job;
mod memory;
mod meter;
mod paced;
mod resources;
mod scheduler;
mod timeshare;

pub(crate) use effort::Effort;
pub(crate) use job::Job;
pub(crate) use memory::{Held, Reservation};
pub(crate) use resources::{Compute, shutting_down};
