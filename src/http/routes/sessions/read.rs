//! `GET /sessions/{id}`, at once or as a long poll.

use std::time::Duration;

use axum::extract::{Request, State};
use axum::response::Response;
use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

use super::answer::{self, SessionBody};
use super::fields::{self, PRESENTATION, SessionId};
use crate::compute::Job;
use crate::config::MAX_SAFE_INTEGER;
use crate::error::Result;
use crate::http::AppState;
use crate::http::request::field::Field;
use crate::http::request::form::{Form, form};
use crate::http::request::scalars::{Number, Whole};
use crate::http::request::values::Values;
use crate::http::response::Compression;
use crate::store::Snapshot;

const DEFAULT_WAIT: f64 = 20.0;
/// How often a long poll looks for what the clock does not foretell: another replica's change, or a horizon moved.
const LOOK_INTERVAL: Duration = Duration::from_millis(200);

const AFTER: Field<Whole> = Field {
    name: "after",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "Wait until (revision, generation) is past (`after_revision`, `after`).",
};

const AFTER_REVISION: Field<Whole> = Field {
    name: "after_revision",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "Default: the revision at arrival. Without `after`, wait for a later revision.",
};

const WAIT: Field<Number> = Field {
    name: "wait",
    kind: Number { zero: true, max: Some(60) },
    doc: "The seconds after which a long poll answers with the session as it is. Default 20. Given alone, wait for \
          the next generation or change.",
};

form!(ReadQuery = Form::query(&[PRESENTATION, &[&AFTER, &AFTER_REVISION, &WAIT]]));

/// Read a session
///
/// The session now or, with `after`, once it has moved on.
#[utoipa::path(
    get, path = "/sessions/{id}", tag = "sessions", params(SessionId, ReadQuery),
    responses(
        (status = OK, description = "The session", body = SessionBody,
            headers(("ETag" = String, description = "Weak; it names the revision and the generation"))),
        (status = NOT_MODIFIED, description = "`If-None-Match` names the present board"),
    ),
)]
pub(crate) async fn read_session(
    State(state): State<AppState>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<Response> {
    let (request, _) = request.into_parts();
    let mut values = Values::from_query(request.uri.query(), &ReadQuery::FORM)?;
    let presentation = fields::presentation(&mut values);
    let snapshot = match (values.take(&AFTER_REVISION), values.take(&AFTER), values.take(&WAIT)) {
        (None, None, None) => state.sessions.snapshot(id).await?,
        (revision, generation, wait) => {
            long_poll(id, revision, generation, wait.unwrap_or(DEFAULT_WAIT), &state).await?
        }
    };
    if let Some(not_modified) = answer::not_modified(&request.headers, &snapshot) {
        return Ok(not_modified);
    }
    let (compression, job) = (Compression::negotiate(&request.headers, &state.config), Job::new(&state.compute));
    answer::respond(state.sessions.session(snapshot, &job).await?, presentation, Vec::new(), compression, &job).await
}

async fn long_poll(
    id: Uuid,
    revision: Option<u64>,
    generation: Option<u64>,
    wait: f64,
    state: &AppState,
) -> Result<Snapshot> {
    let deadline = Instant::now() + Duration::from_secs_f64(wait);
    let mut subscription = state.sessions.subscribe(id);
    let mut snapshot = state.sessions.snapshot(id).await?;
    let generation = generation.unwrap_or(if revision.is_some() { MAX_SAFE_INTEGER } else { snapshot.shown() });
    let seen = (revision.unwrap_or(snapshot.row.revision), generation);

    let mut permit = None;
    while snapshot.version() <= seen && Instant::now() < deadline && !state.streams.draining.is_cancelled() {
        if permit.is_none() {
            permit = Some(state.streams.admit()?);
        }
        let mut wake = deadline.min(state.streams.next_tick(LOOK_INTERVAL));
        if let Ok(micros @ 1..1_000_000) = u64::try_from(snapshot.row.time_of(generation + 1) - snapshot.now) {
            wake = wake.min(Instant::now() + Duration::from_micros(micros));
        }
        tokio::select! {
            () = sleep_until(wake) => {}
            () = subscription.changed() => {}
        }
        snapshot = state.sessions.snapshot(id).await?;
    }
    Ok(snapshot)
}
