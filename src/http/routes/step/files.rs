//! `GET /step.gif` and its kin: `GET /step` with the kind of answer in the path, so that a picture
//! has a URL.

use axum::extract::{Request, State};
use axum::response::Response;

use super::{StepRequest, respond};
use crate::error::Result;
use crate::http::AppState;
use crate::http::openapi::Binary;
use crate::wire::format::Format;
use crate::wire::media::Media;

macro_rules! route {
    ($summary:literal, $name:ident, $path:literal, $body:ident as $content_type:literal, $media:expr, $format:expr) => {
        #[utoipa::path(
            get,
            path = $path,
            tag = "step",
            summary = $summary,
            description = "As `GET /step` with that `Accept`.",
            params(StepRequest),
            responses(
                (status = OK, description = "The file", body = $body, content_type = $content_type),
                (status = NOT_MODIFIED, description = "`If-None-Match` names this answer"),
            ),
        )]
        pub(crate) async fn $name(State(state): State<AppState>, request: Request) -> Result<Response> {
            respond(request, $media, $format, &state).await
        }
    };
}

route!("The last board as a picture", step_png, "/step.png", Binary as "image/png", Media::Png, None);
route!("The boards as an animation", step_gif, "/step.gif", Binary as "image/gif", Media::Gif, None);
route!("The last board as a drawing", step_svg, "/step.svg", String as "image/svg+xml", Media::Svg, None);
route!("The last board as RLE", step_rle, "/step.rle", String as "text/plain", Media::Text, Some(Format::Rle));
route!("The last board as rows", step_txt, "/step.txt", String as "text/plain", Media::Text, Some(Format::Rows));
