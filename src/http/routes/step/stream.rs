//! `POST /step` as NDJSON. A chunk is computed only when the client has taken the one before, and
//! no thread is held in between.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use tracing::{Instrument, Span};

use super::plan::{Evolution, Plan};
use crate::compute::{Effort, Job, shutting_down};
use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::problem::Problem;
use crate::http::streams::UNBUFFERED;
use crate::wire::output::Output;

/// A chunk is sent once it is this large or this old.
const CHUNK_BYTES: usize = 64 << 10;
const CHUNK_AGE: Duration = Duration::from_millis(2);

/// Whole lines, and what comes after them: the end, more of the evolution, or a failure.
type Chunk = (Bytes, Option<Result<Evolution>>);

pub(super) async fn respond(plan: Plan, job: Job, state: &AppState) -> Result<Response> {
    let permit = state.streams.admit()?;
    // A failure before the first board gets a status of its own.
    let (first, next) = job
        .run(Effort::UNKNOWN, move |job| chunk(plan.start(job)?, job))
        .await?;

    let (draining, span) = (state.streams.draining.clone(), Span::current());
    let rest = stream::unfold(next, move |next| {
        let _held_while_streaming = &permit;
        let (job, draining) = (job.clone(), draining.clone());
        let following = async move {
            let outcome = match next? {
                Ok(_) if draining.is_cancelled() => Err(shutting_down()),
                Ok(evolution) => {
                    job.run(Effort::UNKNOWN, move |job| chunk(evolution, job))
                        .await
                }
                Err(error) => Err(error),
            };
            Some(outcome.unwrap_or_else(|error| (error_line(error), None)))
        };
        following.instrument(span.clone())
    });
    let lines = stream::iter([first]).chain(rest).map(Ok::<_, Infallible>);
    Ok((
        [(CONTENT_TYPE, "application/x-ndjson"), UNBUFFERED],
        Body::from_stream(lines),
    )
        .into_response())
}

fn chunk(mut evolution: Evolution, job: &Job) -> Result<Chunk> {
    let (mut out, start) = (Output::new(job)?, Instant::now());
    out.check_room(evolution.presentation.least_len(evolution.fixed_bounds()))?;
    line(&mut evolution, &mut out, job)?;
    // The limit of an answer is meant for a line, so a chunk must stay well under it.
    let full = CHUNK_BYTES.min(job.limits().max_answer.0 as usize / 4);
    while !evolution.finished && out.len() < full && start.elapsed() < CHUNK_AGE {
        let whole_lines = out.len();
        if let Err(error) = line(&mut evolution, &mut out, job) {
            out.truncate(whole_lines);
            return Ok((out.finish(), Some(Err(error))));
        }
    }
    Ok((out.finish(), (!evolution.finished).then_some(Ok(evolution))))
}

fn line(evolution: &mut Evolution, out: &mut Output, job: &Job) -> Result<()> {
    evolution.advance(job)?;
    out.push("{")?;
    out.push_fields(&evolution.take_header())?;
    out.push(",")?;
    evolution.presentation.write_fields(
        &evolution.world,
        evolution.world.generation(),
        out,
        job,
    )?;
    out.push("}\n")
}

fn error_line(error: Error) -> Bytes {
    format!("{}\n", serde_json::json!({ "error": Problem::from(error) })).into()
}
