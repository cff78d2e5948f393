//! `random`: a seeded soup.

use life_engine::Grid;

use super::Given;
use crate::compute::Job;
use crate::error::Result;
use crate::http::format::Format;
use crate::http::request::cursor::Cursor;
use crate::http::request::field::{Bulk, Field};
use crate::http::request::form::Form;
use crate::http::request::scalars::{Number, Whole};
use crate::http::request::values::Values;
use crate::placement::Source;

pub(super) const FIELD: Field<Bulk<Given>> = Field {
    name: "random",
    kind: Bulk { read, schema: |doc| FORM.object_schema().description(Some(doc)).build().into() },
    doc: "A soup of `width` × `height`. SplitMix64 started at `seed` makes one draw a cell, row by row, and the cell \
          is alive when `(draw >> 11) / 2^53 < density`.",
};

const DENSITY: Field<Number> =
    Field { name: "density", kind: Number { zero: true, max: Some(1) }, doc: "Default 0.5." };
const SEED: Field<Whole> = Field { name: "seed", kind: Whole(0, u64::MAX), doc: "Default 0." };
const FORM: Form = Form { fields: &[&[&DENSITY, &SEED]], example: r#"{"density":0.5,"seed":1}"#, body_optional: false };

fn read(cursor: &mut Cursor<'_>) -> Result<Given> {
    let mut values = Values::from_object(cursor, &FORM)?;
    let (density, seed) = (values.take(&DENSITY).unwrap_or(0.5), values.take(&SEED).unwrap_or(0));
    let make = Box::new(move |width, height, job: &Job| {
        Ok(job.metered(|budget| Grid::random_within(width, height, density, seed, budget))?.value)
    });
    Ok(Given::new(Source::Sized { field: FIELD.name, input_len: 0, make }, Format::Matrix))
}
