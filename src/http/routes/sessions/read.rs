//! `GET /sessions/{id}`, at once or as a long poll.

use std::time::Duration;

use axum::extract::{Request, State};
use axum::response::Response;
use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

use super::session::{self, Session};
use super::{DISPLAY, SessionId, next_tick};
use crate::config::MAX_SAFE_INTEGER;
use crate::error::Result;
use crate::http::Shared;
use crate::http::openapi::form;
use crate::http::request::form::{Field, Form, Values};
use crate::http::request::kinds::{Number, Whole};
use crate::http::response::Compression;
use crate::store::Head;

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

form!(ReadQuery = Form::query(&[DISPLAY, &[&AFTER, &AFTER_REVISION, &WAIT]]));

/// Read a session
///
/// The session now or, with `after`, once it has moved on.
#[utoipa::path(
    get, path = "/sessions/{id}", tag = "sessions", params(SessionId, ReadQuery),
    responses(
        (status = OK, description = "The session", body = Session,
            headers(("ETag" = String, description = "Weak; it names the revision and the generation"))),
        (status = NOT_MODIFIED, description = "`If-None-Match` names the present board"),
    ),
)]
pub(in crate::http) async fn read_session(
    State(shared): State<Shared>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<Response> {
    let (request, _) = request.into_parts();
    let values = Values::from_query(request.uri.query(), &ReadQuery::FORM)?;
    let display = super::display(&values)?;
    let head = match (values.get(&AFTER_REVISION)?, values.get(&AFTER)?, values.get(&WAIT)?) {
        (None, None, None) => shared.sessions.head(id).await?,
        (revision, generation, wait) => {
            long_poll(id, revision, generation, wait.unwrap_or(DEFAULT_WAIT), &shared).await?
        }
    };
    if let Some(not_modified) = session::not_modified(&request.headers, &head) {
        return Ok(not_modified);
    }
    let (compression, job) = (Compression::negotiate(&request.headers, &shared.config), shared.compute.job());
    session::respond(shared.sessions.frame(head, &job).await?, display, compression, &job).await
}

async fn long_poll(
    id: Uuid,
    revision: Option<u64>,
    generation: Option<u64>,
    wait: f64,
    shared: &Shared,
) -> Result<Head> {
    let deadline = Instant::now() + Duration::from_secs_f64(wait);
    let mut subscription = shared.sessions.subscribe(id);
    let mut head = shared.sessions.head(id).await?;
    let generation = generation.unwrap_or(if revision.is_some() { MAX_SAFE_INTEGER } else { head.shown() });
    let seen = (revision.unwrap_or(head.row.revision), generation);

    let mut permit = None;
    while (head.row.revision, head.shown()) <= seen && Instant::now() < deadline && !shared.draining.is_cancelled() {
        if permit.is_none() {
            permit = Some(shared.admit_stream()?);
        }
        let mut wake = deadline.min(next_tick(shared.started, LOOK_INTERVAL));
        if let Ok(micros @ 1..1_000_000) = u64::try_from(head.row.time_of(generation + 1) - head.now) {
            wake = wake.min(Instant::now() + Duration::from_micros(micros));
        }
        tokio::select! {
            () = sleep_until(wake) => {}
            () = subscription.changed() => {}
        }
        head = shared.sessions.head(id).await?;
    }
    Ok(head)
}
