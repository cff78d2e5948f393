//! Choosing what kind of answer to send, and sending it.

pub(super) mod accept;
mod answer;
mod caching;

pub(super) use accept::{BYTES, JSON, PNG, TEXT};
pub(super) use answer::{
    Answer, Compression, GENERATION, REVISION, VARIES, WARNING, warning_header,
};
pub(super) use caching::{Caching, etags};
