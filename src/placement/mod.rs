//! From a source of cells, and what a request says about it, to a world. Every operation that takes
//! a board comes here.
//!
//! A [`Blueprint`] does it in three steps. It loads the [source](source), the
//! [precedence](precedence) decides the size, the rule and the topology, and then the cells are put
//! in their [position](position).

mod blueprint;
mod picture;
mod placed;
mod position;
mod precedence;
mod size;
mod source;
mod wanted_rule;

pub(crate) use blueprint::{Blueprint, Built, Placement};
pub(crate) use picture::{Tracing, is_png};
pub(crate) use placed::Placed;
pub(crate) use position::{Overflow, Position};
pub(crate) use precedence::{Choices, Purpose, Suffix};
pub(crate) use size::{Size, admit_grid};
pub(crate) use source::{Point, Points, Source};
pub(crate) use wanted_rule::WantedRule;
