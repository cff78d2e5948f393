//! Lists of `[x, y]`.

use utoipa::openapi::schema::{ArrayBuilder, Schema};

use super::cursor::Cursor;
use super::field::Bulk;
use super::scalars::{Coordinate, Raw, Scalar};
use crate::error::{Code, Result, excerpt};
use crate::placement::Points;

pub(crate) const LIST: Bulk<Points> = Bulk { read, schema };

pub(super) fn schema(doc: &'static str) -> Schema {
    let pair = ArrayBuilder::new()
        .items(Coordinate.describe())
        .min_items(Some(2))
        .max_items(Some(2));
    ArrayBuilder::new()
        .items(pair)
        .description(Some(doc))
        .into()
}

pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Points> {
    let misshapen = |what: &str, found: &str| {
        let advice = "send [x, y] pairs of whole numbers within ±(2^53 - 1), such as [[1,0],[2,1]]";
        Code::InvalidBoard.error(format!("{what} is {}; {advice}", excerpt(found)))
    };
    if !cursor.eat(b'[') {
        return Err(misshapen("it", cursor.raw()?));
    }
    let mut points = cursor.job.memory().buffer(0)?.hold(Vec::new());
    cursor.items(b']', |cursor, index| {
        let start = cursor.rest;
        let Some(cell) = pair(cursor) else {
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

fn pair(cursor: &mut Cursor<'_>) -> Option<(i64, i64)> {
    let x = coordinate_after(b'[', cursor)?;
    let y = coordinate_after(b',', cursor)?;
    cursor.eat(b']').then_some((x, y))
}

fn coordinate_after(byte: u8, cursor: &mut Cursor<'_>) -> Option<i64> {
    if !cursor.eat(byte) {
        return None;
    }
    Coordinate.read(Raw::Json(cursor.raw().ok()?))
}
