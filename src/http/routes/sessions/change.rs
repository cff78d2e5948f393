//! `PATCH /sessions/{id}`, `POST /sessions/{id}/step` and `DELETE /sessions/{id}`.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;

use super::answer::{self, Extras, SessionBody};
use super::etag;
use super::fields::{self, IF_REVISION, IfMatch, REWIND_TO, SETTINGS, SessionId, Wish};
use crate::compute::{Effort, Job};
use crate::error::{Code, Result};
use crate::http::access::{Caller, Scope};
use crate::http::openapi::form;
use crate::http::response::Compression;
use crate::http::{AppState, request};
use crate::placement::WantedRule;
use crate::sessions::{Address, Change, Precondition};
use crate::wire::input::field::Field;
use crate::wire::input::fields::{FORMAT, VIEWPORT};
use crate::wire::input::form::Form;
use crate::wire::input::rule::{RULE, RULE_TEXT};
use crate::wire::input::scalars::Whole;
use crate::wire::input::values::Values;

const GENERATIONS: Field<Whole> = Field {
    name: "generations",
    kind: Whole::at_least(0),
    doc: "How far to jump. Default 1.",
};

form!(
    SessionPatch = Form {
        fields: &[
            SETTINGS,
            &[&RULE, &RULE_TEXT, &REWIND_TO, &IF_REVISION],
            &[&FORMAT],
            VIEWPORT
        ],
        example: r#"{"paused":true}"#,
        body_optional: false,
    }
);

form!(
    SessionStep = Form {
        fields: &[&[&GENERATIONS, &IF_REVISION], &[&FORMAT], VIEWPORT],
        example: r#"{"generations":100}"#,
        body_optional: true,
    }
);

form!(DeleteQuery = Form::query(&[&[&IF_REVISION]]));

/// A request to change a session, read as far as the changing routes are alike.
pub(super) struct ChangeRequest {
    pub(super) values: Values,
    pub(super) caller: Caller,
    pub(super) job: Job,
    pub(super) warnings: Vec<String>,
    compression: Compression,
    precondition: Precondition,
}

impl ChangeRequest {
    pub(super) async fn read(
        request: Request,
        form: &'static Form,
        state: &AppState,
    ) -> Result<Self> {
        let compression = Compression::negotiate(request.headers(), &state.config);
        let caller = Caller::of(request.extensions());
        let job = caller.job(state);
        let precondition = etag::precondition(request.headers());
        let mut values = request::read(request, form, &job).await?;
        Ok(Self {
            warnings: values.take_warnings(),
            values,
            caller,
            job,
            compression,
            precondition,
        })
    }

    /// The same as [`apply`](Self::apply), for a form that has `rewind_to`.
    pub(super) async fn apply_in_past_if_asked(
        mut self,
        change: Change,
        address: &Address,
        state: &AppState,
    ) -> Result<Response> {
        let Some(generation) = self.values.take(&REWIND_TO) else {
            return self.apply(change, address, state).await;
        };
        if self
            .caller
            .token()
            .is_some_and(|token| token.scope < Scope::Edit)
        {
            return Err(Code::Forbidden.error("`rewind_to` needs a token of the scope `edit`"));
        }
        let change = Change::InPast(generation, Box::new(change));
        self.apply(change, address, state).await
    }

    pub(super) async fn apply(
        mut self,
        change: Change,
        address: &Address,
        state: &AppState,
    ) -> Result<Response> {
        let wish = Wish::take(&mut self.values);
        let precondition = Precondition {
            if_revision: self.values.take(&IF_REVISION),
            ..self.precondition
        };
        let answer = |shown| {
            answer::respond(
                shown,
                wish,
                Extras {
                    warnings: self.warnings.clone(),
                    token: None,
                },
                self.compression,
                &self.job,
            )
        };
        state
            .sessions
            .change(address, &change, &precondition, &self.job, answer)
            .await
    }
}

/// Change a session's settings
///
/// Pausing, resuming and a new rate restart the clock from the generation shown.
#[utoipa::path(
    patch,
    path = "/sessions/{id}",
    tag = "sessions",
    params(SessionId, IfMatch, SessionPatch),
    request_body = SessionPatch,
    responses((status = OK, description = "The session after the change", body = SessionBody)),
)]
pub(crate) async fn patch_session(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    let mut request = ChangeRequest::read(request, &SessionPatch::FORM, &state).await?;
    let rule = match request.values.take_rule_without_grid()? {
        Some(WantedRule::Known(rule)) => Some(rule),
        Some(wanted) => Some(
            request
                .job
                .run(Effort::UNKNOWN, |job| wanted.look_up(None, job))
                .await?,
        ),
        None => None,
    };
    let settings = fields::settings(&mut request.values, &request.caller)?;
    let token = request.caller.token();
    if settings.ttl_seconds.is_some() && token.is_some_and(|token| token.scope < Scope::Owner) {
        return Err(Code::Forbidden.error("`ttl_seconds` needs the API key, or the owner's token"));
    }
    let change = Change::Settings { settings, rule };
    request
        .apply_in_past_if_asked(change, &address, &state)
        .await
}

/// Jump ahead
///
/// Moves the session and its clock ahead, paused or not, wholly or not at all. The body may be
/// empty.
#[utoipa::path(
    post,
    path = "/sessions/{id}/step",
    tag = "sessions",
    params(SessionId, IfMatch, SessionStep),
    request_body = SessionStep,
    responses((status = OK, description = "The session after the jump", body = SessionBody)),
)]
pub(crate) async fn step_session(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    let mut request = ChangeRequest::read(request, &SessionStep::FORM, &state).await?;
    let change = Change::Step(request.values.take(&GENERATIONS).unwrap_or(1));
    request.apply(change, &address, &state).await
}

/// Delete a session
#[utoipa::path(
    delete,
    path = "/sessions/{id}",
    tag = "sessions",
    params(SessionId, IfMatch, DeleteQuery),
    responses((status = NO_CONTENT, description = "It is gone")),
)]
pub(crate) async fn delete_session(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<StatusCode> {
    let if_revision =
        request::read_query(request.uri().query(), &DeleteQuery::FORM)?.take(&IF_REVISION);
    let precondition = Precondition {
        if_revision,
        ..etag::precondition(request.headers())
    };
    state.sessions.delete(&address, &precondition).await?;
    Ok(StatusCode::NO_CONTENT)
}
