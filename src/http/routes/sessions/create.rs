//! `POST /sessions`.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::{IntoResponse, Response};

use super::session::{self, Session};
use super::{DISPLAY, SETTINGS};
use crate::error::Result;
use crate::http::openapi::form;
use crate::http::request::blueprint::Blueprint;
use crate::http::request::fields::{RULE, SOURCE, TOPOLOGY};
use crate::http::request::form::Form;
use crate::http::response::Compression;
use crate::http::{Shared, request};
use crate::sessions::{Frame, Sessions};

form!(
    NewSession = Form {
        fields: &[SOURCE, &[&TOPOLOGY, &RULE], SETTINGS, DISPLAY],
        example: r#"{"pattern":"glider","width":8,"height":6,"rate":10,"name":"my glider"}"#,
        body_optional: false,
    }
);

/// Create a session
///
/// A finite world, a torus unless told `bounded`, that evolves whether or not anyone looks. The board is given as for
/// `POST /step`. A size with no source is an empty world. For a pattern file or name with no size, each side is the
/// least multiple of 64 that is at least twice the pattern's.
#[utoipa::path(
    post, path = "/sessions", tag = "sessions", params(NewSession),
    request_body(content((NewSession = "application/json"), (String = "text/plain", example = "bo$2bo$3o!"))),
    responses((
        status = CREATED, description = "The session at generation 0", body = Session,
        headers(("Location" = String, description = "The session's path")),
    )),
)]
pub(in crate::http) async fn create_session(State(shared): State<Shared>, request: Request) -> Result<Response> {
    let (compression, job) = (Compression::negotiate(request.headers(), &shared.config), shared.compute.job());
    let mut values = request::read(request, &NewSession::FORM, &job).await?;
    let (settings, display) = (super::settings(&values)?, super::display(&values)?);
    let blueprint = Blueprint::read(&mut values)?;
    let effort = blueprint.effort();
    let world =
        job.run(effort, |job| blueprint.into_session_world(job, |size| Sessions::admit_size(job.limits(), size)));

    let answer = async |frame: Frame| {
        let location = [(LOCATION, format!("/sessions/{}", frame.head.row.id))];
        Ok((StatusCode::CREATED, location, session::respond(frame, display, compression, &job).await?).into_response())
    };
    shared.sessions.create(world.await?, &settings, &job, answer).await
}
