//! `GET /sessions/{id}`. Which board it shows is decided in [`poll`](super::poll).

use axum::extract::{Request, State};
use axum::response::Response;

use super::answer::{self, Extras, SessionBody};
use super::fields::{SessionId, Wish};
use super::poll::{WHEN, with_session};
use crate::error::Result;
use crate::http::openapi::form;
use crate::http::response::Compression;
use crate::http::{AppState, request};
use crate::sessions::Address;
use crate::wire::input::fields::{FORMAT, VIEWPORT};
use crate::wire::input::form::Form;

form!(ReadQuery = Form::query(&[&[&FORMAT], VIEWPORT, WHEN]));

/// Read a session
///
/// The session now; with `after`, once it has moved on; or with `generation`, as it was.
#[utoipa::path(
    get,
    path = "/sessions/{id}",
    tag = "sessions",
    params(SessionId, ReadQuery),
    responses(
        (status = OK, description = "The session", body = SessionBody),
        (status = NOT_MODIFIED, description = "`If-None-Match` names the present board"),
    ),
)]
pub(crate) async fn read_session(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    let (request, _) = request.into_parts();
    let mut values = request::read_query(request.uri.query(), &ReadQuery::FORM)?;
    let wish = Wish::take(&mut values);
    let compression = Compression::negotiate(&request.headers, &state.config);
    let answer =
        async |shown, job| answer::respond(shown, wish, Extras::default(), compression, &job).await;
    with_session(&address, &mut values, &request, &state, answer).await
}
