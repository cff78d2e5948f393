//! From a world to JSON, files and pictures. All is written straight into one [`Output`], which
//! keeps to the limits.

pub(crate) mod board;
mod buffer;
pub(crate) mod cells;
mod changes;
mod figures;
mod header;
pub(crate) mod picture;
pub(crate) mod terminal;

pub(crate) use buffer::Output;
pub(crate) use changes::Baseline;
pub(crate) use figures::Board;
pub(crate) use header::{Header, Origin, states_if_many};
