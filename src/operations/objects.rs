//! What an analysis and a census have in common: how long a board is given, and how its objects are
//! written.

use life_engine::analysis::Count;
use serde::Serialize;
use utoipa::ToSchema;

use crate::wire::input::field::Field;
use crate::wire::input::scalars::Whole;

pub(super) const MAX_GENERATIONS: Field<Whole> = Field {
    name: "max_generations",
    kind: Whole::at_least(0),
    doc: "How many generations a board has to show its fate. Default 100,000.",
};

/// The objects of one kind.
#[derive(Serialize, ToSchema)]
pub(super) struct Objects {
    /// Catagolue's code, which `pattern` takes unless it starts with `ov`.
    #[schema(example = "xs4_33")]
    apgcode: String,
    /// Null for an object that has no name here.
    #[schema(required, example = "block")]
    name: Option<&'static str>,
    count: u64,
}

impl From<Count> for Objects {
    fn from(
        Count {
            apgcode,
            name,
            count,
            ..
        }: Count,
    ) -> Self {
        Self {
            apgcode,
            name,
            count,
        }
    }
}
