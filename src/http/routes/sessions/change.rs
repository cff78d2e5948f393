//! `PATCH /sessions/{id}`, `POST /sessions/{id}/step` and `DELETE /sessions/{id}`.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use uuid::Uuid;

use super::session::{self, Session};
use super::{DISPLAY, IF_REVISION, SETTINGS, SessionId};
use crate::compute::Job;
use crate::config::MAX_SAFE_INTEGER;
use crate::error::Result;
use crate::http::openapi::form;
use crate::http::request::fields::RULE;
use crate::http::request::form::{Field, Form, Values};
use crate::http::request::kinds::Whole;
use crate::http::response::Compression;
use crate::http::{Shared, request};
use crate::sessions::Change;

const GENERATIONS: Field<Whole> =
    Field { name: "generations", kind: Whole(0, MAX_SAFE_INTEGER), doc: "How far to jump. Default 1." };

form!(
    SessionPatch = Form {
        fields: &[SETTINGS, &[&RULE, &IF_REVISION], DISPLAY],
        example: r#"{"paused":true}"#,
        body_optional: false,
    }
);

form!(
    SessionStep = Form {
        fields: &[&[&GENERATIONS, &IF_REVISION], DISPLAY],
        example: r#"{"generations":100}"#,
        body_optional: true,
    }
);

/// A request to change a session, read as far as the three changing routes are alike.
pub(super) struct Changing {
    pub(super) values: Values,
    pub(super) job: Job,
    compression: Compression,
}

impl Changing {
    pub(super) async fn read(request: Request, form: &'static Form, shared: &Shared) -> Result<Self> {
        let (compression, job) = (Compression::negotiate(request.headers(), &shared.config), shared.compute.job());
        Ok(Self { values: request::read(request, form, &job).await?, job, compression })
    }

    pub(super) async fn apply(self, change: Change, id: Uuid, shared: &Shared) -> Result<Response> {
        let (display, if_revision) = (super::display(&self.values)?, self.values.get(&IF_REVISION)?);
        let answer = |frame| session::respond(frame, display, self.compression, &self.job);
        shared.sessions.change(id, &change, if_revision, &self.job, answer).await
    }
}

/// Change a session's settings
///
/// Pausing, resuming and a new rate restart the clock from the generation shown.
#[utoipa::path(
    patch, path = "/sessions/{id}", tag = "sessions", params(SessionId, SessionPatch), request_body = SessionPatch,
    responses((status = OK, description = "The session after the change", body = Session)),
)]
pub(in crate::http) async fn patch_session(
    State(shared): State<Shared>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<Response> {
    let changing = Changing::read(request, &SessionPatch::FORM, &shared).await?;
    let rule = changing.values.get(&RULE)?.map(|rule| rule.parse()).transpose()?;
    let change = Change::Settings(super::settings(&changing.values)?, rule);
    changing.apply(change, id, &shared).await
}

/// Jump ahead
///
/// Moves the session and its clock ahead, paused or not, wholly or not at all. The body may be empty.
#[utoipa::path(
    post, path = "/sessions/{id}/step", tag = "sessions", params(SessionId, SessionStep), request_body = Option<SessionStep>,
    responses((status = OK, description = "The session after the jump", body = Session)),
)]
pub(in crate::http) async fn step_session(
    State(shared): State<Shared>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<Response> {
    let changing = Changing::read(request, &SessionStep::FORM, &shared).await?;
    let change = Change::Step(changing.values.get(&GENERATIONS)?.unwrap_or(1));
    changing.apply(change, id, &shared).await
}

/// Delete a session
#[utoipa::path(
    delete, path = "/sessions/{id}", tag = "sessions", params(SessionId),
    responses((status = NO_CONTENT, description = "It is gone")),
)]
pub(in crate::http) async fn delete_session(
    State(shared): State<Shared>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<StatusCode> {
    // An `if_revision` here would otherwise be ignored, by a client that relies on it.
    Values::from_query(request.uri().query(), &const { Form::query(&[]) })?;
    shared.sessions.delete(id).await.map(|()| StatusCode::NO_CONTENT)
}
