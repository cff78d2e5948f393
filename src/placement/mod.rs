//! From a source of cells, and what a request says about it, to a world. Every route that takes a
//! board comes here.

mod blueprint;
mod position;
mod source;

pub(crate) use blueprint::{Blueprint, Built, Placement, Purpose, edges_of};
pub(crate) use position::{Position, inside};
pub(crate) use source::{Points, Source, admit_grid};
