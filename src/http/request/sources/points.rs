//! `points`: the coordinates of each live cell.

use super::Given;
use crate::http::format::Format;
use crate::http::request::field::{Bulk, Field};
use crate::http::request::points::{read, schema};
use crate::placement::Source;

pub(crate) const FIELD: Field<Bulk<Given>> = Field {
    name: "points",
    kind: Bulk {
        read: |cursor| Ok(Given::new(Source::Points(read(cursor)?), Format::Points)),
        schema,
    },
    doc: "`[x, y]` of each live cell.",
};
