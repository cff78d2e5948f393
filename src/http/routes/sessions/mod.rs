//! The routes under `/sessions`, a file an action.

pub(super) mod cells;
pub(super) mod change;
pub(super) mod create;
pub(super) mod events;
pub(super) mod files;
pub(super) mod list;
pub(super) mod read;
mod session;

use std::time::Duration;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use tokio::time::Instant;
use utoipa::IntoParams;
use uuid::Uuid;

use super::request::fields::{FORMAT, WINDOW};
use super::request::form::{AnyField, Field, Values};
use super::request::kinds::{Flag, Number, Text, Whole};
use super::response::Format;
use super::response::board::Display;
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Error, Result};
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

const IF_REVISION: Field<Whole> = Field {
    name: "if_revision",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "Refuse with 409 unless the session is at this revision, which makes a retry safe.",
};

const SETTINGS: &[&dyn AnyField] = &[&RATE, &PAUSED, &NAME, &TTL_SECONDS];
const DISPLAY: &[&dyn AnyField] = &[&FORMAT, &WINDOW];

fn settings(values: &Values) -> Result<Settings> {
    let (rate, paused) = (values.get(&RATE)?, values.get(&PAUSED)?);
    Ok(Settings { rate, paused, name: values.get(&NAME)?, ttl_seconds: values.get(&TTL_SECONDS)? })
}

fn display(values: &Values) -> Result<Display> {
    Ok(Display { format: values.get(&FORMAT)?.unwrap_or(Format::Matrix), window: values.get(&WINDOW)? })
}

/// The session that a path names.
#[derive(Clone, Copy, IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub(super) struct SessionId(#[param(value_type = String, format = "uuid")] Uuid);

impl<S: Send + Sync> FromRequestParts<S> for SessionId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let id = Path::<String>::from_request_parts(parts, state).await.ok().and_then(|Path(id)| id.parse().ok());
        id.map(Self).ok_or_else(not_found)
    }
}

/// The first multiple of `interval` since `origin` that is still to come. Watchers that wake together share a query.
fn next_tick(origin: Instant, interval: Duration) -> Instant {
    let now = Instant::now();
    now + interval - Duration::from_nanos(((now - origin).as_nanos() % interval.as_nanos()) as u64)
}
