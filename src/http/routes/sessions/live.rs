//! `GET /sessions/{id}/live.png` and `live.txt`: a moving world for a client that runs no code.

use axum::extract::{RawQuery, State};
use axum::response::Response;
use bytes::Bytes;
use uuid::Uuid;

use super::fields::SessionId;
use super::watcher::{Channel, FPS, watch};
use crate::compute::Job;
use crate::error::{Code, Error, Result};
use crate::http::access::Caller;
use crate::http::openapi::{Binary, form};
use crate::http::response::TEXT;
use crate::http::streams::{Rendering, Trace};
use crate::http::{AppState, request};
use crate::sessions::{Address, Shown};
use crate::wire::input::fields::VIEWPORT;
use crate::wire::input::form::Form;
use crate::wire::input::look::LOOK;
use crate::wire::look::{Look, Style};
use crate::wire::output::picture::Canvas;
use crate::wire::output::{Output, terminal};
use crate::wire::viewport::Viewport;

const NEXT_PICTURE: &str = "--life-server-frame\r\nContent-Type: image/png\r\n\r\n";
/// Chromium shows nothing from another origin until it has seen this much, and a small picture is
/// less.
const SNIFFED_BYTES: usize = 1024;

form!(LivePictureQuery = Form::query(&[&[&FPS], VIEWPORT, LOOK]));
form!(LiveTextQuery = Form::query(&[&[&FPS], VIEWPORT]));

/// Watch a session in an `<img>`
///
/// PNG pictures, each of which replaces the one before.
#[utoipa::path(
    get,
    path = "/sessions/{id}/live.png",
    tag = "sessions",
    params(SessionId, LivePictureQuery),
    responses((
        status = OK,
        description = "The pictures",
        body = Binary,
        content_type = "multipart/x-mixed-replace",
    )),
)]
pub(crate) async fn live_png(
    State(state): State<AppState>,
    caller: Caller,
    address: Address,
    RawQuery(query): RawQuery,
) -> Result<Response> {
    let mut values = request::read_query(query.as_deref(), &LivePictureQuery::FORM)?;
    watch(
        Pictures {
            viewport: values.take_viewport(),
            look: values.take_moving_look(),
            watcher: Uuid::new_v4(),
        },
        &address,
        values.take(&FPS),
        caller,
        state,
    )
    .await
}

/// Watch a session in a terminal
///
/// Frames of block characters, for a bare `curl`. Without `window` or `reduce`, a world is reduced
/// to fit 80 × 24 characters.
#[utoipa::path(
    get,
    path = "/sessions/{id}/live.txt",
    tag = "sessions",
    params(SessionId, LiveTextQuery),
    responses((status = OK, description = "The frames", body = String)),
)]
pub(crate) async fn live_txt(
    State(state): State<AppState>,
    caller: Caller,
    address: Address,
    RawQuery(query): RawQuery,
) -> Result<Response> {
    let mut values = request::read_query(query.as_deref(), &LiveTextQuery::FORM)?;
    watch(
        Terminal(values.take_viewport()),
        &address,
        values.take(&FPS),
        caller,
        state,
    )
    .await
}

#[derive(Clone)]
struct Pictures {
    viewport: Viewport,
    look: Look,
    watcher: Uuid,
}

impl Channel for Pictures {
    const CONTENT_TYPE: &str = "multipart/x-mixed-replace; boundary=life-server-frame";
    const KEEPS_FRAME: bool = true;

    fn opening(&self) -> String {
        let padding = ".".repeat(SNIFFED_BYTES);
        format!("--life-server-frame\r\nPadding: {padding}\r\nContent-Type: image/png\r\n\r\n")
    }

    fn rendering(&self) -> Rendering {
        Rendering::Picture {
            viewport: self.viewport,
            look: self.look.clone(),
            only_for: (self.look.style == Style::Age).then_some(self.watcher),
        }
    }

    fn frame(
        &self,
        shown: Shown,
        before: Option<&Trace>,
        job: &Job,
    ) -> Result<(Bytes, Option<Trace>)> {
        let before = match before {
            Some(Trace::Shades(shades)) => Some(shades),
            _ => None,
        };
        let mut out = Output::new(job)?;
        let canvas = Canvas::of(&shown.world, self.viewport, &self.look, job)?;
        let shades = canvas.write_png_frame(&shown.world, before, &mut out, job)?;

        // A browser shows a picture only when the next one begins, which in a paused world would be
        // never.
        out.push(["\r\n", NEXT_PICTURE].concat())?;
        Ok((out.finish(), shades.map(Trace::Shades)))
    }

    fn heartbeat(&self) -> Option<&'static str> {
        None
    }

    /// The part that the last frame has opened gets its picture again.
    fn ending(&self, _: &str, _: Option<Error>, last_frame: &[u8]) -> Vec<u8> {
        let picture = last_frame.strip_suffix(NEXT_PICTURE.as_bytes());
        [picture.unwrap_or_default(), b"--life-server-frame--\r\n"].concat()
    }
}

#[derive(Clone, Copy)]
struct Terminal(Viewport);

impl Channel for Terminal {
    const CONTENT_TYPE: &str = TEXT;

    fn opening(&self) -> String {
        terminal::CLEAR.into()
    }

    fn rendering(&self) -> Rendering {
        Rendering::Terminal(self.0)
    }

    fn frame(&self, shown: Shown, _: Option<&Trace>, job: &Job) -> Result<(Bytes, Option<Trace>)> {
        let mut out = Output::new(job)?;
        terminal::write_frame(&shown.world, shown.generation, self.0, &mut out, job)?;
        Ok((out.finish(), None))
    }

    fn heartbeat(&self) -> Option<&'static str> {
        Some(terminal::NOTHING)
    }

    /// An error's own words may quote a client's.
    fn ending(&self, _: &str, cause: Option<Error>, _: &[u8]) -> Vec<u8> {
        match cause.map(|cause| cause.code) {
            None => "",
            Some(Code::NotFound) => "The session has been deleted.\n",
            Some(Code::Unauthorized) => "The token has expired.\n",
            Some(_) => "The stream has failed.\n",
        }
        .into()
    }
}
