//! The `reseed` setting: an object, or `false`.

use utoipa::openapi::schema::{AnyOfBuilder, Schema};

use crate::error::{Code, Result};
use crate::sessions::model::{Reseed, Reseeding};
use crate::wire::input::cursor::Cursor;
use crate::wire::input::field::{Field, Kind};
use crate::wire::input::form::Form;
use crate::wire::input::scalars::{Flag, Number, Scalar, Whole};
use crate::wire::input::values::Values;

pub(super) const RESEED: Field<ReseedKind> = Field {
    name: "reseed",
    kind: ReseedKind,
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
        allows_zero: false,
        max: Some(u32::MAX as u64),
    },
    doc: "At least 1. Default 3.",
};
const DENSITY: Field<Number> = Field {
    name: "density",
    kind: Number {
        allows_zero: true,
        max: Some(1),
    },
    doc: "Default 0.35.",
};
const SEED: Field<Whole> = Field {
    name: "seed",
    kind: Whole::at_least(0),
    doc: "Default 0.",
};
const FORM: Form = Form {
    fields: &[&[&AFTER_SECONDS, &DENSITY, &SEED]],
    example: r#"{"after_seconds":3}"#,
    body_optional: false,
};

pub(super) struct ReseedKind;

fn from_flag(is_on: bool) -> Reseeding {
    if is_on {
        Reseeding::On(DEFAULTS)
    } else {
        Reseeding::Off
    }
}

impl Kind for ReseedKind {
    type Value = Reseeding;

    fn read_json(&self, cursor: &mut Cursor<'_>) -> Result<Reseeding> {
        if matches!(cursor.peek(), Some(b't' | b'f')) {
            return Flag.read_json(cursor).map(from_flag);
        }

        let mut values = Values::from_object(cursor, &FORM)?;
        let reseed = Reseed {
            after_seconds: values
                .take(&AFTER_SECONDS)
                .unwrap_or(DEFAULTS.after_seconds),
            density: values.take(&DENSITY).unwrap_or(DEFAULTS.density),
            seed: values.take(&SEED).unwrap_or(DEFAULTS.seed),
        };
        if reseed.after_seconds < 1.0 {
            return Err(Code::InvalidRequest.error("`after_seconds` must be at least 1"));
        }
        Ok(Reseeding::On(reseed))
    }

    fn read_query(&self, text: &str) -> Option<Result<Reseeding>> {
        Some(Flag.read_query(text)?.map(from_flag))
    }

    fn schema(&self, doc: &'static str) -> Schema {
        AnyOfBuilder::new()
            .item(FORM.object_schema())
            .item(Flag.describe())
            .description(Some(doc))
            .into()
    }
}
