//! `points`: the coordinates of each live cell.

use super::Given;
use crate::placement::Source;
use crate::wire::format::Format;
use crate::wire::input::field::{Bulk, Field};
use crate::wire::input::points::{read, schema};

pub(crate) const FIELD: Field<Bulk<Given>> = Field {
    name: "points",
    kind: Bulk {
        read: |cursor| Ok(Given::new(Source::Points(read(cursor)?), Format::Points)),
        schema,
    },
    doc: "`[x, y]` of each live cell.",
};
