//! Run-length encoding: an optional `x = 3, y = 3, rule = B3/S23` header, then runs such as
//! `bo$2bo$3o!`.

mod doubts;
pub(super) mod header;
pub(super) mod read;
pub(super) mod runs;
pub(super) mod write;
