//! The ways to give cells, a file each.

pub(crate) mod board;
mod given;
pub(crate) mod packed;
pub(crate) mod pattern;
pub(crate) mod points;
pub(crate) mod random;
pub(crate) mod rows;
pub(crate) mod soup;
pub(crate) mod text;

pub(super) use given::Given;

use super::form::Fields;

/// A request gives exactly one of these.
pub(crate) const SOURCES: Fields = &[
    &board::FIELD,
    &rows::FIELD,
    &packed::FIELD,
    &points::FIELD,
    &text::FIELD,
    &pattern::FIELD,
    &random::FIELD,
    &soup::FIELD,
];
