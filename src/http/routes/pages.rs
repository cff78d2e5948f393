//! The pages that are built into the binary. They load nothing from other hosts.

use std::sync::Arc;

use axum::Router;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS,
};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;

use crate::error::{Code, Result};
use crate::http::AppState;

const VIEWER_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src \
    'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";
/// The one page that other sites may frame. Nothing on it changes anything.
const EMBED_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";
/// Swagger UI draws its icons from data URLs, and shows a picture in an answer from a blob.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' \
    'unsafe-inline'; img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

macro_rules! file {
    ($name:literal) => {
        ($name, include_str!(concat!("../../viewer/", $name)))
    };
}

const VIEWER_FILES: &[(&str, &str)] = &[
    file!("address.js"),
    file!("analysis.js"),
    file!("api.js"),
    file!("board.js"),
    file!("camera.js"),
    file!("catalogue.js"),
    file!("clipboard.js"),
    file!("controls.js"),
    file!("credentials.js"),
    file!("curl.js"),
    file!("dom.js"),
    file!("embed.css"),
    file!("embed.js"),
    file!("export.js"),
    file!("fates.js"),
    file!("feed.js"),
    file!("figures.js"),
    file!("file-form.js"),
    file!("files.js"),
    file!("first-visit.js"),
    file!("frame.js"),
    file!("framing.js"),
    file!("geometry.js"),
    file!("gestures.js"),
    file!("icon.svg"),
    file!("keys.js"),
    file!("layout.css"),
    file!("main.js"),
    file!("messages.js"),
    file!("my-worlds.js"),
    file!("new-world.js"),
    file!("outbox.js"),
    file!("palette.js"),
    file!("past.js"),
    file!("patterns.js"),
    file!("picture.js"),
    file!("rules.js"),
    file!("seams.js"),
    file!("session-list.js"),
    file!("share.js"),
    file!("sources.js"),
    file!("stamp.js"),
    file!("states.js"),
    file!("status.js"),
    file!("stream.js"),
    file!("style.css"),
    file!("this-world.js"),
    file!("viewer.js"),
    file!("viewport.js"),
    file!("wording.js"),
    file!("world-form.js"),
    file!("world.js"),
];

pub(crate) fn routes() -> Router<AppState> {
    let page = |(name, text): (&'static str, &'static str), policy| {
        get(async move || respond(name, text, policy))
    };
    let mut routes = Router::new()
        .route("/", page(file!("index.html"), VIEWER_POLICY))
        .route("/embed", page(file!("embed.html"), EMBED_POLICY))
        .route("/docs", page(file!("docs.html"), DOCS_POLICY))
        // The links of the pages are relative, so that they work under a proxy's prefix.
        .route("/docs/", get(async || Redirect::permanent("../docs")))
        .route("/docs/docs.js", page(file!("docs.js"), DOCS_POLICY));
    for &file in VIEWER_FILES {
        routes = routes.route(&format!("/viewer/{}", file.0), page(file, VIEWER_POLICY));
    }
    for name in ["swagger-ui.css", "swagger-ui-bundle.js"] {
        routes = routes.route(
            &format!("/docs/{name}"),
            get(async move || swagger_file(name)),
        );
    }
    routes
}

fn swagger_file(name: &'static str) -> Result<impl IntoResponse> {
    let file = utoipa_swagger_ui::serve(name, Arc::default())
        .ok()
        .flatten();
    let file = file.ok_or_else(|| Code::Internal.error(format!("{name} is not built in")))?;
    Ok(respond(name, file.bytes, DOCS_POLICY))
}

fn respond(name: &'static str, body: impl IntoResponse, policy: &'static str) -> impl IntoResponse {
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let headers = [
        (CONTENT_TYPE, content_type),
        (CONTENT_SECURITY_POLICY, policy),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, [(CACHE_CONTROL, "no-cache")], body)
}
