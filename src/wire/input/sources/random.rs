//! `random`: a seeded soup, or the soups of a batch.

use life_engine::{AnyRule, Budget, Grid};
use sha2::{Digest, Sha256};
use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, Schema};

use super::Given;
use crate::compute::Job;
use crate::error::{Code, Result};
use crate::placement::Source;
use crate::wire::format::Format;
use crate::wire::input::cursor::Cursor;
use crate::wire::input::field::{Bulk, Field, Kind, Then};
use crate::wire::input::form::Form;
use crate::wire::input::scalars::{Number, Scalar, Text, Whole};
use crate::wire::input::values::Values;

const DEFAULT_DENSITY: f64 = 0.5;
const MOST_DENSITIES: usize = 10_000;
const SHARE: Number = Number {
    allows_zero: true,
    max: Some(1),
};
const NUMBER_SEED: Whole = Whole::between(0, u64::MAX);
const TEXT_SEED: Text = Text(200);

pub(super) const FIELD: Field<Then<Bulk<Soups>, Given>> = Field {
    name: "random",
    kind: Then {
        kind: Bulk {
            read: read_one,
            schema: |doc| ONE.object_schema().description(Some(doc)).build().into(),
        },
        then: given,
    },
    doc: "A soup of `width` × `height`. SplitMix64 started at `seed` makes one draw a cell, row \
          by row, and the cell is alive when `(draw >> 11) / 2^53 < density`.",
};

/// The kind of a batch's `random`.
pub(crate) const SOUPS: Bulk<Soups> = Bulk {
    read: read_many,
    schema: |doc| MANY.object_schema().description(Some(doc)).build().into(),
};

const DENSITY: Field<Number> = Field {
    name: "density",
    kind: SHARE,
    doc: "Default 0.5.",
};
const DENSITIES: Field<Bulk<Vec<f64>>> = Field {
    name: "density",
    kind: Bulk {
        read: read_densities,
        schema: |doc| {
            let list = ArrayBuilder::new().items(SHARE.describe());
            either(
                SHARE.describe(),
                list.min_items(Some(1)).max_items(Some(MOST_DENSITIES)),
                doc,
            )
        },
    },
    doc: "Or a list, whose values the boards take in turn. Default 0.5.",
};
const SEED: Field<Bulk<Seed>> = Field {
    name: "seed",
    kind: Bulk {
        read: |cursor| match cursor.peek() {
            Some(b'"') => TEXT_SEED.read_json(cursor).map(Seed::Text),
            _ => NUMBER_SEED.read_json(cursor).map(Seed::Number),
        },
        schema: |doc| either(NUMBER_SEED.describe(), TEXT_SEED.describe(), doc),
    },
    doc: "Board i has the seed plus i, and outside a batch i is 0. For a text, it has the first 8 \
          bytes, big-endian, of the SHA-256 of the text, a colon and i. Default 0.",
};

const ONE: Form = Form {
    fields: &[&[&DENSITY, &SEED]],
    example: r#"{"density":0.5,"seed":1}"#,
    body_optional: false,
};
const MANY: Form = Form {
    fields: &[&[&DENSITIES, &SEED]],
    ..ONE
};

pub(crate) struct Soups {
    /// At least one.
    densities: Vec<f64>,
    seed: Seed,
}

enum Seed {
    Number(u64),
    Text(String),
}

impl Soups {
    fn new(densities: Option<Vec<f64>>, seed: Option<Seed>) -> Self {
        Self {
            densities: densities.unwrap_or(vec![DEFAULT_DENSITY]),
            seed: seed.unwrap_or(Seed::Number(0)),
        }
    }

    /// Board number `index`.
    pub(crate) fn make(
        &self,
        index: usize,
        width: usize,
        height: usize,
        budget: &dyn Budget,
    ) -> life_engine::Result<Grid> {
        let density = self.densities[index % self.densities.len()];
        let seed = match &self.seed {
            Seed::Number(first) => first.wrapping_add(index as u64),
            Seed::Text(text) => {
                let digest = Sha256::digest(format!("{text}:{index}"));
                u64::from_be_bytes(std::array::from_fn(|byte| digest[byte]))
            }
        };
        Grid::random_within(width, height, density, seed, budget)
    }
}

fn read_one(cursor: &mut Cursor<'_>) -> Result<Soups> {
    let mut values = Values::from_object(cursor, &ONE)?;
    let densities = values.take(&DENSITY).map(|density| vec![density]);
    Ok(Soups::new(densities, values.take(&SEED)))
}

fn read_many(cursor: &mut Cursor<'_>) -> Result<Soups> {
    let mut values = Values::from_object(cursor, &MANY)?;
    Ok(Soups::new(values.take(&DENSITIES), values.take(&SEED)))
}

fn read_densities(cursor: &mut Cursor<'_>) -> Result<Vec<f64>> {
    if !cursor.eat(b'[') {
        return Ok(vec![SHARE.read_json(cursor)?]);
    }
    let wrong_length =
        || Code::InvalidRequest.error(format!("a list has 1 to {MOST_DENSITIES} numbers"));
    let mut densities = Vec::new();
    cursor.items(b']', |cursor, _| {
        if densities.len() == MOST_DENSITIES {
            return Err(wrong_length());
        }
        densities.push(SHARE.read_json(cursor)?);
        Ok(())
    })?;
    if densities.is_empty() {
        return Err(wrong_length());
    }
    Ok(densities)
}

fn either(first: impl Into<Schema>, second: impl Into<Schema>, doc: &'static str) -> Schema {
    let choice = AnyOfBuilder::new().item(first.into()).item(second.into());
    choice.description(Some(doc)).into()
}

fn given(soups: Soups) -> Result<Given> {
    let make = Box::new(move |width, height, _: &AnyRule, job: &Job| {
        job.with_budget(|budget| soups.make(0, width, height, budget))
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
