//! `points`: the coordinates of each live cell.

use super::Given;
use crate::placement::Source;
use crate::wire::format::Format;
use crate::wire::input::field::{Bulk, Field};
use crate::wire::input::points::{live_schema, read_live};

pub(crate) const FIELD: Field<Bulk<Given>> = Field {
    name: "points",
    kind: Bulk {
        read: |cursor| {
            Ok(Given::new(
                Source::Points(read_live(cursor)?),
                Format::Points,
            ))
        },
        schema: live_schema,
    },
    doc: "`[x, y]` of each live cell, or `[x, y, state]`. An answer has the state if the rule has more \
          than two.",
};
