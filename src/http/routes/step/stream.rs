//! `POST /step` as NDJSON. A chunk is computed only when the client has taken the one before, and
//! no thread is held in between.

use std::convert::Infallible;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio_util::sync::CancellationToken;
use tracing::{Instrument, Span};

use crate::compute::{Effort, Job, shutting_down};
use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::problem::Problem;
use crate::http::response::accept::content_type;
use crate::http::streams::UNBUFFERED;
use crate::operations::step::{Chunk, Next, Plan};
use crate::wire::media::Media;

pub(super) async fn respond(plan: Plan, job: Job, state: &AppState) -> Result<Response> {
    let permit = state.streams.admit(job.share())?;
    // A failure before the first board gets a status of its own.
    let first = job
        .run(Effort::UNKNOWN, |job| {
            Box::new(plan.start(job)?).next_chunk(job)
        })
        .await?;

    let draining = state.streams.draining.clone();
    let span = Span::current();
    let rest = stream::unfold(first.next, move |next| {
        let _held_while_streaming = &permit;
        let chunk = following(next, job.clone(), draining.clone()).instrument(span.clone());
        async { chunk.await.map(|chunk| (chunk.lines, chunk.next)) }
    });
    let lines = stream::iter([first.lines])
        .chain(rest)
        .map(Ok::<_, Infallible>);

    let headers = [(CONTENT_TYPE, content_type(Media::Ndjson)), UNBUFFERED];
    Ok((headers, Body::from_stream(lines)).into_response())
}

/// None when the stream has ended.
async fn following(next: Next, job: Job, draining: CancellationToken) -> Option<Chunk> {
    let outcome = match next {
        Next::End => return None,
        Next::Failure(error) => Err(error),
        Next::More(_) if draining.is_cancelled() => Err(shutting_down()),
        Next::More(evolution) => {
            job.run(Effort::UNKNOWN, |job| evolution.next_chunk(job))
                .await
        }
    };
    Some(outcome.unwrap_or_else(last_line))
}

fn last_line(error: Error) -> Chunk {
    let line = serde_json::json!({ "error": Problem::from(error) });
    Chunk {
        lines: format!("{line}\n").into(),
        next: Next::End,
    }
}
