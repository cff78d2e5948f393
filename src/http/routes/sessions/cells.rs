//! `POST /sessions/{id}/cells`.

use axum::extract::{Request, State};
use axum::response::Response;
use life_engine::{Grid, Rect};

use super::change::Changing;
use super::session::Session;
use super::{DISPLAY, IF_REVISION, SessionId};
use crate::compute::Effort;
use crate::error::{Code, Result};
use crate::http::Shared;
use crate::http::openapi::form;
use crate::http::request::blueprint::Placement;
use crate::http::request::fields::{SOURCE, points_schema};
use crate::http::request::form::{CellsField, Form};
use crate::http::request::lists::Points;
use crate::http::request::loaded::inside;
use crate::sessions::Change;

const ALIVE: CellsField =
    CellsField { name: "alive", schema: points_schema, doc: "`[x, y]` of cells to bring to life." };
const DEAD: CellsField = CellsField { name: "dead", schema: points_schema, doc: "`[x, y]` of cells to kill." };

form!(
    CellEdit = Form {
        fields: &[&[&ALIVE, &DEAD], SOURCE, &[&IF_REVISION], DISPLAY],
        example: r#"{"alive":[[1,0],[2,1]],"dead":[[0,0]]}"#,
        body_optional: false,
    }
);

/// Edit cells
///
/// Takes `alive` and `dead`, or else a source, placed as for `POST /step`, whose live cells are added. A cell outside
/// the world, or in both lists, is an error.
#[utoipa::path(
    post, path = "/sessions/{id}/cells", tag = "sessions", params(SessionId, CellEdit),
    request_body(content((CellEdit = "application/json"), (String = "text/plain", example = "bo$2bo$3o!"))),
    responses((status = OK, description = "The session after the edit", body = Session)),
)]
pub(in crate::http) async fn edit_cells(
    State(shared): State<Shared>,
    SessionId(id): SessionId,
    request: Request,
) -> Result<Response> {
    let mut changing = Changing::read(request, &CellEdit::FORM, &shared).await?;
    let Changing { values, job, .. } = &mut changing;
    let (alive, dead, placement) = (values.take_list(&ALIVE), values.take_list(&DEAD), Placement::read(values)?);
    if (alive.is_none() && dead.is_none()) == placement.is_empty() {
        return Err(Code::InvalidRequest.error(
            "give either `alive` and `dead` (one will do), or a source such as `pattern` with its `x` and `y`",
        ));
    }

    // A session's size never changes, so the cells can be checked before it is this change's turn.
    let row = shared.sessions.head(id).await?.row;
    let world = Rect::new(0, 0, row.width, row.height);
    let change = if placement.is_empty() {
        let listed = [&alive, &dead].into_iter().flatten().map(|list| list.cells.len() as u64).sum::<u64>();
        let bytes = world.area() / 8 + 32 * listed;
        job.run(Effort::bytes(bytes), move |job| job.claim(bytes).and_then(|()| from_lists(alive, dead, world))).await?
    } else {
        let alive = job.run(Effort::UNKNOWN, move |job| placement.into_stamp((world.width, world.height), job)).await?;
        Change::Cells { alive: alive.into(), dead: [].into() }
    };
    changing.apply(change, id, &shared).await
}

fn from_lists(alive: Option<Points>, dead: Option<Points>, world: Rect) -> Result<Change> {
    let checked = |list: Option<Points>, field: &CellsField| {
        let cells = list.iter().flat_map(|list| &list.cells).map(|&(x, y)| inside(x, y, world));
        cells.collect::<Result<Vec<_>>>().map_err(|error| error.in_field(field.name))
    };
    let mut born = Grid::new(world.width as usize, world.height as usize);
    checked(alive, &ALIVE)?.into_iter().for_each(|(x, y)| born.set(x, y, true));
    let dead = checked(dead, &DEAD)?;
    match dead.iter().find(|&&(x, y)| born.get(x, y)) {
        Some((x, y)) => Err(Code::InvalidRequest.error(format!("the cell ({x}, {y}) is in both `alive` and `dead`"))),
        None => Ok(Change::Cells { alive: born.into(), dead: dead.into() }),
    }
}
