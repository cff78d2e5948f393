//! Choosing what kind of answer to send, and sending it.

pub(super) mod accept;
mod answer;

pub(super) use answer::{Answer, Compression, VARIES, WARNING, warning_header};
use axum::http::HeaderName;

pub(super) const GENERATION: HeaderName = HeaderName::from_static("life-generation");
pub(super) const REVISION: HeaderName = HeaderName::from_static("life-revision");

pub(super) const JSON: &str = "application/json";
pub(super) const TEXT: &str = "text/plain; charset=utf-8";
pub(super) const PNG: &str = "image/png";
pub(super) const BYTES: &str = "application/octet-stream";
pub(super) const NPY: &str = "application/x-npy";
