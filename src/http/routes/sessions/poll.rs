//! Which board a read wants: the present one, the next (a long poll), or an earlier one.

use std::time::Duration;

use axum::http::HeaderMap;
use axum::response::Response;
use tokio::time::{Instant, sleep_until};

use super::etag;
use crate::compute::Job;
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};
use crate::http::AppState;
use crate::sessions::store::Snapshot;
use crate::sessions::{Address, Session};
use crate::wire::input::field::Field;
use crate::wire::input::form::Fields;
use crate::wire::input::scalars::{Number, Whole};
use crate::wire::input::values::Values;

const DEFAULT_WAIT: f64 = 20.0;
/// How often a long poll looks for what the clock does not foretell: another replica's change, or a
/// horizon moved.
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
    kind: Number {
        zero: true,
        max: Some(60),
    },
    doc: "The seconds after which a long poll answers with the session as it is. Default 20. \
          Given alone, wait for the next generation or change.",
};

const GENERATION: Field<Whole> = Field {
    name: "generation",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "Look back: the board as it last was at this generation, from `oldest_generation` to now.",
};

pub(super) const WHEN: Fields = &[&AFTER, &AFTER_REVISION, &WAIT, &GENERATION];

/// Has `answer` answer with the session that `values` ask for, unless the client has that board
/// already.
pub(super) async fn with_session<F: Future<Output = Result<Response>>>(
    address: &Address,
    values: &mut Values,
    headers: &HeaderMap,
    state: &AppState,
    answer: impl FnOnce(Session, Job) -> F,
) -> Result<Response> {
    let past = values.take(&GENERATION);
    let snapshot = match (
        values.take(&AFTER_REVISION),
        values.take(&AFTER),
        values.take(&WAIT),
    ) {
        (None, None, None) => state.sessions.snapshot(address).await?,
        _ if past.is_some() => {
            return Err(Code::InvalidRequest
                .error("`generation` looks back and a long poll waits; give one"));
        }
        (revision, generation, wait) => {
            long_poll(
                address,
                revision,
                generation,
                wait.unwrap_or(DEFAULT_WAIT),
                state,
            )
            .await?
        }
    };
    if let Some(not_modified) =
        etag::not_modified(headers, &snapshot.row, past.unwrap_or(snapshot.shown()))
    {
        return Ok(not_modified);
    }
    let job = Job::new(&state.compute);
    let session = match past {
        Some(generation) => state.sessions.look_back(snapshot, generation, &job).await?,
        None => state.sessions.session(snapshot, &job).await?,
    };
    answer(session, job).await
}

async fn long_poll(
    address: &Address,
    revision: Option<u64>,
    generation: Option<u64>,
    wait: f64,
    state: &AppState,
) -> Result<Snapshot> {
    let deadline = Instant::now() + Duration::from_secs_f64(wait);
    let mut snapshot = state.sessions.snapshot(address).await?;
    let (address, mut subscription) = (
        address.pinned_to(&snapshot.row),
        state.sessions.subscribe(snapshot.row.uid),
    );
    let generation = generation.unwrap_or(if revision.is_some() {
        MAX_SAFE_INTEGER
    } else {
        snapshot.shown()
    });
    let seen = (revision.unwrap_or(snapshot.row.revision), generation);

    let mut permit = None;
    while snapshot.version() <= seen
        && Instant::now() < deadline
        && !state.streams.draining.is_cancelled()
    {
        if permit.is_none() {
            permit = Some(state.streams.admit()?);
        }
        let mut wake = deadline.min(state.streams.next_tick(LOOK_INTERVAL));
        if let Ok(micros @ 1..1_000_000) =
            u64::try_from(snapshot.row.time_of(generation + 1) - snapshot.now)
        {
            wake = wake.min(Instant::now() + Duration::from_micros(micros));
        }
        tokio::select! {
            () = sleep_until(wake) => {}
            () = subscription.changed() => {}
        }
        snapshot = state.sessions.snapshot(&address).await?;
    }
    Ok(snapshot)
}
