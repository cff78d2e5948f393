//! Stepping many boards of one size. They go from one generation asked for to the next together,
//! but the answer is ordered by board, so each of those generations is kept until the end.

mod answer;
mod evolution;
mod generations;
mod plan;

pub(crate) use answer::BatchAnswer;
pub(crate) use plan::{FORM, Plan};
