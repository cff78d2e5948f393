//! `POST` and `PUT /sessions/{id}/cells`.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use life_engine::{Grid, Rect};

use super::answer::SessionBody;
use super::change::ChangeRequest;
use super::fields::{IF_REVISION, IfMatch, PRESENTATION, SessionId};
use crate::compute::{Effort, Held, Job};
use crate::error::{Code, Result};
use crate::http::AppState;
use crate::placement::{Placement, Points, inside};
use crate::sessions::store::Row;
use crate::sessions::{Address, Change};
use crate::wire::input::field::{Bulk, Field};
use crate::wire::input::fields::PLACEMENT;
use crate::wire::input::form::{Form, form};
use crate::wire::input::points::LIST;
use crate::wire::input::sources::SOURCES;

const ALIVE: Field<Bulk<Points>> = Field {
    name: "alive",
    kind: LIST,
    doc: "`[x, y]` of cells to bring to life.",
};
const DEAD: Field<Bulk<Points>> = Field {
    name: "dead",
    kind: LIST,
    doc: "`[x, y]` of cells to kill.",
};

form!(
    CellEdit = Form {
        fields: &[
            &[&ALIVE, &DEAD],
            SOURCES,
            PLACEMENT,
            &[&IF_REVISION],
            PRESENTATION
        ],
        example: r#"{"alive":[[1,0],[2,1]],"dead":[[0,0]]}"#,
        body_optional: false,
    }
);

form!(
    NewCells = Form {
        fields: &[SOURCES, PLACEMENT, &[&IF_REVISION], PRESENTATION],
        example: r#"{"random":{},"width":8,"height":6}"#,
        body_optional: true
    }
);

/// Edit cells
///
/// Takes `alive` and `dead`, or else a source, placed as for `POST /step`, whose live cells are
/// added. A cell outside the world, or in both lists, is an error.
#[utoipa::path(
    post, path = "/sessions/{id}/cells", tag = "sessions", params(SessionId, IfMatch, CellEdit),
    request_body(content((CellEdit = "application/json"), (String = "text/plain", example = "bo$2bo$3o!"))),
    responses((status = OK, description = "The session after the edit", body = SessionBody)),
)]
pub(crate) async fn edit_cells(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    let mut request = ChangeRequest::read(request, &CellEdit::FORM, &state).await?;
    let ChangeRequest {
        values,
        job,
        warnings,
        ..
    } = &mut request;
    let (alive, dead, (placement, _)) = (
        values.take(&ALIVE),
        values.take(&DEAD),
        values.take_placement()?,
    );
    if (alive.is_none() && dead.is_none()) == placement.is_empty() {
        return Err(Code::InvalidRequest.error(
            "give either `alive` and `dead` (one will do), or a source such as `pattern` with its \
             `x` and `y`",
        ));
    }

    // A session's size never changes, so the cells can be checked before it is this change's turn.
    let row = state.sessions.snapshot(&address).await?.row;
    let world = Rect::new(0, 0, row.width, row.height);
    let change = if placement.is_empty() {
        let listed = [&alive, &dead]
            .into_iter()
            .flatten()
            .map(|list| list.len() as u64)
            .sum::<u64>();
        job.run(Effort::bytes(world.area() / 8 + 32 * listed), move |job| {
            from_lists(alive, dead, world, job)
        })
        .await?
    } else {
        Change::Edit {
            alive: stamp(placement, &row, warnings, job).await?,
            dead: job.memory().work(0)?.hold(Vec::new()).into(),
        }
    };
    request
        .apply(change, &address.pinned_to(&row), &state)
        .await
}

/// Replace all cells
///
/// Takes a source, placed as for `POST /step`. With none, the world is cleared. The generation goes
/// on.
#[utoipa::path(
    put, path = "/sessions/{id}/cells", tag = "sessions", params(SessionId, IfMatch, NewCells),
    request_body(content((NewCells = "application/json"), (String = "text/plain", example = "bo$2bo$3o!"))),
    responses((status = OK, description = "The session with its new cells", body = SessionBody)),
)]
pub(crate) async fn replace_cells(
    State(state): State<AppState>,
    address: Address,
    request: Request,
) -> Result<Response> {
    let mut request = ChangeRequest::read(request, &NewCells::FORM, &state).await?;
    let ((placement, _), row) = (
        request.values.take_placement()?,
        state.sessions.snapshot(&address).await?.row,
    );
    let grid = match placement.is_empty() {
        true => None,
        false => Some(stamp(placement, &row, &mut request.warnings, &request.job).await?),
    };
    request
        .apply(Change::Replace(grid), &address.pinned_to(&row), &state)
        .await
}

async fn stamp(
    placement: Placement,
    row: &Row,
    warnings: &mut Vec<String>,
    job: &Job,
) -> Result<Arc<Held<Grid>>> {
    let (size, rule) = ((row.width, row.height), row.rule);
    let (grid, its_warnings) = job
        .run(Effort::UNKNOWN, move |job| {
            placement.into_stamp(size, rule, job)
        })
        .await?;
    warnings.extend(its_warnings);
    Ok(grid.into())
}

fn from_lists(
    alive: Option<Points>,
    dead: Option<Points>,
    world: Rect,
    job: &Job,
) -> Result<Change> {
    let checked = |list: Option<Points>, field: &str| {
        let memory = job
            .memory()
            .work(list.as_ref().map_or(0, |list| list.memory.bytes()))?;
        let cells = list
            .iter()
            .flat_map(|list| list.iter())
            .map(|&(x, y)| inside(x, y, world));
        cells
            .collect::<Result<Vec<_>>>()
            .map(|cells| memory.hold(cells))
            .map_err(|error| error.in_field(field))
    };
    let mut born = job
        .memory()
        .work(world.area() / 8)?
        .hold(Grid::new(world.width as usize, world.height as usize));
    checked(alive, ALIVE.name)?
        .iter()
        .for_each(|&(x, y)| born.set(x, y, true));
    let dead = checked(dead, DEAD.name)?;
    match dead.iter().find(|&&(x, y)| born.get(x, y)) {
        Some((x, y)) => Err(Code::InvalidRequest
            .error(format!("the cell ({x}, {y}) is in both `alive` and `dead`"))),
        None => Ok(Change::Edit {
            alive: born.into(),
            dead: dead.into(),
        }),
    }
}
