//! `GET /sessions/{id}/events`: a stream whose frames are server-sent events.

use axum::extract::{RawQuery, State};
use axum::response::Response;
use bytes::Bytes;

use super::answer::{self, Extras};
use super::fields::{SessionId, Wish};
use super::watcher::{Channel, FPS, watch};
use crate::compute::{Effort, Job};
use crate::error::{Code, Error, Result};
use crate::http::access::Caller;
use crate::http::openapi::form;
use crate::http::problem::Problem;
use crate::http::streams::{Rendering, Trace};
use crate::http::{AppState, request};
use crate::sessions::model::Version;
use crate::sessions::{Address, Shown};
use crate::wire::format::Format;
use crate::wire::input::fields::{FORMAT_OF_SERIES, VIEWPORT};
use crate::wire::input::form::Form;
use crate::wire::output::board::LongLists;
use crate::wire::output::{Baseline, Output};

form!(EventsQuery = Form::query(&[&[&FORMAT_OF_SERIES, &FPS], VIEWPORT]));

/// Watch a session
///
/// Server-sent events. A `board` event carries the session and has the id `revision-generation`;
/// the first comes at once, and the others when the session has moved on. A slow reader skips
/// ahead. A `deleted` event ends the stream, as does a `problem` event, which carries a problem
/// document. Comments keep a quiet stream open.
///
/// With `format=changes`, an event lists the cells that differ from the event before. The first,
/// and any whose list would be longer than the board, has `reset` and the board as `packed`.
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
    caller: Caller,
    address: Address,
    RawQuery(query): RawQuery,
) -> Result<Response> {
    let mut values = request::read_query(query.as_deref(), &EventsQuery::FORM)?;
    let wish = Wish {
        format: values.take(&FORMAT_OF_SERIES),
        viewport: values.take_viewport(),
    };
    watch(Events(wish), &address, values.take(&FPS), caller, state).await
}

#[derive(Clone, Copy)]
struct Events(Wish);

impl Channel for Events {
    const CONTENT_TYPE: &str = "text/event-stream";

    fn rendering(&self) -> Rendering {
        let Wish { format, viewport } = self.0;
        Rendering::Event { format, viewport }
    }

    fn frame(
        &self,
        shown: Shown,
        before: Option<&Trace>,
        job: &Job,
    ) -> Result<(Bytes, Option<Trace>)> {
        let presentation = self.0.presentation_of(&shown.world);
        let Version {
            revision,
            generation,
        } = shown.version();
        let world = &shown.world;

        let mut out = Output::new(job)?;
        out.room_for(presentation.least_len(Some(world.bounds())))?;
        out.push(format!("event: board\nid: {revision}-{generation}\ndata: "))?;
        answer::begin(&shown, &Extras::default(), &mut out)?;
        let baseline = if let Some(Trace::Cells(before)) = before {
            Some(presentation.write_changes(
                world,
                generation,
                before,
                LongLists::Reset,
                &mut out,
                job,
            )?)
        } else {
            presentation.write_fields(world, generation, &mut out, job)?;
            let is_first = presentation.format == Format::Changes;
            is_first
                .then(|| Baseline::of(world, presentation.viewport, job))
                .transpose()?
        };
        out.push("}\n\n")?;
        Ok((out.finish(), baseline.map(Trace::Cells)))
    }

    fn effort(&self, shown: &Shown) -> Effort {
        self.0
            .presentation_of(&shown.world)
            .effort(shown.world.bounds(), 1)
    }

    fn heartbeat(&self) -> Option<&'static str> {
        Some(": heartbeat\n\n")
    }

    fn ending(&self, id: &str, cause: Option<Error>, _: &[u8]) -> Vec<u8> {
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
