//! An answer that is sent whole, and its compression.

use axum::body::Body;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, HeaderName, HeaderValue};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;

use super::accept;
use crate::compute::{Effort, Job};
use crate::config::Config;
use crate::error::Result;
use crate::wire::output::Output;

pub(crate) const VARIES: (HeaderName, HeaderValue) =
    (VARY, HeaderValue::from_static("accept, accept-encoding"));

pub(crate) const GENERATION: HeaderName = HeaderName::from_static("life-generation");
pub(crate) const REVISION: HeaderName = HeaderName::from_static("life-revision");
pub(crate) const WARNING: HeaderName = HeaderName::from_static("life-warning");

/// The warnings, for an answer that has no JSON to hold them. They may quote a client's text, so
/// they are escaped.
pub(crate) fn warning_header(warnings: &[String]) -> Option<[(HeaderName, String); 1]> {
    const MOST_CHARACTERS: usize = 1000;

    if warnings.is_empty() {
        return None;
    }
    let escape = |symbol: char| match symbol {
        ' '..='~' => symbol.to_string(),
        _ => symbol.escape_unicode().to_string(),
    };
    let text = warnings
        .join(" | ")
        .chars()
        .take(MOST_CHARACTERS)
        .map(escape)
        .collect();
    Some([(WARNING, text)])
}

pub(crate) struct Answer {
    content_type: &'static str,
    body: Bytes,
    gzipped: bool,
}

impl Answer {
    pub(crate) fn new(content_type: &'static str, body: Bytes) -> Self {
        Self {
            content_type,
            body,
            gzipped: false,
        }
    }

    pub(super) fn body(&self) -> &Bytes {
        &self.body
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let mut response = Response::new(Body::from(self.body));
        let headers = response.headers_mut();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(self.content_type));
        headers.extend([VARIES]);
        if self.gzipped {
            headers.insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        }
        response
    }
}

/// The size from which an answer to this client is compressed, if any is.
#[derive(Clone, Copy)]
pub(crate) struct Compression(Option<u64>);

impl Compression {
    pub(crate) fn negotiate(headers: &HeaderMap, config: &Config) -> Self {
        let from = config.compress_from.0;
        Self((from > 0 && accept::takes_gzip(headers)).then_some(from))
    }

    /// Compresses on a compute thread. An answer goes as it is if there is no time or memory for
    /// that.
    pub(crate) async fn apply(self, answer: Answer, job: &Job) -> Answer {
        let is_large = self.0.is_some_and(|from| answer.body.len() as u64 >= from);
        let is_compressed =
            answer.content_type.starts_with("image/") && answer.content_type != accept::SVG;
        if !is_large || is_compressed {
            return answer;
        }

        let plain = answer.body.clone();
        match job.run(Effort::UNKNOWN, move |job| gzip(&plain, job)).await {
            Ok(body) => Answer {
                body,
                gzipped: true,
                ..answer
            },
            Err(_) => answer,
        }
    }
}

fn gzip(plain: &[u8], job: &Job) -> Result<Bytes> {
    let mut encoder = flate2::write::GzEncoder::new(Output::new(job)?, flate2::Compression::fast());
    std::io::Write::write_all(&mut job.paced(&mut encoder), plain)?;
    Ok(encoder.finish()?.finish())
}
