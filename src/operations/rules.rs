//! Listing the rules that have names: first those that are built in, and then those of `--rules`.

use bytes::Bytes;
use life_engine::AnyRule;
use serde::Serialize;
use utoipa::ToSchema;

use crate::compute::Job;
use crate::error::Result;
use crate::wire::look::usual_hex_colors;
use crate::wire::output::Output;

/// A rule that has a name.
#[derive(Serialize, ToSchema)]
pub(crate) struct NamedRule {
    /// What `rule` takes, in any letter case.
    #[schema(example = "Brian's Brain")]
    name: String,
    /// How answers and files spell it.
    #[schema(example = "/2/3")]
    rule: String,
    /// `two-state`, `generations`, `larger-than-life` or `table`. New ones may appear.
    #[schema(example = "generations")]
    family: &'static str,
    states: u16,
    /// That of each state in a picture.
    #[schema(example = json!(["#10161f", "#7ef0c0", "#4a90e2"]))]
    colors: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Rules {
    rules: Vec<NamedRule>,
}

impl NamedRule {
    fn new(name: &str, rule: &AnyRule) -> Self {
        Self {
            name: name.into(),
            rule: rule.to_string(),
            family: rule.family(),
            states: rule.states(),
            colors: usual_hex_colors(rule),
        }
    }
}

pub(crate) fn list(job: &Job) -> Result<Bytes> {
    let mut tables = job.with_budget(|budget| job.compute().collection.rules.previews(budget))?;
    // A name that is also a spelling never means a table.
    tables.retain(|table| AnyRule::from_notation(&table.to_string()).is_err());

    let mut rules = Vec::new();
    for name in AnyRule::names() {
        if !tables.iter().any(|table| table.is_table_called(name)) {
            rules.push(NamedRule::new(name, &name.parse()?));
        }
    }
    rules.extend(
        tables
            .iter()
            .map(|table| NamedRule::new(&table.to_string(), table)),
    );

    let mut out = Output::new(job)?;
    out.push_json(&Rules { rules })?;
    out.push("\n")?;
    Ok(out.finish())
}
