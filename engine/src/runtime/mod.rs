//! Time, memory and threads. The engine measures none of them: it asks the caller's [`Budget`].

mod budget;
pub mod pages;
pub(crate) mod rounds;
pub(crate) mod team;

#[cfg(test)]
pub(crate) use budget::STEPS;
pub use budget::{Budget, MemoryLimit, Unlimited};
pub(crate) use budget::{Pace, SubBudget, count_steps, push, unlimited};
