//! Stepping a board. A [`Plan`] starts an [evolution], which goes from one board that was asked for
//! to the next. Those are written as one [answer], or sent as [lines].

mod answer;
mod evolution;
mod lines;
mod plan;

pub(crate) use answer::Boards;
pub(crate) use lines::{Chunk, Next};
pub(crate) use plan::{FIELDS, FORM, Plan};
