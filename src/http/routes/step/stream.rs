//! `POST /step` as NDJSON. A chunk is computed only when the client has taken the one before, and no thread is held
//! in between.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use tracing::{Instrument, Span};

use super::buffered::Laws;
use super::plan::{Plan, Run};
use crate::compute::{Effort, Job, shutting_down};
use crate::error::{Error, Result};
use crate::http::problem::Problem;
use crate::http::response::Sink;
use crate::http::{Shared, UNBUFFERED};

/// A chunk is sent once it is this large or this old.
const CHUNK_BYTES: usize = 64 << 10;
const CHUNK_AGE: Duration = Duration::from_millis(2);

/// Whole lines, and what comes after them: the end, more of the run, or a failure.
type Chunk = (Bytes, Option<Result<Run>>);

pub(super) async fn respond(plan: Plan, job: Job, shared: &Shared) -> Result<Response> {
    let permit = shared.admit_stream()?;
    // A failure before the first board gets a status of its own.
    let (first, next) = job.run(Effort::UNKNOWN, move |job| chunk(plan.start(job)?, job)).await?;

    let (draining, span) = (shared.draining.clone(), Span::current());
    let rest = stream::unfold(next, move |next| {
        let _held_while_streaming = &permit;
        let (job, draining) = (job.clone(), draining.clone());
        let following = async move {
            let outcome = match next? {
                Ok(_) if draining.is_cancelled() => Err(shutting_down()),
                Ok(run) => job.run(Effort::UNKNOWN, move |job| chunk(run, job)).await,
                Err(error) => Err(error),
            };
            Some(outcome.unwrap_or_else(|error| (error_line(error), None)))
        };
        following.instrument(span.clone())
    });
    let lines = stream::iter([first]).chain(rest).map(Ok::<_, Infallible>);
    Ok(([(CONTENT_TYPE, "application/x-ndjson"), UNBUFFERED], Body::from_stream(lines)).into_response())
}

fn chunk(mut run: Run, job: &Job) -> Result<Chunk> {
    let (mut sink, start) = (Sink::new(job), Instant::now());
    sink.check_room(run.display.least_len(run.fixed_bounds()))?;
    line(&mut run, &mut sink, job)?;
    // The limit of an answer is meant for a line, so a chunk must stay well under it.
    let full = CHUNK_BYTES.min(job.limits().max_answer.0 as usize / 4);
    while !run.finished && sink.len() < full && start.elapsed() < CHUNK_AGE {
        let whole_lines = sink.len();
        if let Err(error) = line(&mut run, &mut sink, job) {
            sink.truncate(whole_lines);
            return Ok((sink.finish(), Some(Err(job.explain(error)))));
        }
    }
    Ok((sink.finish(), (!run.finished).then_some(Ok(run))))
}

fn line(run: &mut Run, sink: &mut Sink, job: &Job) -> Result<()> {
    run.advance(job)?;
    sink.push("{")?;
    sink.push_fields(&Laws::of(&run.world))?;
    sink.push(",")?;
    run.display.write_fields(&run.world, run.world.generation(), sink, job)?;
    sink.push("}\n")
}

fn error_line(error: Error) -> Bytes {
    format!("{}\n", serde_json::json!({ "error": Problem::from(error) })).into()
}
