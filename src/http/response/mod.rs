//! From bits to a response's bytes.

pub(super) mod accept;
mod answer;
pub(super) mod board;
pub(super) mod cells;
mod header;
mod output;
pub(super) mod picture;
pub(super) mod terminal;

pub(super) use answer::{Answer, Compression, VARIES, WARNING, warning_header};
use axum::http::HeaderName;
pub(super) use header::Header;
pub(super) use output::Output;

pub(super) const GENERATION: HeaderName = HeaderName::from_static("life-generation");
pub(super) const REVISION: HeaderName = HeaderName::from_static("life-revision");

pub(super) const JSON: &str = "application/json";
pub(super) const TEXT: &str = "text/plain; charset=utf-8";
pub(super) const PNG: &str = "image/png";
pub(super) const BYTES: &str = "application/octet-stream";
pub(super) const NPY: &str = "application/x-npy";
