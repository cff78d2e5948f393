//! What several of the session routes take: their fields, and the session that their path names.

use std::ops::RangeInclusive;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use life_engine::AnyWorld;
use utoipa::IntoParams;
use uuid::Uuid;

use super::reseed::RESEED;
use crate::error::{Code, Error, Result};
use crate::http::AppState;
use crate::http::access::Caller;
use crate::sessions::model::{DEFAULT_TTL_SECONDS, Settings};
use crate::sessions::{Address, not_found};
use crate::wire::format::Format;
use crate::wire::input::field::Field;
use crate::wire::input::fields::FORMAT;
use crate::wire::input::form::Fields;
use crate::wire::input::scalars::{Flag, Number, Text, Whole};
use crate::wire::input::values::Values;
use crate::wire::output::board::Presentation;
use crate::wire::viewport::Viewport;

const RATE: Field<Number> = Field {
    name: "rate",
    kind: Number {
        allows_zero: false,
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
    kind: Whole::between(0, u32::MAX as u64),
    doc: "The session is kept at least this long after its last read or change. At first 7 days; 0 \
          keeps it for good.",
};

pub(super) const IF_REVISION: Field<Whole> = Field {
    name: "if_revision",
    kind: Whole::at_least(0),
    doc: "Refuse with 409 unless the session is at this revision, which makes a retry safe.",
};

pub(super) const REWIND_TO: Field<Whole> = Field {
    name: "rewind_to",
    kind: Whole::at_least(0),
    doc: "Return to this generation first, which drops what came after. If the change is refused, \
          nothing is dropped.",
};

/// The times to live that need no key.
pub(super) const VISITORS_TTL: RangeInclusive<u64> = 1..=DEFAULT_TTL_SECONDS;

pub(super) const SETTINGS: Fields = &[&RATE, &PAUSED, &NAME, &TTL_SECONDS, &RESEED];

pub(super) fn settings(values: &mut Values, caller: &Caller) -> Result<Settings> {
    let ttl_seconds = values.take(&TTL_SECONDS);
    if !caller.is_operator() && ttl_seconds.is_some_and(|seconds| !VISITORS_TTL.contains(&seconds))
    {
        return Err(
            Code::Forbidden.error("a `ttl_seconds` of 0 or of over 7 days needs the API key")
        );
    }
    Ok(Settings {
        rate: values.take(&RATE),
        paused: values.take(&PAUSED),
        name: values.take(&NAME),
        ttl_seconds,
        reseeding: values.take(&RESEED),
    })
}

/// How a request wants a session's board, before it is known of which shape that is.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    pub(super) format: Option<Format>,
    pub(super) viewport: Viewport,
}

impl Wish {
    pub(super) fn take(values: &mut Values) -> Self {
        Self {
            format: values.take(&FORMAT),
            viewport: values.take_viewport(),
        }
    }

    pub(super) fn presentation_of(self, world: &AnyWorld) -> Presentation {
        let usual = if world.edges().is_some() {
            Format::Matrix
        } else {
            Format::Rle
        };
        Presentation {
            format: self.format.unwrap_or(usual),
            viewport: self.viewport,
        }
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
        let mut address = Caller::of(&parts.extensions).address_of(&id)?;

        // A UUID that the server made may be spelt in any way, unless that spelling is itself a
        // chosen id.
        if let Some(canonical) = respelt_uuid(&address.id) {
            let as_spelt = state.sessions.snapshot(&address).await;
            if as_spelt.is_err_and(|error| error.code == Code::NotFound) {
                address.id = canonical.into();
            }
        }

        if !Self::is_valid_id(&address.id) {
            return Err(not_found());
        }
        Ok(address)
    }
}

/// The usual spelling of `id`, if it is one of the server's kind of UUID and is spelt otherwise.
fn respelt_uuid(id: &str) -> Option<String> {
    let uuid: Uuid = id.parse().ok()?;
    let canonical = uuid.to_string();
    (uuid.get_version_num() == 7 && canonical != id).then_some(canonical)
}
