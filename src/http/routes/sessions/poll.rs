//! Which board a read wants: the present one, the next (a long poll), or an earlier one.

use std::time::Duration;

use axum::http::request::Parts;
use axum::response::Response;
use tokio::time::{Instant, sleep_until};

use super::etag;
use crate::compute::Job;
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};
use crate::http::AppState;
use crate::http::access::Caller;
use crate::sessions::model::{Snapshot, Version};
use crate::sessions::{Address, Shown};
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
    kind: Whole::at_least(0),
    doc: "Wait until (revision, generation) is past (`after_revision`, `after`).",
};

const AFTER_REVISION: Field<Whole> = Field {
    name: "after_revision",
    kind: Whole::at_least(0),
    doc: "Default: the revision at arrival. Without `after`, wait for a later revision.",
};

const WAIT: Field<Number> = Field {
    name: "wait",
    kind: Number {
        allows_zero: true,
        max: Some(60),
    },
    doc: "The seconds after which a long poll answers with the session as it is. Default 20. \
          Given alone, wait for the next generation or change.",
};

const GENERATION: Field<Whole> = Field {
    name: "generation",
    kind: Whole::at_least(0),
    doc: "Look back: the board as it last was at this generation, from `oldest_generation` to now.",
};

pub(super) const WHEN: Fields = &[&AFTER, &AFTER_REVISION, &WAIT, &GENERATION];

/// What a read waits for. With none of these it does not wait.
#[derive(Default, PartialEq)]
struct LongPoll {
    after_revision: Option<u64>,
    after: Option<u64>,
    wait: Option<f64>,
}

/// Has `answer` answer with the session that `values` ask for, unless the client has that board
/// already.
pub(super) async fn with_session<F: Future<Output = Result<Response>>>(
    address: &Address,
    values: &mut Values,
    request: &Parts,
    state: &AppState,
    answer: impl FnOnce(Shown, Job) -> F,
) -> Result<Response> {
    let caller = Caller::of(&request.extensions);
    let past = values.take(&GENERATION);
    let poll = LongPoll {
        after_revision: values.take(&AFTER_REVISION),
        after: values.take(&AFTER),
        wait: values.take(&WAIT),
    };
    let snapshot = if poll == LongPoll::default() {
        state.sessions.snapshot(address).await?
    } else if past.is_none() {
        poll.wait_for(address, &caller, state).await?
    } else {
        return Err(
            Code::InvalidRequest.error("`generation` looks back and a long poll waits; give one")
        );
    };

    let generation = past.unwrap_or(snapshot.shown_generation());
    if let Some(not_modified) = etag::not_modified(&request.headers, &snapshot.session, generation)
    {
        return Ok(not_modified);
    }

    let job = caller.job(state);
    let shown = match past {
        Some(generation) => state.sessions.look_back(snapshot, generation, &job).await?,
        None => state.sessions.show(snapshot, &job).await?,
    };
    answer(shown, job).await
}

impl LongPoll {
    /// The version that the client has, for a session that is as in `snapshot` when it comes.
    fn seen(&self, snapshot: &Snapshot) -> Version {
        let present = snapshot.version();
        match self.after_revision {
            // With no generation, only a later revision will do.
            Some(revision) => Version {
                revision,
                generation: self.after.unwrap_or(MAX_SAFE_INTEGER),
            },
            None => Version {
                generation: self.after.unwrap_or(present.generation),
                ..present
            },
        }
    }

    /// The session once it has moved on, or when the wait is over.
    async fn wait_for(
        &self,
        address: &Address,
        caller: &Caller,
        state: &AppState,
    ) -> Result<Snapshot> {
        let deadline = Instant::now() + Duration::from_secs_f64(self.wait.unwrap_or(DEFAULT_WAIT));
        let mut snapshot = state.sessions.snapshot(address).await?;
        let address = address.pinned_to(&snapshot.session);
        let mut subscription = state.sessions.subscribe(snapshot.session.uid);

        let seen = self.seen(&snapshot);
        let is_over = |snapshot: &Snapshot| {
            snapshot.version() > seen
                || Instant::now() >= deadline
                || state.streams.draining.is_cancelled()
        };
        if is_over(&snapshot) {
            return Ok(snapshot);
        }

        let _permit = state.streams.admit(caller.share())?;
        while !is_over(&snapshot) {
            let mut wake = deadline.min(state.streams.next_tick(LOOK_INTERVAL));
            if let Some(wait) = time_until(seen.generation + 1, &snapshot) {
                wake = wake.min(Instant::now() + wait);
            }
            tokio::select! {
                () = sleep_until(wake) => {}
                () = subscription.changed() => {}
            }
            snapshot = state.sessions.snapshot(&address).await?;
        }
        Ok(snapshot)
    }
}

/// How long the clock takes to reach `generation`, if it will before the next look.
fn time_until(generation: u64, snapshot: &Snapshot) -> Option<Duration> {
    let micros = snapshot.session.clock.time_of(generation) - snapshot.now;
    let wait = Duration::from_micros(u64::try_from(micros).ok()?);
    (!wait.is_zero() && wait < LOOK_INTERVAL).then_some(wait)
}
