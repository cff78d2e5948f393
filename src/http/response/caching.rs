//! Letting browsers and proxies keep the answer to a GET that depends only on its URL.

use axum::http::header::{CACHE_CONTROL, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, HeaderName, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};

use super::answer::{Answer, Compression, VARIES};
use crate::compute::{Effort, Job};
use crate::error::Result;

/// A file of `--patterns` may change, so not for ever. With no `public`, a shared cache keeps no
/// answer to a request that had the key.
const FOR_A_DAY: &str = "max-age=86400";

pub(crate) enum Caching {
    /// For a POST, which nobody keeps.
    Unsaid,
    Forbidden,
    /// With the ETags that the client has.
    Allowed(Vec<String>),
}

impl Caching {
    pub(crate) fn of(method: &Method, headers: &HeaderMap) -> Self {
        if method == Method::POST {
            return Self::Unsaid;
        }
        Self::Allowed(etags(headers, IF_NONE_MATCH).map(String::from).collect())
    }

    pub(crate) async fn respond(
        self,
        answer: Answer,
        compression: Compression,
        job: &Job,
    ) -> Result<Response> {
        let known = match self {
            Self::Unsaid => return Ok(compression.apply(answer, job).await.into_response()),
            Self::Forbidden => {
                let answer = compression.apply(answer, job).await;
                return Ok(([(CACHE_CONTROL, "no-store")], answer).into_response());
            }
            Self::Allowed(known) => known,
        };

        let body = answer.body().clone();
        let digest = job
            .run(Effort::bytes(body.len() as u64), move |_| {
                Ok(Sha256::digest(body))
            })
            .await?;
        let tag = format!("\"{}\"", BASE64_URL_SAFE_NO_PAD.encode(&digest[..12]));
        // It is weak, since it also stands for the gzipped bytes.
        let validators = [
            (ETAG, format!("W/{tag}")),
            (CACHE_CONTROL, FOR_A_DAY.into()),
        ];

        if known.iter().any(|known| known == "*" || *known == tag) {
            return Ok((StatusCode::NOT_MODIFIED, validators, [VARIES]).into_response());
        }
        Ok((validators, compression.apply(answer, job).await).into_response())
    }
}

/// Those that a conditional header lists, with their quotes and without the `W/` that makes one
/// weak.
pub(crate) fn etags(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers
        .get_all(name)
        .into_iter()
        .flat_map(|list| list.to_str().unwrap_or_default().split(','))
        .map(|tag| tag.trim().trim_start_matches("W/"))
}
