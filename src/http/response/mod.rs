//! From bits to a response's bytes.

pub(super) mod accept;
pub(super) mod board;
mod cells;
pub(super) mod picture;
mod sink;

use axum::body::Body;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
pub(super) use sink::Sink;

use crate::compute::{Effort, Job};
use crate::config::Config;
use crate::error::Result;

pub(super) const JSON: &str = "application/json";
pub(super) const TEXT: &str = "text/plain; charset=utf-8";
pub(super) const PNG: &str = "image/png";

/// How a board's cells are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Format {
    Matrix,
    Rows,
    Packed,
    Points,
    Rle,
    Macrocell,
    None,
}

impl Format {
    pub(super) const ALL: &[Self] =
        &[Self::Matrix, Self::Rows, Self::Packed, Self::Points, Self::Rle, Self::Macrocell, Self::None];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Matrix => "matrix",
            Self::Rows => "rows",
            Self::Packed => "packed",
            Self::Points => "points",
            Self::Rle => "rle",
            Self::Macrocell => "macrocell",
            Self::None => "none",
        }
    }
}

/// A whole answer.
pub(super) struct Answer {
    content_type: &'static str,
    body: Bytes,
    gzipped: bool,
}

impl Answer {
    pub(super) fn new(content_type: &'static str, body: Sink) -> Self {
        Self { content_type, body: body.finish(), gzipped: false }
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let mut response = Response::new(Body::from(self.body));
        let headers = response.headers_mut();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(self.content_type));
        headers.insert(VARY, HeaderValue::from_static("accept, accept-encoding"));
        if self.gzipped {
            headers.insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        }
        response
    }
}

/// The size from which an answer to this client is compressed, if any is.
#[derive(Clone, Copy)]
pub(super) struct Compression(Option<u64>);

impl Compression {
    pub(super) fn negotiate(headers: &HeaderMap, config: &Config) -> Self {
        Self(Some(config.compress_from.0).filter(|&from| from > 0 && accept::takes_gzip(headers)))
    }

    /// Compresses on a compute thread. An answer goes as it is if there is no time or memory for that.
    pub(super) async fn apply(self, answer: Answer, job: &Job) -> Answer {
        if self.0.is_none_or(|from| (answer.body.len() as u64) < from) || answer.content_type.starts_with("image/") {
            return answer;
        }
        let plain = answer.body.clone();
        match job.run(Effort::UNKNOWN, move |job| gzip(&plain, job)).await {
            Ok(body) => Answer { body, gzipped: true, ..answer },
            Err(_) => answer,
        }
    }
}

fn gzip(plain: &[u8], job: &Job) -> Result<Bytes> {
    let mut encoder = flate2::write::GzEncoder::new(Sink::new(job), flate2::Compression::fast());
    for slice in plain.chunks(256 << 10) {
        job.checkpoint()?;
        std::io::Write::write_all(&mut encoder, slice)?;
    }
    Ok(encoder.finish()?.finish())
}
