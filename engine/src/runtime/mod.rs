//! Time, memory and threads. The engine measures none of them: it asks the caller's [`Budget`].

mod budget;
mod pace;
pub mod pages;
pub(crate) mod rounds;
pub(crate) mod team;

pub use budget::{Budget, MemoryLimit, Unlimited};
pub(crate) use budget::{SubBudget, if_it_fits, push_tightly, unlimited};
#[cfg(test)]
pub(crate) use pace::STEPS;
pub(crate) use pace::{Pace, count_kernel_words, count_steps};
