//! From a request's bytes to checked fields and bit-packed cells, with no tree in between.

pub(super) mod blueprint;
pub(super) mod boards;
mod body;
pub(super) mod cursor;
pub(super) mod field;
pub(super) mod fields;
pub(super) mod form;
mod multipart;
pub(super) mod points;
mod read;
pub(super) mod scalars;
pub(super) mod sources;
mod suggest;
pub(super) mod values;

pub(super) use read::read;
