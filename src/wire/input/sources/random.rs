//! `random`: a seeded soup.

use life_engine::Grid;

use super::Given;
use crate::compute::Job;
use crate::error::Result;
use crate::placement::Source;
use crate::wire::format::Format;
use crate::wire::input::cursor::Cursor;
use crate::wire::input::field::{Bulk, Field, Then};
use crate::wire::input::form::Form;
use crate::wire::input::scalars::{Number, Whole};
use crate::wire::input::values::Values;

pub(super) const FIELD: Field<Then<Bulk<Soup>, Given>> = Field {
    name: "random",
    kind: Then {
        kind: SOUP,
        then: given,
    },
    doc: "A soup of `width` × `height`. SplitMix64 started at `seed` makes one draw a cell, row \
          by row, and the cell is alive when `(draw >> 11) / 2^53 < density`.",
};

pub(crate) struct Soup {
    pub(crate) density: f64,
    pub(crate) seed: u64,
}

pub(crate) const SOUP: Bulk<Soup> = Bulk {
    read,
    schema: |doc| FORM.object_schema().description(Some(doc)).build().into(),
};

const DENSITY: Field<Number> = Field {
    name: "density",
    kind: Number {
        allows_zero: true,
        max: Some(1),
    },
    doc: "Default 0.5.",
};
const SEED: Field<Whole> = Field {
    name: "seed",
    kind: Whole::between(0, u64::MAX),
    doc: "Default 0.",
};
const FORM: Form = Form {
    fields: &[&[&DENSITY, &SEED]],
    example: r#"{"density":0.5,"seed":1}"#,
    body_optional: false,
};

fn read(cursor: &mut Cursor<'_>) -> Result<Soup> {
    let mut values = Values::from_object(cursor, &FORM)?;
    Ok(Soup {
        density: values.take(&DENSITY).unwrap_or(0.5),
        seed: values.take(&SEED).unwrap_or(0),
    })
}

fn given(Soup { density, seed }: Soup) -> Result<Given> {
    let make = Box::new(move |width, height, job: &Job| {
        job.with_budget(|budget| Grid::random_within(width, height, density, seed, budget))
    });
    Ok(Given::new(
        Source::Sized {
            field: FIELD.name,
            input_len: 0,
            make,
        },
        Format::Matrix,
    ))
}
