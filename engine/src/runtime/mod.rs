//! Time, memory and threads. The engine measures none of them: it asks the caller's [`Budget`].

mod budget;
pub mod pages;
pub(crate) mod rounds;
pub(crate) mod team;

#[cfg(test)]
pub(crate) use budget::STEPS;
pub(crate) use budget::{Beside, Pace, push, tally, unlimited};
pub use budget::{Budget, MemoryLimit, Unlimited};
