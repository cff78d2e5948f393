//! A session in an answer: its settings, and then its board as `/step` would write it.

use std::time::{Duration, UNIX_EPOCH};

use axum::response::{IntoResponse, Response};
use life_engine::AnyRule;
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::etag::validators;
use super::fields::Wish;
use crate::compute::Job;
use crate::error::Result;
use crate::http::response::{Answer, Compression, JSON};
use crate::sessions::Shown;
use crate::sessions::model::{Micros, NEVER, Reseed, Reseeding, SECOND, Session, Shape};
use crate::wire::look::usual_hex_colors;
use crate::wire::output::{Board, Output, states_if_many};

/// A session's id and settings.
#[derive(Serialize, ToSchema)]
pub(super) struct Summary {
    /// The one that was chosen, or else a UUID.
    id: String,
    #[schema(required)]
    name: Option<String>,
    #[schema(example = "B3/S23")]
    rule: String,
    /// Present only when the rule has more than two.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    states: Option<u16>,
    #[schema(example = "torus")]
    topology: &'static str,
    /// Golly's whole suffix. Present only when the edges have a shift or a twist that `topology`
    /// does not tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = "K8,6*+1")]
    grid: Option<String>,
    /// 0 on the plane.
    width: u64,
    /// 0 on the plane.
    height: u64,
    /// Starts at 1, and grows by one with each change, and with each reseed.
    revision: u64,
    /// Generations a second.
    #[serde(serialize_with = "whole_if_possible")]
    rate: f64,
    paused: bool,
    /// Present only on the plane: whether the world has stopped, since it would outgrow a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    stalled: Option<bool>,
    /// Null until the world is seen to repeat; then its smallest period, which is 1 if it is still
    /// or empty.
    #[schema(required)]
    period: Option<u64>,
    /// The first generation of that cycle. It comes with `period`, but for a session of release 1,
    /// and on the plane if it was too dear to find.
    #[schema(required)]
    settled_at: Option<u64>,
    /// How far back the session can look or be rewound.
    oldest_generation: u64,
    #[schema(inline)]
    reseed: ReseedBody,
    /// How many times it has been reseeded.
    reseeds: u64,
    ttl_seconds: u64,
    #[schema(format = DateTime)]
    created_at: String,
    /// Null for a session that is kept for good.
    #[schema(required, format = DateTime)]
    expires_at: Option<String>,
}

/// The setting, or false.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum ReseedBody {
    On {
        #[serde(serialize_with = "whole_if_possible")]
        after_seconds: f64,
        density: f64,
        seed: u64,
    },
    Off(bool),
}

impl Summary {
    pub(super) fn at(session: &Session, generation: u64) -> Self {
        let Session {
            shape,
            clock,
            lifetime,
            ..
        } = session;
        let repeat = session.repetition.seen_by(generation);
        let reseed = match session.reseeding {
            Reseeding::Off => ReseedBody::Off(false),
            Reseeding::On(Reseed {
                after_seconds,
                density,
                seed,
            }) => ReseedBody::On {
                after_seconds,
                density,
                seed,
            },
        };

        Self {
            id: session.id.to_string(),
            name: session.name.clone(),
            rule: session.rule.to_string(),
            states: states_if_many(&session.rule),
            topology: shape.topology().name(),
            grid: shape.suffix(),
            width: shape.nominal_size().width,
            height: shape.nominal_size().height,
            revision: session.revision,
            rate: clock.rate,
            paused: clock.paused,
            stalled: (*shape == Shape::Plane).then(|| session.checkpoint.is_stalled()),
            period: repeat.map(|repeat| repeat.period),
            settled_at: repeat.and_then(|repeat| repeat.settled_at),
            oldest_generation: session.history.oldest_generation,
            reseed,
            reseeds: session.reseeds,
            ttl_seconds: lifetime.ttl_seconds,
            created_at: timestamp(lifetime.created_at),
            expires_at: (lifetime.expires_at != NEVER).then(|| timestamp(lifetime.expires_at)),
        }
    }
}

pub(super) fn timestamp(time: Micros) -> String {
    // The format has no later year.
    const END_OF_9999: i64 = 253_402_300_799;
    let since_epoch = Duration::from_secs((time / SECOND).clamp(0, END_OF_9999) as u64);
    humantime::format_rfc3339_seconds(UNIX_EPOCH + since_epoch).to_string()
}

/// Writes 10 and not 10.0, for clients that gave an integer and expect one.
fn whole_if_possible<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 {
        serializer.serialize_u64(*number as u64)
    } else {
        serializer.serialize_f64(*number)
    }
}

/// A session with its board.
#[derive(ToSchema)]
#[expect(dead_code, reason = "describes what `respond` writes")]
#[schema(as = Session)]
pub(super) struct SessionBody {
    #[serde(flatten)]
    summary: Summary,
    /// How many generations this answer trails the session's clock: 0 unless the server is catching
    /// up.
    behind: u64,
    /// That of each state. Present only when the rule is a table with colours of its own.
    #[schema(nullable = false, example = json!(["#303030", "#0080ff"]))]
    colors: Option<Vec<String>>,
    /// Present only when part of the input was ignored, or could mean something else.
    #[schema(nullable = false)]
    warnings: Option<Vec<String>>,
    /// Present only when a visitor of a public server has just made the session: the token of its
    /// owner, which is not given again.
    #[schema(nullable = false)]
    token: Option<String>,
    #[serde(flatten)]
    board: Board,
}

/// What only some answers have.
#[derive(Default)]
pub(super) struct Extras {
    pub(super) warnings: Vec<String>,
    pub(super) token: Option<String>,
}

/// Writes a session's JSON as far as its board's fields.
pub(super) fn begin(shown: &Shown, extras: &Extras, out: &mut Output) -> Result<()> {
    out.push("{")?;
    out.push_fields(&Summary::at(shown.session(), shown.generation))?;
    out.push(r#","behind":"#)?;
    out.push_json(&shown.behind())?;
    if let Some(colors) = own_colors(&shown.world.rule()) {
        out.push(r#","colors":"#)?;
        out.push_json(&colors)?;
    }
    if !extras.warnings.is_empty() {
        out.push(r#","warnings":"#)?;
        out.push_json(&extras.warnings)?;
    }
    if let Some(token) = &extras.token {
        out.push(r#","token":"#)?;
        out.push_json(token)?;
    }
    out.push(",")
}

fn own_colors(rule: &AnyRule) -> Option<Vec<String>> {
    let has_any = (0..rule.states()).any(|state| rule.color_of(state as u8).is_some());
    has_any.then(|| usual_hex_colors(rule))
}

/// The session as the whole of an answer.
pub(super) async fn respond(
    shown: Shown,
    wish: Wish,
    extras: Extras,
    compression: Compression,
    job: &Job,
) -> Result<Response> {
    let headers = validators(shown.session(), shown.generation);
    let presentation = wish.presentation_of(&shown.world);
    let bounds = shown.world.bounds();
    let write = move |job: &Job| {
        let mut out = Output::new(job)?;
        out.room_for(presentation.least_len(Some(bounds)))?;
        begin(&shown, &extras, &mut out)?;
        presentation.write_fields(&shown.world, shown.generation, &mut out, job)?;
        out.push("}\n")?;
        Ok(out.finish())
    };
    let body = job.run(presentation.effort(bounds, 1), write).await?;
    let answer = compression.apply(Answer::new(JSON, body), job).await;
    Ok((headers, answer).into_response())
}
