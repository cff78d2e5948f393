//! `text`: a pattern file, which may also be the whole body.

use bytes::Bytes;
use utoipa::openapi::schema::{ObjectBuilder, Schema, Type};

use super::Given;
use crate::placement::Source;
use crate::wire::input::field::{Bulk, Field};

pub(crate) const FIELD: Field<Bulk<Given>> = Field {
    name: "text",
    kind: Bulk {
        read: |cursor| cursor.long_string().map(given),
        schema,
    },
    doc: "A pattern file (RLE, a drawing, Life 1.05 or 1.06, macrocell, MCell, an apgcode), or a \
          grid of numbers. A rule table may follow a pattern.",
};

pub(crate) fn schema(doc: &'static str) -> Schema {
    ObjectBuilder::new()
        .schema_type(Type::String)
        .description(Some(doc))
        .build()
        .into()
}

pub(crate) fn given(file: Bytes) -> Given {
    Given::as_file(Source::File(file))
}
