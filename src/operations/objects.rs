//! What an analysis and a census have in common: how long a board is given, and how its objects are
//! written.

use life_engine::Rule;
use life_engine::analysis::Count;
use serde::Serialize;
use utoipa::ToSchema;

use crate::compute::Job;
use crate::error::Result;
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
    name: Option<String>,
    count: u64,
}

impl Objects {
    /// A built-in name wins over one from `--patterns`.
    pub(super) fn new(kind: Count, rule: Rule, job: &Job) -> Result<Self> {
        let collection = &job.compute().collection;
        let name = match kind.name {
            None => job
                .with_budget(|budget| collection.glossary().name_of(&kind.apgcode, rule, budget))?,
            built_in => built_in,
        };
        Ok(Self {
            name: name.map(String::from),
            apgcode: kind.apgcode,
            count: kind.count,
        })
    }

    pub(super) fn list(census: Vec<Count>, rule: Rule, job: &Job) -> Result<Vec<Self>> {
        census
            .into_iter()
            .map(|kind| Self::new(kind, rule, job))
            .collect()
    }
}
