//! Receiving a body within the limits of size, memory and time.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_ENCODING;
use bytes::Bytes;
use futures_util::StreamExt;
use life_engine::formats;
use tokio::time::{Instant, timeout_at};

use crate::compute::Job;
use crate::error::{Code, Result, quote};
use crate::wire::input::unpack::too_large;

/// A body that trickles in more slowly than this, after the read timeout's grace, is given up on.
const SLOWEST_BYTES_A_SECOND: f64 = 16.0 * 1024.0;

/// What a client of a public server is charged, and what it may send even when past its share.
const RECEIVING_A_BYTE: Duration = Duration::from_nanos(1);
const FREE_BYTES: u64 = 64 << 10;

pub(super) async fn receive(headers: &HeaderMap, body: Body, job: &Job) -> Result<Bytes> {
    let limit = job.limits().max_body.0;
    let patience = job.limits().read_timeout;
    let declares_gzip = declares_gzip(headers)?;
    let announced = body.size_hint().lower();
    if announced > limit {
        return Err(too_large(job));
    }

    if body.size_hint().upper().is_none_or(|len| len > FREE_BYTES) {
        job.check_share()?;
    }

    // Memory is admitted as the bytes arrive, so a client can't hold it by announcing what it never
    // sends.
    let mut received = job.memory().buffer(0)?.hold(Vec::new());
    let start = Instant::now();
    let mut chunks = body.into_data_stream();
    loop {
        let earned = Duration::from_secs_f64(received.len() as f64 / SLOWEST_BYTES_A_SECOND);
        let deadline = Instant::now().min(start + earned) + patience;
        let chunk = match timeout_at(deadline, chunks.next()).await {
            Ok(None) => break,
            Ok(Some(Ok(chunk))) => chunk,
            Ok(Some(Err(_))) => return Err(Code::MalformedRequest.error("the body was cut off")),
            Err(_) => {
                return Err(
                    Code::MalformedRequest.error("the body arrived too slowly (--read-timeout)")
                );
            }
        };
        let len = received.len() + chunk.len();
        if len as u64 > limit {
            return Err(too_large(job));
        }
        received.make_room_towards(chunk.len(), announced as usize)?;
        received.extend_from_slice(&chunk);
        job.charge(RECEIVING_A_BYTE * chunk.len() as u32);
    }
    if declares_gzip && !formats::is_packed(&received) {
        return Err(Code::MalformedRequest
            .error("Content-Encoding says gzip, but the body is not gzip data"));
    }
    Ok(received.into_bytes())
}

fn declares_gzip(headers: &HeaderMap) -> Result<bool> {
    let Some(encoding) = headers.get(CONTENT_ENCODING) else {
        return Ok(false);
    };
    match String::from_utf8_lossy(encoding.as_bytes())
        .trim()
        .to_ascii_lowercase()
        .as_str()
    {
        "gzip" | "x-gzip" => Ok(true),
        "identity" | "" => Ok(false),
        other => Err(Code::UnsupportedEncoding.error(format!(
            "Content-Encoding {} is not read; use gzip or none",
            quote(other)
        ))),
    }
}
