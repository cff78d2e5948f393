//! `POST /sessions`.

use axum::extract::{Request, State};
use axum::http::header::LOCATION;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};

use super::answer::{self, SessionBody};
use super::fields::{self, PRESENTATION, SETTINGS};
use crate::compute::Job;
use crate::error::Result;
use crate::http::request::fields::{PLACEMENT, RULE, TOPOLOGY};
use crate::http::request::form::{Form, form};
use crate::http::request::sources::SOURCES;
use crate::http::response::Compression;
use crate::http::{AppState, request};
use crate::placement::{Built, Purpose};
use crate::sessions::Session;

form!(
    NewSession = Form {
        fields: &[SOURCES, PLACEMENT, &[&TOPOLOGY, &RULE], SETTINGS, PRESENTATION],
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
        status = CREATED, description = "The session at generation 0", body = SessionBody,
        headers(("Location" = String, description = "The session's path")),
    )),
)]
pub(crate) async fn create_session(State(state): State<AppState>, request: Request) -> Result<Response> {
    let (compression, job) = (Compression::negotiate(request.headers(), &state.config), Job::new(&state.compute));
    let prefix = path_prefix(request.headers());
    let mut values = request::read(request, &NewSession::FORM, &job).await?;
    let (settings, presentation) = (fields::settings(&mut values), fields::presentation(&mut values));
    let (blueprint, _) = values.take_blueprint()?;
    let Built { world, warnings, .. } =
        job.run(blueprint.effort(), |job| blueprint.build(Purpose::Session, job)).await?;

    let answer = async |session: Session| {
        let location = [(LOCATION, format!("{prefix}/sessions/{}", session.snapshot.row.id))];
        Ok((StatusCode::CREATED, location, answer::respond(session, presentation, warnings, compression, &job).await?)
            .into_response())
    };
    state.sessions.create(world, &settings, &job, answer).await
}

/// The part of the path that a proxy says it has taken off, if that is a plain path on this host.
fn path_prefix(headers: &HeaderMap) -> String {
    let prefix = headers.get("x-forwarded-prefix").and_then(|prefix| prefix.to_str().ok()).unwrap_or_default();
    let is_plain = prefix.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-._~%".contains(&byte));
    if is_plain && prefix.starts_with('/') && !prefix.starts_with("//") { prefix.trim_end_matches('/') } else { "" }
        .into()
}
