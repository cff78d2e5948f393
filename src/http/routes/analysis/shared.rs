//! What `POST /analyze` and `POST /census` have in common.

use life_engine::analysis::Count;
use serde::Serialize;
use utoipa::ToSchema;

use crate::config::MAX_SAFE_INTEGER;
use crate::wire::input::field::Field;
use crate::wire::input::scalars::Whole;

pub(super) const USUAL_MAX_GENERATIONS: u64 = life_engine::analysis::DEFAULT_MAX_GENERATIONS;

pub(super) const MAX_GENERATIONS: Field<Whole> = Field {
    name: "max_generations",
    kind: Whole(0, MAX_SAFE_INTEGER),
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
