//! Lists of `[x, y]` and `[x, y, state]`.

use utoipa::openapi::schema::{ArrayBuilder, Schema};

use super::cursor::Cursor;
use super::field::Bulk;
use super::scalars::{Coordinate, Raw, Scalar};
use crate::error::{Code, Result, excerpt};
use crate::placement::{Point, Points};

/// What a list says of its cells.
#[derive(Clone, Copy)]
enum List {
    /// Each has the state that follows its place, or else 1.
    Live,
    Dead,
}

pub(crate) const LIVE: Bulk<Points> = Bulk {
    read: read_live,
    schema: live_schema,
};

pub(crate) const DEAD: Bulk<Points> = Bulk {
    read: |cursor| read(cursor, List::Dead),
    schema: |doc| schema(doc, 2),
};

pub(super) fn read_live(cursor: &mut Cursor<'_>) -> Result<Points> {
    read(cursor, List::Live)
}

pub(super) fn live_schema(doc: &'static str) -> Schema {
    schema(doc, 3)
}

fn schema(doc: &'static str, most_numbers: usize) -> Schema {
    let point = ArrayBuilder::new()
        .items(Coordinate.describe())
        .min_items(Some(2))
        .max_items(Some(most_numbers));
    ArrayBuilder::new()
        .items(point)
        .description(Some(doc))
        .into()
}

fn read(cursor: &mut Cursor<'_>, list: List) -> Result<Points> {
    let misshapen = |what: &str, found: &str| {
        let advice = "send [x, y] pairs of whole numbers within ±(2^53 - 1), such as [[1,0],[2,1]]";
        let more = match list {
            List::Live => ", or [x, y, state] with a state up to 255",
            List::Dead => "",
        };
        Code::InvalidBoard.error(format!("{what} is {}; {advice}{more}", excerpt(found)))
    };
    if !cursor.eat(b'[') {
        return Err(misshapen("it", cursor.raw()?));
    }

    let mut points = cursor.job.memory().buffer(0)?.hold(Vec::new());
    cursor.items(b']', |cursor, index| {
        let start = cursor.rest;
        let Some(cell) = point(cursor, list) else {
            cursor.rest = start;
            return Err(misshapen(
                &format!("point {index} (counted from 0)"),
                cursor.raw()?,
            ));
        };
        points.make_room(1)?;
        points.push(cell);
        Ok(())
    })?;
    Ok(points)
}

fn point(cursor: &mut Cursor<'_>, list: List) -> Option<Point> {
    let x = number_after(b'[', cursor)?;
    let y = number_after(b',', cursor)?;
    let state = match list {
        List::Live if cursor.peek() == Some(b',') => number_after(b',', cursor)?.try_into().ok()?,
        List::Live => 1,
        List::Dead => 0,
    };
    cursor.eat(b']').then_some((x, y, state))
}

fn number_after(byte: u8, cursor: &mut Cursor<'_>) -> Option<i64> {
    if !cursor.eat(byte) {
        return None;
    }
    Coordinate.read(Raw::Json(cursor.raw().ok()?))
}
