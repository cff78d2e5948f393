//! The routes under `/sessions`, a file an action.

mod answer;
pub(super) mod cells;
pub(super) mod change;
pub(super) mod create;
mod etag;
pub(super) mod events;
mod fields;
pub(super) mod files;
pub(super) mod list;
pub(super) mod live;
mod poll;
pub(super) mod read;
mod reseed;
pub(super) mod rewind;
pub(super) mod tokens;
mod watcher;
