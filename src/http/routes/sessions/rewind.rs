//! `POST /sessions/{id}/rewind`.

use axum::extract::{Request, State};
use axum::response::Response;

use super::answer::SessionBody;
use super::change::ChangeRequest;
use super::fields::{IF_REVISION, IfMatch, SessionId};
use crate::error::{Code, Result};
use crate::http::AppState;
use crate::http::openapi::form;
use crate::sessions::{Address, Change, Rewind};
use crate::wire::input::field::Field;
use crate::wire::input::fields::{FORMAT, VIEWPORT};
use crate::wire::input::form::Form;
use crate::wire::input::scalars::{Flag, Whole};

const GENERATION: Field<Whole> = Field {
    name: "generation",
    kind: Whole::at_least(0),
    doc: "From `oldest_generation` to now.",
};
const UNDO: Field<Flag> = Field {
    name: "undo",
    kind: Flag,
    doc: "Return to just before the last change of cells or rule.",
};

form!(
    SessionRewind = Form {
        fields: &[&[&GENERATION, &UNDO, &IF_REVISION], &[&FORMAT], VIEWPORT],
        example: r#"{"generation":0}"#,
        body_optional: false
    }
);

/// Rewind or undo
///
/// Returns to an earlier board and generation, under the rule of that time. It is a new revision,
/// drops what came after, and keeps `paused` and `rate`.
#[utoipa::path(
    post,
    path = "/sessions/{id}/rewind",
    tag = "sessions",
    params(SessionId, IfMatch, SessionRewind),
    request_body = SessionRewind,
    responses((status = OK, description = "The session as it was", body = SessionBody)),
)]
pub(crate) async fn rewind_session(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    let mut request = ChangeRequest::read(request, &SessionRewind::FORM, &state).await?;
    let rewind = match (
        request.values.take(&GENERATION),
        request.values.take(&UNDO).unwrap_or(false),
    ) {
        (Some(generation), false) => Rewind::To(generation),
        (None, true) => Rewind::Undo,
        _ => return Err(Code::InvalidRequest.error("give either `generation` or `\"undo\": true`")),
    };
    request
        .apply(Change::Rewind(rewind), &address, &state)
        .await
}
