//! From bits to a response's bytes.

pub(super) mod accept;
mod answer;
pub(super) mod board;
pub(super) mod cells;
mod output;
pub(super) mod picture;

pub(super) use answer::{Answer, Compression, VARIES, WARNING, warning_header};
pub(super) use output::Output;

pub(super) const JSON: &str = "application/json";
pub(super) const TEXT: &str = "text/plain; charset=utf-8";
pub(super) const PNG: &str = "image/png";
pub(super) const BYTES: &str = "application/octet-stream";
pub(super) const NPY: &str = "application/x-npy";
