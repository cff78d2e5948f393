//! The `reseed` setting: an object, or `false`.

use utoipa::openapi::schema::{AnyOfBuilder, Schema};

use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};
use crate::sessions::store::Reseed;
use crate::wire::input::cursor::Cursor;
use crate::wire::input::field::{Field, Kind};
use crate::wire::input::form::Form;
use crate::wire::input::scalars::{Flag, Number, Scalar, Whole};
use crate::wire::input::values::Values;

pub(super) const RESEED: Field<Reseeding> = Field {
    name: "reseed",
    kind: Reseeding,
    doc: "Replace a running world that has repeated for `after_seconds` by `random`, with `seed` \
          + n for the n-th time. `true` takes the defaults. At first false.",
};

const DEFAULTS: Reseed = Reseed {
    after_seconds: 3.0,
    density: 0.35,
    seed: 0,
};
const AFTER_SECONDS: Field<Number> = Field {
    name: "after_seconds",
    kind: Number {
        zero: false,
        max: Some(u32::MAX as u64),
    },
    doc: "At least 1. Default 3.",
};
const DENSITY: Field<Number> = Field {
    name: "density",
    kind: Number {
        zero: true,
        max: Some(1),
    },
    doc: "Default 0.35.",
};
const SEED: Field<Whole> = Field {
    name: "seed",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "Default 0.",
};
const FORM: Form = Form {
    fields: &[&[&AFTER_SECONDS, &DENSITY, &SEED]],
    example: r#"{"after_seconds":3}"#,
    body_optional: false,
};

pub(super) struct Reseeding;

impl Kind for Reseeding {
    type Value = Option<Reseed>;

    fn read_json(&self, cursor: &mut Cursor<'_>) -> Result<Option<Reseed>> {
        if matches!(cursor.peek(), Some(b't' | b'f')) {
            return Ok(Flag.read_json(cursor)?.then_some(DEFAULTS));
        }
        let mut values = Values::from_object(cursor, &FORM)?;
        let after_seconds = values
            .take(&AFTER_SECONDS)
            .unwrap_or(DEFAULTS.after_seconds);
        if after_seconds < 1.0 {
            return Err(Code::InvalidRequest.error("`after_seconds` must be at least 1"));
        }
        let (density, seed) = (
            values.take(&DENSITY).unwrap_or(DEFAULTS.density),
            values.take(&SEED).unwrap_or(DEFAULTS.seed),
        );
        Ok(Some(Reseed {
            after_seconds,
            density,
            seed,
        }))
    }

    fn read_query(&self, text: &str) -> Option<Result<Option<Reseed>>> {
        Some(
            Flag.read_query(text)?
                .map(|wanted| wanted.then_some(DEFAULTS)),
        )
    }

    fn schema(&self, doc: &'static str) -> Schema {
        AnyOfBuilder::new()
            .item(FORM.object_schema())
            .item(Flag.describe())
            .description(Some(doc))
            .into()
    }
}
