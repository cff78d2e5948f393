//! The fields that several routes share.

use life_engine::Topology;
use utoipa::openapi::schema::{AdditionalProperties, AnyOfBuilder, ArrayBuilder, ObjectBuilder, Schema, Type};

use super::form::{AnyField, CellsField, Field};
use super::kinds::{Coordinate, Flag, Keyword, Kind, Number, Text, Whole, Window};
use crate::config::MAX_SAFE_INTEGER;
use crate::http::response::Format;

pub(in crate::http) const BOARD: CellsField = CellsField {
    name: "board",
    doc: "Rows of 0 and 1 (also 1.0 or true), all the same length.",
    schema: |doc| {
        let cell = AnyOfBuilder::new().item(Whole(0, 1).schema()).item(Flag.schema());
        ArrayBuilder::new().items(ArrayBuilder::new().items(cell)).description(Some(doc)).into()
    },
};

pub(in crate::http) const ROWS: CellsField = CellsField {
    name: "rows",
    doc: "A string a row: `O o * # X x 1` alive; `. 0` and space dead. Short rows end in dead cells.",
    schema: |doc| ArrayBuilder::new().items(string().pattern(Some("^[Oo*#Xx1.0 ]*$"))).description(Some(doc)).into(),
};

pub(in crate::http) const PACKED: CellsField = CellsField {
    name: "packed",
    doc: "Base64 of the rows, each padded to whole bytes, the leftmost cell in the top bit: \
          `numpy.packbits(a, axis=1)`. In a request it needs `width` and `height`.",
    schema: |doc| string().description(Some(doc)).build().into(),
};

pub(in crate::http) const POINTS: CellsField =
    CellsField { name: "points", doc: "`[x, y]` of each live cell.", schema: points_schema };

pub(in crate::http) const TEXT: CellsField = CellsField {
    name: "text",
    doc: "A pattern file (RLE, plaintext, Life 1.05 or 1.06, macrocell), or a grid of 0 and 1.",
    schema: PACKED.schema,
};

pub(super) const PATTERN: Field<Text> = Field { name: "pattern", kind: Text(200), doc: "A name from `GET /patterns`." };

const RANDOM: CellsField = CellsField {
    name: "random",
    doc: "A soup of `width` × `height`. SplitMix64 started at `seed` makes one draw a cell, row by row, and the cell \
          is alive when `(draw >> 11) / 2^53 < density`.",
    schema: |doc| {
        let fields = ObjectBuilder::new().property(DENSITY.name, DENSITY.schema()).property(SEED.name, SEED.schema());
        fields.additional_properties(Some(AdditionalProperties::FreeForm(false))).description(Some(doc)).build().into()
    },
};

pub(super) const DENSITY: Field<Number> =
    Field { name: "density", kind: Number { zero: true, max: Some(1) }, doc: "Default 0.5." };

pub(super) const SEED: Field<Whole> = Field { name: "seed", kind: Whole(0, u64::MAX), doc: "Default 0." };

pub(super) const WIDTH: Field<Whole> = Field {
    name: "width",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "With `height`, the size of a finite world. Default: a grid's own, or that of the rule's `:T` or `:P` suffix.",
};

pub(super) const HEIGHT: Field<Whole> = Field { name: "height", kind: Whole(0, MAX_SAFE_INTEGER), doc: "See `width`." };

pub(super) const X: Field<Coordinate> = Field {
    name: "x",
    kind: Coordinate,
    doc: "Where the source's left edge goes; for `points`, added to each. Default: the file's own position, else 0 on \
          the plane and centred in a finite world. `points` are never centred.",
};

pub(super) const Y: Field<Coordinate> =
    Field { name: "y", kind: Coordinate, doc: "As `x`, for the top edge. y grows downward." };

/// Exactly one of these gives the cells, and the others place them.
pub(in crate::http) const SOURCE: &[&dyn AnyField] =
    &[&BOARD, &ROWS, &PACKED, &POINTS, &TEXT, &PATTERN, &RANDOM, &WIDTH, &HEIGHT, &X, &Y];

pub(in crate::http) const TOPOLOGY: Field<Keyword<Topology>> = Field {
    name: "topology",
    kind: Keyword(Topology::ALL, Topology::name),
    doc: "Dead beyond the edge, edges that wrap, or infinite. Default: what the rule's suffix says; else `torus` for a \
          session; else `bounded` for a grid or when a size is given; else `plane`.",
};

pub(in crate::http) const RULE: Field<Text> = Field {
    name: "rule",
    kind: Text(200),
    doc: "Any Life-like rule, such as `B36/S23` or `HighLife`. Default: the file's, else `B3/S23`.",
};

pub(in crate::http) const FORMAT: Field<Keyword<Format>> = Field {
    name: "format",
    kind: Keyword(Format::ALL, Format::name),
    doc: "How the cells are returned. Default: `matrix` for a session, `random` and text grids; `rle` for a pattern \
          file or name; else as the board came.",
};

pub(in crate::http) const WINDOW: Field<Window> = Field {
    name: "window",
    kind: Window,
    doc: "Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.",
};

pub(in crate::http) const SCALE: Field<Whole> = Field {
    name: "scale",
    kind: Whole(1, 4096),
    doc: "A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.",
};

fn string() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String)
}

pub(in crate::http) fn points_schema(doc: &'static str) -> Schema {
    let pair = ArrayBuilder::new().items(Coordinate.schema()).min_items(Some(2)).max_items(Some(2));
    ArrayBuilder::new().items(pair).description(Some(doc)).into()
}
