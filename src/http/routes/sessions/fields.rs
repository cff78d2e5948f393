//! What several of the session routes take.

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use utoipa::IntoParams;
use uuid::Uuid;

use super::reseed::RESEED;
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Error, Result};
use crate::http::AppState;
use crate::http::token::Token;
use crate::sessions::{Address, Settings, not_found};
use crate::wire::format::Format;
use crate::wire::input::field::Field;
use crate::wire::input::fields::{FORMAT, WINDOW};
use crate::wire::input::form::Fields;
use crate::wire::input::scalars::{Flag, Number, Text, Whole};
use crate::wire::input::values::Values;
use crate::wire::output::board::Presentation;

const RATE: Field<Number> = Field {
    name: "rate",
    kind: Number {
        zero: false,
        max: None,
    },
    doc: "Generations a second. At first 10.",
};

const PAUSED: Field<Flag> = Field {
    name: "paused",
    kind: Flag,
    doc: "Whether the clock is stopped. At first false.",
};

const NAME: Field<Text> = Field {
    name: "name",
    kind: Text(200),
    doc: "A label. An empty one removes it.",
};

const TTL_SECONDS: Field<Whole> = Field {
    name: "ttl_seconds",
    kind: Whole(0, u32::MAX as u64),
    doc: "The session is kept at least this long after its last read or change. At first 7 days; 0 \
          keeps it for good.",
};

pub(super) const IF_REVISION: Field<Whole> = Field {
    name: "if_revision",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "Refuse with 409 unless the session is at this revision, which makes a retry safe.",
};

pub(super) const SETTINGS: Fields = &[&RATE, &PAUSED, &NAME, &TTL_SECONDS, &RESEED];
pub(super) const PRESENTATION: Fields = &[&FORMAT, &WINDOW];

pub(super) fn settings(values: &mut Values) -> Settings {
    let (rate, paused) = (values.take(&RATE), values.take(&PAUSED));
    Settings {
        rate,
        paused,
        name: values.take(&NAME),
        ttl_seconds: values.take(&TTL_SECONDS),
        reseed: values.take(&RESEED),
    }
}

pub(super) fn presentation(values: &mut Values) -> Presentation {
    Presentation {
        format: values.take(&FORMAT).unwrap_or(Format::Matrix),
        window: values.take(&WINDOW),
    }
}

#[derive(IntoParams)]
#[into_params(names("If-Match"), parameter_in = Header)]
#[expect(dead_code, reason = "describes the header")]
pub(super) struct IfMatch(
    /// Refuse with 412 unless one of these ETags is of the session's revision, at any generation.
    /// `*` matches any.
    #[param(nullable = false)]
    Option<String>,
);

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
#[expect(dead_code, reason = "describes the parameter")]
pub(super) struct SessionId(String);

/// The session that a path names.
impl FromRequestParts<AppState> for Address {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self> {
        let Path(id) = Path::<String>::from_request_parts(parts, state)
            .await
            .map_err(|_| not_found())?;
        let mut address = Self::new(id);
        address.grant = parts
            .extensions
            .get::<Token>()
            .map(|token| (token.uid, token.expires_at));
        // A UUID that the server made may be spelt in any way, unless that spelling is itself a
        // chosen id.
        let canonical = address
            .id
            .parse::<Uuid>()
            .ok()
            .filter(|uuid| uuid.get_version_num() == 7)
            .map(|uuid| uuid.to_string());
        if let Some(canonical) = canonical.filter(|canonical| *canonical != *address.id)
            && state
                .sessions
                .snapshot(&address)
                .await
                .is_err_and(|error| error.code == Code::NotFound)
        {
            address.id = canonical.into();
        }
        Self::is_valid_id(&address.id)
            .then_some(address)
            .ok_or_else(not_found)
    }
}
