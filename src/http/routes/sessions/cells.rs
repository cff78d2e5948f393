//! `POST` and `PUT /sessions/{id}/cells`. A session's size never changes, so the cells are read,
//! placed and checked before it is the change's turn.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use life_engine::Edges;

use super::answer::SessionBody;
use super::change::ChangeRequest;
use super::fields::{IF_REVISION, IfMatch, REWIND_TO, SessionId};
use crate::compute::{Effort, Held, Job, POINTS_PER_SLICE};
use crate::error::{Code, Result};
use crate::http::AppState;
use crate::http::access::Scope;
use crate::http::openapi::form;
use crate::placement::{Overflow, Placed, Placement, Points};
use crate::sessions::model::Session;
use crate::sessions::{Address, Change, Edit};
use crate::wire::input::field::{Bulk, Field};
use crate::wire::input::fields::{FORMAT, PLACEMENT, VIEWPORT};
use crate::wire::input::form::Form;
use crate::wire::input::points;
use crate::wire::input::scalars::Flag;
use crate::wire::input::sources::SOURCES;

/// The most cells that a token of the scope `draw` sets in one change.
const MOST_DRAWN: u128 = 4096;

const ALIVE: Field<Bulk<Points>> = Field {
    name: "alive",
    kind: points::LIVE,
    doc: "`[x, y]` of cells to bring to life, or `[x, y, state]`.",
};
const DEAD: Field<Bulk<Points>> = Field {
    name: "dead",
    kind: points::DEAD,
    doc: "`[x, y]` of cells to kill.",
};

const WRAP: Field<Flag> = Field {
    name: "wrap",
    kind: Flag,
    doc: "On a torus, let cells beyond an edge come in at the other.",
};

form!(
    CellEdit = Form {
        fields: &[
            &[&ALIVE, &DEAD],
            SOURCES,
            PLACEMENT,
            &[&WRAP, &REWIND_TO, &IF_REVISION],
            &[&FORMAT],
            VIEWPORT
        ],
        example: r#"{"alive":[[1,0],[2,1]],"dead":[[0,0]]}"#,
        body_optional: false,
    }
);

form!(
    NewCells = Form {
        fields: &[
            SOURCES,
            PLACEMENT,
            &[&WRAP, &REWIND_TO, &IF_REVISION],
            &[&FORMAT],
            VIEWPORT
        ],
        example: r#"{"random":{},"width":8,"height":6}"#,
        body_optional: true
    }
);

/// Edit cells
///
/// Takes `alive` and `dead`, or else a source, placed as for `POST /step`, whose live cells are
/// added. A cell in both lists is an error, and so is one outside the world, unless it is to
/// `wrap`.
#[utoipa::path(
    post,
    path = "/sessions/{id}/cells",
    tag = "sessions",
    params(SessionId, IfMatch, CellEdit),
    request_body(content(
        (CellEdit = "application/json"),
        (String = "text/plain", example = "bo$2bo$3o!"),
    )),
    responses((status = OK, description = "The session after the edit", body = SessionBody)),
)]
pub(crate) async fn edit_cells(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    let mut request = ChangeRequest::read(request, &CellEdit::FORM, &state).await?;
    let alive = request.values.take(&ALIVE);
    let dead = request.values.take(&DEAD);
    let placement = request.values.take_placement()?;

    let has_lists = alive.is_some() || dead.is_some();
    let has_source = !placement.is_empty();
    if has_lists == has_source {
        return Err(Code::InvalidRequest.error(
            "give either `alive` and `dead` (one will do), or a source such as `pattern` with its \
             `x` and `y`",
        ));
    }

    let session = state.sessions.snapshot(&address).await?.session;
    let edit = if has_lists {
        let overflow = take_overflow(&mut request, &session)?;
        from_lists(alive, dead, &session, overflow, &request.job).await?
    } else {
        Edit {
            alive: stamp(placement, &session, &mut request).await?,
            dead: request.job.memory().work(0)?.hold(Vec::new()),
        }
    };
    let edit = match request.caller.token() {
        Some(token) if token.scope == Scope::Draw => {
            let effort = pass_over(&session);
            request.job.run(effort, |_| as_drawing(edit)).await?
        }
        _ => edit,
    };
    request
        .apply_in_past_if_asked(
            Change::Edit(Arc::new(edit)),
            &address.pinned_to(&session),
            &state,
        )
        .await
}

