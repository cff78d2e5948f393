//! The routes under `/sessions`, a file an action.

mod answer;
pub(super) mod cells;
pub(super) mod change;
pub(super) mod create;
pub(super) mod events;
mod fields;
pub(super) mod files;
pub(super) mod list;
pub(super) mod read;
