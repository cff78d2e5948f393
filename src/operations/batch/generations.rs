//! A batch's `generations`: a number or a rising list, or else a number with `every` or `start`.

use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, ObjectBuilder, Schema, Type};

use crate::error::{Code, Result};
use crate::operations::schedule::Schedule;
use crate::wire::input::cursor::Cursor;
use crate::wire::input::field::{Field, Kind};
use crate::wire::input::scalars::{Raw, Scalar, Whole};
use crate::wire::input::values::Values;

const ONE: Whole = Whole::at_least(0);
const MOST: usize = 10_000;

pub(super) const GENERATIONS: Field<Generations> = Field {
    name: "generations",
    kind: Generations,
    doc: "The generations to return: a number, or a rising list, which is `0,1,5` in a query. A \
          number is the only one, unless there is `every` or `start`. Default 1.",
};

pub(super) struct Generations;

/// All that are to be returned.
pub(super) fn take(values: &mut Values) -> Result<Vec<u64>> {
    let list = values.take(&GENERATIONS).unwrap_or(vec![1]);
    let last = list.last().copied().unwrap_or_default();
    let Some(schedule) = Schedule::take(values, last)? else {
        return Ok(list);
    };
    if list.len() > 1 {
        return Err(
            Code::InvalidRequest.error("with `every` or `start`, `generations` is one number")
        );
    }
    let count = schedule.count();
    if count > MOST as u64 {
        return Err(Code::LimitExceeded.error(format!(
            "that would be {count} generations of each board, and the limit is {MOST}; raise \
             `every` or `start`"
        )));
    }
    Ok((0..count).map(|index| schedule.generation(index)).collect())
}

fn add(list: &mut Vec<u64>, next: u64) -> Result<()> {
    if let Some(&last) = list.last()
        && last >= next
    {
        return Err(
            Code::InvalidRequest.error(format!("the list must rise, but {next} follows {last}"))
        );
    }
    if list.len() == MOST {
        return Err(Code::InvalidRequest.error(format!("the list may have {MOST} numbers at most")));
    }
    list.push(next);
    Ok(())
}

/// Reads `0,1,5`, with or without brackets.
fn read_text(text: &str) -> Result<Vec<u64>> {
    let text = text.trim();
    let inside = text
        .strip_prefix('[')
        .and_then(|text| text.strip_suffix(']'));

    let mut list = Vec::new();
    for number in inside.unwrap_or(text).split(',') {
        add(&mut list, Raw::Query(number).read(&ONE)?)?;
    }
    Ok(list)
}

impl Kind for Generations {
    type Value = Vec<u64>;

    fn read_json(&self, cursor: &mut Cursor<'_>) -> Result<Vec<u64>> {
        let mut list = Vec::new();
        match cursor.peek() {
            Some(b'"') => return read_text(&cursor.string()?),
            _ if cursor.eat(b'[') => {
                cursor.items(b']', |cursor, _| add(&mut list, ONE.read_json(cursor)?))?
            }
            _ => list.push(ONE.read_json(cursor)?),
        }
        if list.is_empty() {
            Err(Code::InvalidRequest.error("the list is empty"))
        } else {
            Ok(list)
        }
    }

    fn read_query(&self, text: &str) -> Option<Result<Vec<u64>>> {
        Some(read_text(text))
    }

    fn schema(&self, doc: &'static str) -> Schema {
        let list = ArrayBuilder::new()
            .items(ONE.describe())
            .min_items(Some(1))
            .max_items(Some(MOST));
        let text = ObjectBuilder::new()
            .schema_type(Type::String)
            .pattern(Some("^[0-9]+(,[0-9]+)*$"));
        AnyOfBuilder::new()
            .item(ONE.describe())
            .item(list)
            .item(text)
            .description(Some(doc))
            .into()
    }
}