/// Replace all cells
///
/// Takes a source, placed as for `POST /step`. With none, the world is cleared. The generation goes
/// on.
#[utoipa::path(
    put,
    path = "/sessions/{id}/cells",
    tag = "sessions",
    params(SessionId, IfMatch, NewCells),
    request_body(content(
        (NewCells = "application/json"),
        (String = "text/plain", example = "bo$2bo$3o!"),
    )),
    responses((status = OK, description = "The session with its new cells", body = SessionBody)),
)]
pub(crate) async fn replace_cells(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    let mut request = ChangeRequest::read(request, &NewCells::FORM, &state).await?;
    let placement = request.values.take_placement()?;

    let session = state.sessions.snapshot(&address).await?.session;
    let change = if placement.is_empty() {
        Change::Clear
    } else {
        Change::Replace(Arc::new(stamp(placement, &session, &mut request).await?))
    };
    request
        .apply_in_past_if_asked(change, &address.pinned_to(&session), &state)
        .await
}

fn take_overflow(request: &mut ChangeRequest, session: &Session) -> Result<Overflow> {
    match request.values.take(&WRAP) {
        Some(true) if session.shape.edges() == Some(Edges::Torus) => Ok(Overflow::Wrap),
        Some(true) => Err(Code::InvalidRequest
            .error("`wrap` needs a torus with no shift, which this session is not")),
        Some(false) | None => Ok(Overflow::Refuse),
    }
}

/// The effort of going once through the cells of an edit.
fn pass_over(session: &Session) -> Effort {
    let size = session.shape.size();
    size.map_or(Effort::UNKNOWN, |size| Effort::bytes(size.cells() / 8))
}

fn as_drawing(edit: Edit) -> Result<Edit> {
    match edit.size() {
        0..=MOST_DRAWN => Ok(edit),
        size => Err(Code::Forbidden.error(format!(
            "that sets {size} cells, and the scope `draw` allows {MOST_DRAWN} in one change"
        ))),
    }
}

/// The source's cells in their places. Its warnings join those of the `request`.
async fn stamp(
    placement: Placement,
    session: &Session,
    request: &mut ChangeRequest,
) -> Result<Held<Placed>> {
    let size = session.shape.size();
    let rule = session.rule.clone();
    let overflow = take_overflow(request, session)?;
    let stamp = request
        .job
        .run(Effort::UNKNOWN, move |job| {
            placement.into_stamp(size, &rule, overflow, job)
        })
        .await?;
    request.warnings.extend(stamp.warnings);
    Ok(stamp.cells)
}

async fn from_lists(
    alive: Option<Points>,
    dead: Option<Points>,
    session: &Session,
    overflow: Overflow,
    job: &Job,
) -> Result<Edit> {
    /// A listed cell takes about as long to check as this many bytes to read.
    const BYTES_PER_POINT: u64 = 32;

    let none = || job.memory().work(0).map(|memory| memory.hold(Vec::new()));
    let mut alive = alive.map_or_else(none, Ok)?;
    let mut dead = dead.map_or_else(none, Ok)?;

    let (size, rule) = (session.shape.size(), session.rule.clone());
    let listed = (alive.len() + dead.len()) as u64;
    let effort = pass_over(session).and(Effort::bytes(BYTES_PER_POINT * listed));
    job.run(effort, move |job| {
        // So that a list of `changes` can be sent back as it is.
        let emptied = alive.iter().filter(|&&(_, _, state)| state == 0).count();
        dead.make_room(emptied)?;
        dead.extend(alive.extract_if(.., |&mut (_, _, state)| state == 0));

        let stamp = Placement::of_points(alive).into_stamp(size, &rule, overflow, job);
        let alive = stamp.map_err(|error| error.in_field(ALIVE.name))?.cells;

        let born = alive.view();
        let mut pace = job.pace(POINTS_PER_SLICE);
        for (x, y, _) in dead.iter_mut() {
            pace.spend(1)?;
            if let Some(size) = size {
                let place = overflow.place(*x, *y, size.bounds());
                let (column, row) = place.map_err(|error| error.in_field(DEAD.name))?;
                (*x, *y) = (column as i64, row as i64);
            }
            if born.is_alive(*x, *y) {
                return Err(Code::InvalidRequest
                    .error(format!("the cell ({x}, {y}) is in both `alive` and `dead`")));
            }
        }
        Ok(Edit { alive, dead })
    })
    .await
}
