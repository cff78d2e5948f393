//! `GET /sessions/{id}/events`: a stream whose frames are server-sent events.

use axum::extract::{RawQuery, State};
use axum::response::Response;
use bytes::Bytes;

use super::answer::{self, Envelope};
use super::fields::{self, PRESENTATION, SessionId};
use super::watcher::{Channel, FPS, watch};
use crate::compute::Job;
use crate::error::{Code, Error, Result};
use crate::http::openapi::form;
use crate::http::problem::Problem;
use crate::http::streams::Rendering;
use crate::http::{AppState, request};
use crate::sessions::model::Version;
use crate::sessions::{Address, Shown};
use crate::wire::input::form::Form;
use crate::wire::output::board::Presentation;

form!(EventsQuery = Form::query(&[PRESENTATION, &[&FPS]]));

/// Watch a session
///
/// Server-sent events. A `board` event carries the session and has the id `revision-generation`;
/// the first comes at once, and the others when the session has moved on. A slow reader skips
/// ahead. A `deleted` event ends the stream, as does a `problem` event, which carries a problem
/// document. Comments keep a quiet stream open.
#[utoipa::path(
    get,
    path = "/sessions/{id}/events",
    tag = "sessions",
    params(SessionId, EventsQuery),
    responses((
        status = OK,
        description = "The events",
        body = String,
        content_type = "text/event-stream",
    )),
)]
pub(crate) async fn watch_session(
    State(state): State<AppState>,
    address: Address,
    RawQuery(query): RawQuery,
) -> Result<Response> {
    let mut values = request::read_query(query.as_deref(), &EventsQuery::FORM)?;
    watch(
        Events(fields::presentation(&mut values)),
        &address,
        values.take(&FPS),
        state,
    )
    .await
}

#[derive(Clone, Copy)]
struct Events(Presentation);

impl Channel for Events {
    const CONTENT_TYPE: &str = "text/event-stream";

    fn rendering(self) -> Rendering {
        Rendering::Event(self.0)
    }

    async fn frame(self, shown: Shown, job: &Job) -> Result<Bytes> {
        let Version {
            revision,
            generation,
        } = shown.version();
        let event = Envelope {
            before: format!("event: board\nid: {revision}-{generation}\ndata: "),
            after: "\n\n",
        };
        answer::write(shown, self.0, Vec::new(), event, job).await
    }

    fn heartbeat(self) -> Option<&'static str> {
        Some(": heartbeat\n\n")
    }

    fn ending(self, id: &str, cause: Option<Error>, _: &[u8]) -> Vec<u8> {
        let event = match cause {
            // The client is to reconnect.
            None => String::new(),
            Some(cause) if cause.code == Code::NotFound => {
                format!("event: deleted\ndata: {{\"id\":\"{id}\"}}\n\n")
            }
            Some(cause) => {
                let problem = serde_json::json!(Problem::from(cause));
                format!("event: problem\ndata: {problem}\n\n")
            }
        };
        event.into()
    }
}
