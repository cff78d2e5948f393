//! The fields that several routes share.

use life_engine::analysis::SoupSymmetry;
use life_engine::{Topology, Turn};

use super::field::{Field, Then};
use super::form::Fields;
use super::scalars::{Coordinate, Flag, Keyword, QuarterTurns, Whole, Window};
use super::values::Values;
use crate::error::Code;
use crate::wire::format::Format;
use crate::wire::viewport::Viewport;

pub(super) const WIDTH: Field<Whole> = Field {
    name: "width",
    kind: Whole::at_least(0),
    doc: "With `height`, the size of a finite world. Default: a grid's own, or that of the rule's \
          suffix.",
};

pub(super) const HEIGHT: Field<Whole> = Field {
    name: "height",
    kind: Whole::at_least(0),
    doc: "See `width`.",
};

pub(super) const X: Field<Coordinate> = Field {
    name: "x",
    kind: Coordinate,
    doc: "Where the source's left edge goes; for `points`, added to each. Default: the file's \
          own position, else 0 on the plane and centred in a finite world. `points` are never \
          centred.",
};

pub(super) const Y: Field<Coordinate> = Field {
    name: "y",
    kind: Coordinate,
    doc: "As `x`, for the top edge. y grows downward.",
};

pub(super) const FLIP: Field<Keyword<(&str, Turn)>> = Field {
    name: "flip",
    kind: Keyword::new(
        &[("x", Turn::NONE.flipped_x()), ("y", Turn::NONE.flipped_y())],
        |(name, _)| name,
    ),
    doc: "Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top \
          and bottom.",
};

pub(super) const ROTATE: Field<QuarterTurns> = Field {
    name: "rotate",
    kind: QuarterTurns,
    doc: "Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns \
          with it.",
};

pub(crate) const SYMMETRY: Field<Keyword<SoupSymmetry>> = Field {
    name: "symmetry",
    kind: Keyword::new(SoupSymmetry::ALL, SoupSymmetry::name),
    doc: "That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.",
};

pub(super) const INVERT: Field<Flag> = Field {
    name: "invert",
    kind: Flag,
    doc: "For a PNG as the source, in which the commoner of light and dark is dead: make that alive.",
};

pub(super) const SHRINK: Field<Whole> = Field {
    name: "shrink",
    kind: Whole::between(1, 4096),
    doc: "For a PNG as the source: make a cell of each square of so many pixels a side, alive if \
          most of them are. Default 1.",
};

/// The fields that shape and place a source.
pub(crate) const PLACEMENT: Fields = &[
    &WIDTH, &HEIGHT, &X, &Y, &FLIP, &ROTATE, &SYMMETRY, &INVERT, &SHRINK,
];

pub(crate) const TOPOLOGY: Field<Keyword<Topology>> = Field {
    name: "topology",
    kind: Keyword::new(Topology::ALL, Topology::name),
    doc: "Dead beyond the edge, edges that wrap, or infinite; or Golly's Klein bottle \
          (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule's suffix \
          says; else `torus` for a session; else `bounded` for a grid or when a size is given; \
          else `plane`.",
};

pub(crate) const FORMAT: Field<Keyword<Format>> = Field {
    name: "format",
    kind: Keyword::new(Format::ALL, Format::name),
    doc: "How the cells are returned. Default: `matrix` for a finite session, `random` and text \
          grids; `rle` for a pattern file or name, and for a session on the plane; else as the \
          board came.",
};

/// For an answer that has one board after another.
pub(crate) const FORMAT_OF_SERIES: Field<Keyword<Format>> = Field {
    name: "format",
    kind: Keyword::new(Format::OF_SERIES, Format::name),
    doc: "How the cells are returned. `changes` lists those that differ from the board before. \
          Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern \
          file or name, and for a session on the plane; else as the board came.",
};

const WINDOW: Field<Window> = Field {
    name: "window",
    kind: Window,
    doc: "Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is \
          dead.",
};

const REDUCE: Field<Then<Whole, u64>> = Field {
    name: "reduce",
    kind: Then {
        kind: Whole::between(1, 1 << 52),
        then: |factor| match factor.is_power_of_two() {
            true => Ok(factor),
            false => Err(Code::InvalidRequest.error(format!(
                "{factor} is not a power of two; the next is {}",
                factor.next_power_of_two()
            ))),
        },
    },
    doc: "Show one cell for each square of so many a side, alive if any of them is. A power of \
          two. `bounds` stays in the world's cells, and is widened to multiples of it.",
};

pub(crate) const VIEWPORT: Fields = &[&WINDOW, &REDUCE];

impl Values {
    pub(crate) fn take_viewport(&mut self) -> Viewport {
        Viewport {
            window: self.take(&WINDOW),
            reduce: self.take(&REDUCE).unwrap_or(1),
        }
    }
}
