//! What several of the session routes take.

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use utoipa::IntoParams;
use uuid::Uuid;

use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Error, Result};
use crate::http::format::Format;
use crate::http::request::field::Field;
use crate::http::request::fields::{FORMAT, WINDOW};
use crate::http::request::form::Fields;
use crate::http::request::scalars::{Flag, Number, Text, Whole};
use crate::http::request::values::Values;
use crate::http::response::board::Presentation;
use crate::sessions::{Settings, not_found};

const RATE: Field<Number> =
    Field { name: "rate", kind: Number { zero: false, max: None }, doc: "Generations a second. At first 10." };

const PAUSED: Field<Flag> = Field { name: "paused", kind: Flag, doc: "Whether the clock is stopped. At first false." };

const NAME: Field<Text> = Field { name: "name", kind: Text(200), doc: "A label. An empty one removes it." };

const TTL_SECONDS: Field<Whole> = Field {
    name: "ttl_seconds",
    kind: Whole(0, u32::MAX as u64),
    doc: "The session is kept at least this long after its last read or change. At first 7 days; 0 keeps it for good.",
};

pub(super) const IF_REVISION: Field<Whole> = Field {
    name: "if_revision",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "Refuse with 409 unless the session is at this revision, which makes a retry safe.",
};

pub(super) const SETTINGS: Fields = &[&RATE, &PAUSED, &NAME, &TTL_SECONDS];
pub(super) const PRESENTATION: Fields = &[&FORMAT, &WINDOW];

pub(super) fn settings(values: &mut Values) -> Settings {
    let (rate, paused) = (values.take(&RATE), values.take(&PAUSED));
    Settings { rate, paused, name: values.take(&NAME), ttl_seconds: values.take(&TTL_SECONDS) }
}

pub(super) fn presentation(values: &mut Values) -> Presentation {
    Presentation { format: values.take(&FORMAT).unwrap_or(Format::Matrix), window: values.take(&WINDOW) }
}

#[derive(IntoParams)]
#[into_params(names("If-Match"), parameter_in = Header)]
#[expect(dead_code, reason = "describes the header")]
pub(super) struct IfMatch(
    /// Refuse with 412 unless one of these ETags is of the session's revision, at any generation. `*` matches any.
    #[param(nullable = false)]
    Option<String>,
);

/// The session that a path names.
#[derive(Clone, Copy, IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub(crate) struct SessionId(#[param(value_type = String, format = "uuid")] pub(super) Uuid);

impl<S: Send + Sync> FromRequestParts<S> for SessionId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let id = Path::<String>::from_request_parts(parts, state).await.ok().and_then(|Path(id)| id.parse().ok());
        id.map(Self).ok_or_else(not_found)
    }
}
