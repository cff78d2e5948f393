//! `POST /sessions`: a world from a source, or from another session.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::LOCATION;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};

use super::answer::{self, Extras, SessionBody};
use super::fields::{self, SETTINGS, VISITORS_TTL, Wish};
use crate::error::{Code, Result};
use crate::http::access::{Caller, Scope, Token};
use crate::http::openapi::form;
use crate::http::response::Compression;
use crate::http::routes::from::{self, FROM_GENERATION, Original};
use crate::http::{AppState, request};
use crate::placement::{Built, Purpose};
use crate::sessions::model::{NEVER, Session};
use crate::sessions::{self, Address, Shown};
use crate::wire::input::field::{Field, Then};
use crate::wire::input::fields::{FORMAT, PLACEMENT, TOPOLOGY, VIEWPORT};
use crate::wire::input::form::Form;
use crate::wire::input::rule::{RULE, RULE_TEXT};
use crate::wire::input::scalars::Text;
use crate::wire::input::sources::SOURCES;

const ID: Field<Then<Text, Arc<str>>> = Field {
    name: "id",
    kind: Then {
        kind: Text(64),
        then: |id| {
            let invalid =
                || Code::InvalidRequest.error("an id is 1 to 64 of A-Z, a-z, 0-9, _ and -");
            Address::is_valid_id(&id)
                .then(|| id.into())
                .ok_or_else(invalid)
        },
    },
    doc: "A chosen id: 1 to 64 of `A-Z a-z 0-9 _ -`. If it is taken the answer is 409, so a retry \
          is safe.",
};

const FROM: Field<Text> = Field {
    doc: "A session to copy as it is now: cells, generation, rule, topology and settings. Fields \
          given beside it win. Not together with a source.",
    ..from::FROM
};

form!(
    NewSession = Form {
        fields: &[
            SOURCES,
            PLACEMENT,
            &[&TOPOLOGY, &RULE, &RULE_TEXT, &ID, &FROM, &FROM_GENERATION],
            SETTINGS,
            &[&FORMAT],
            VIEWPORT
        ],
        example: r#"{"pattern":"glider","width":8,"height":6,"rate":10,"name":"my glider"}"#,
        body_optional: false,
    }
);

/// Create a session
///
/// A world that evolves whether or not anyone looks: by default a torus, and with `topology` also
/// the infinite plane. The board is given as for `POST /step`. With no source the world is empty.
/// For a pattern file or name with no size, each side is the least multiple of 64 that is at least
/// twice the pattern's.
///
/// A visitor of a public server gets `token`, without which the session can't be opened again.
#[utoipa::path(
    post,
    path = "/sessions",
    tag = "sessions",
    params(NewSession),
    request_body(content(
        (NewSession = "application/json"),
        (String = "text/plain", example = "bo$2bo$3o!"),
    )),
    responses((
        status = CREATED,
        description = "The new session",
        body = SessionBody,
        headers(("Location" = String, description = "The session's path")),
    )),
)]
pub(crate) async fn create_session(
    State(state): State<AppState>,
    caller: Caller,
    request: Request,
) -> Result<Response> {
    let compression = Compression::negotiate(request.headers(), &state.config);
    let prefix = path_prefix(request.headers()).to_owned();
    let job = caller.job(&state);

    let mut values = request::read(request, &NewSession::FORM, &job).await?;
    let wish = Wish::take(&mut values);
    let mut settings = fields::settings(&mut values, &caller)?;
    let id = values.take(&ID);
    if id.is_some() && !caller.is_operator() {
        return Err(Code::Forbidden.error("choosing an `id` needs the API key"));
    }
    let mut blueprint = values.take_blueprint()?;

    let mut generation = 0;
    let mut inherited = None;
    if let Some(original) = Original::take(&mut values)? {
        let original = original.copy(&mut blueprint, &caller, &job, &state).await?;
        inherited = Some(original.session().settings());
        generation = original.generation;
    }

    let purpose = Purpose::Session {
        max_cells: state.config.limits.max_session_cells,
    };
    let Built {
        world, warnings, ..
    } = job
        .run(blueprint.effort(), move |job| blueprint.build(purpose, job))
        .await?;
    if let Some(mut inherited) = inherited {
        // What the copy may not have is left behind.
        inherited
            .ttl_seconds
            .take_if(|seconds| !caller.is_operator() && !VISITORS_TTL.contains(seconds));
        inherited.reseeding.take_if(|_| world.edges().is_none());
        settings = settings.or(inherited);
    }
    let new = sessions::NewSession {
        id,
        world,
        generation,
        settings,
    };

    let answer = async |shown: Shown| {
        let location = [(
            LOCATION,
            format!("{prefix}/sessions/{}", shown.session().id),
        )];
        let extras = Extras {
            warnings,
            token: owners_token(shown.session(), &state),
        };
        let session = answer::respond(shown, wish, extras, compression, &job).await?;
        Ok((StatusCode::CREATED, location, session).into_response())
    };
    state.sessions.create(new, &job, answer).await
}

/// Only a visitor needs one.
fn owners_token(session: &Session, state: &AppState) -> Option<String> {
    let key = state
        .config
        .api_key()
        .filter(|_| session.client.is_some())?;
    let token = Token {
        scope: Scope::Owner,
        expires_at: NEVER,
        uid: session.uid,
        id: session.id.clone(),
    };
    Some(token.sign(key))
}

/// The part of the path that a proxy says it has taken off, if that is a plain path on this host.
fn path_prefix(headers: &HeaderMap) -> &str {
    let header = headers.get("x-forwarded-prefix");
    let prefix = header
        .and_then(|prefix| prefix.to_str().ok())
        .unwrap_or_default();

    let is_plain = prefix
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"/-._~%".contains(&byte));
    let is_on_this_host = prefix.starts_with('/') && !prefix.starts_with("//");
    if is_plain && is_on_this_host {
        prefix.trim_end_matches('/')
    } else {
        ""
    }
}
