//! `boards`: the boards of a batch, as JSON or as a `.npy` body.

use life_engine::Batch;
use utoipa::openapi::{ArrayBuilder, RefOr, Schema};

use super::cursor::Cursor;
use super::field::{Bulk, Field};
use super::sources::board;
use crate::compute::Held;
use crate::error::{Code, Result, excerpt};

pub(crate) struct Boards {
    pub(crate) batch: Held<Batch>,
    pub(crate) is_npy: bool,
}

pub(crate) const FIELD: Field<Bulk<Boards>> = Field {
    name: "boards",
    kind: Bulk { read, schema },
    doc: "Boards of one size, each as rows of 0 and 1, or of the rule's states.",
};

fn schema(doc: &'static str) -> Schema {
    ArrayBuilder::new()
        .items(RefOr::T(board::schema("A board.")))
        .description(Some(doc))
        .into()
}

fn read(cursor: &mut Cursor<'_>) -> Result<Boards> {
    if !cursor.eat(b'[') {
        return Err(Code::InvalidBoard.error(format!(
            "it is {}, not an array of boards",
            excerpt(cursor.raw()?)
        )));
    }
    // A cell takes at least two bytes of text, and the batch may double its room, as may the board
    // being read.
    let bytes_for_two_states = cursor.rest.len() as u64 / 4;
    let mut batch = cursor
        .job
        .memory()
        .work(bytes_for_two_states)?
        .hold(Batch::new(0, 0));
    cursor.items(b']', |cursor, index| {
        let grid = board::read_grid(cursor)
            .map_err(|error| error.code.error(format!("board {index}, {}", error.detail)))?;
        if index == 0 {
            *batch = Batch::new(grid.width(), grid.height());
        }
        batch
            .reservation()
            .grow_to(bytes_for_two_states * grid.bits_per_cell() as u64)?;
        Ok(batch.push(&grid)?)
    })?;
    Ok(Boards {
        batch,
        is_npy: false,
    })
}
