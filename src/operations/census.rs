//! Searching soups, and counting what they leave. Soups are numbered, so a long search can be
//! shared among requests.

use std::ops::Range;

use bytes::Bytes;
use life_engine::Rule;
use life_engine::analysis::{
    Count, DEFAULT_MAX_GENERATIONS, Findings, Progress, Search, SoupSymmetry,
};
use serde::Serialize;
use utoipa::ToSchema;

use super::objects::{MAX_GENERATIONS, Objects};
use crate::compute::Job;
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};
use crate::placement::WantedRule;
use crate::wire::input::field::Field;
use crate::wire::input::fields::SYMMETRY;
use crate::wire::input::form::Form;
use crate::wire::input::scalars::{Text, Whole};
use crate::wire::input::sources::soup::LONGEST_SEED;
use crate::wire::input::values::Values;
use crate::wire::output::Output;

const SEED: Field<Text> = Field {
    name: "seed",
    kind: Text(LONGEST_SEED),
    doc: "Required. A soup's seed is this text followed by its number, as `soup` takes it.",
};
const SOUPS: Field<Whole> = Field {
    name: "soups",
    kind: Whole::at_least(0),
    doc: "Required. How many to run.",
};
const FIRST: Field<Whole> = Field {
    name: "first",
    kind: Whole::at_least(0),
    doc: "The number of the first soup, so that requests can share a search. Default 0.",
};
const RULE: Field<Text> = Field {
    name: "rule",
    kind: Text(200),
    doc: "Any rule without B0. Default `B3/S23`.",
};

pub(crate) const FORM: Form = Form {
    fields: &[&[&SEED, &SOUPS, &FIRST, &SYMMETRY, &RULE, &MAX_GENERATIONS]],
    example: r#"{"seed":"k_demo","soups":100}"#,
    body_optional: false,
};

/// What the soups left.
#[derive(Serialize, ToSchema)]
pub(crate) struct Census {
    #[schema(example = "B3/S23")]
    rule: String,
    /// Present unless it is `C1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = "D8_1")]
    symmetry: Option<&'static str>,
    /// Present only when part of the input was ignored, or could mean something else.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    soups: u64,
    /// The sum of the counts.
    objects: u64,
    /// The numbers of the soups that grew, or did not settle within `max_generations`. They add no
    /// objects.
    unsettled: Vec<u64>,
    /// The most frequent first, and then by apgcode.
    census: Vec<Finds>,
}

/// The objects of one kind that a search found.
#[derive(Serialize, ToSchema)]
struct Finds {
    #[serde(flatten)]
    #[schema(inline)]
    objects: Objects,
    /// The lowest number of a soup that left one.
    first_soup: u64,
}

pub(crate) struct Plan {
    seed: String,
    /// Their numbers.
    soups: Range<u64>,
    symmetry: SoupSymmetry,
    rule: Option<WantedRule>,
    max_generations: u64,
    warnings: Vec<String>,
}

impl Plan {
    pub(crate) fn read(mut values: Values) -> Result<Self> {
        let (Some(seed), Some(count)) = (values.take(&SEED), values.take(&SOUPS)) else {
            let detail = format!("give `seed` and `soups`, as in {}", FORM.example);
            return Err(Code::InvalidRequest.error(detail));
        };
        let first = values.take(&FIRST).unwrap_or(0);
        if first + count > MAX_SAFE_INTEGER + 1 {
            return Err(Code::InvalidRequest
                .error("`first` and `soups` reach past soup 2^53 - 1; use another `seed`"));
        }
        let rule = values.take_rule_without_grid()?;

        Ok(Self {
            seed,
            soups: first..first + count,
            symmetry: values.take(&SYMMETRY).unwrap_or_default(),
            rule,
            max_generations: values
                .take(&MAX_GENERATIONS)
                .unwrap_or(DEFAULT_MAX_GENERATIONS),
            warnings: values.take_warnings(),
        })
    }

    pub(crate) fn soups(&self) -> u64 {
        self.soups.end - self.soups.start
    }

    pub(crate) fn run(self, job: &Job) -> Result<Bytes> {
        self.run_with_progress(&Progress::default(), job)
    }

    /// If it is ended early, the answer is that for as many soups as were run.
    pub(crate) fn run_with_progress(self, progress: &Progress, job: &Job) -> Result<Bytes> {
        let rule = self.look_up_rule(job)?;
        let search = Search::new(&self.seed, rule)
            .with_symmetry(self.symmetry)
            .with_max_generations(self.max_generations)
            .with_threads(job.compute().threads);
        let findings =
            job.metered(|budget| search.run_with_progress(self.soups.clone(), progress, budget))?;
        let census = findings.try_map(|findings| self.census_of(findings, rule, job))?;

        let mut out = Output::new(job)?;
        out.push_json(&*census)?;
        out.push("\n")?;
        Ok(out.finish())
    }

    fn look_up_rule(&self, job: &Job) -> Result<Rule> {
        let rule = self
            .rule
            .clone()
            .map(|rule| rule.look_up(None, job))
            .transpose()?
            .unwrap_or_default();
        rule.two_state().ok_or_else(|| {
            Code::Unsupported.error(format!(
                "a census needs a two-state rule on the 3×3 block, which {rule} is not"
            ))
        })
    }

    fn census_of(self, findings: Findings, rule: Rule, job: &Job) -> Result<Census> {
        let objects = findings.census.iter().map(|kind| kind.count).sum();
        let finds = |kind: Count| {
            Ok(Finds {
                first_soup: kind.first_soup,
                objects: Objects::new(kind, rule, job)?,
            })
        };
        Ok(Census {
            rule: rule.to_string(),
            symmetry: (self.symmetry != SoupSymmetry::C1).then(|| self.symmetry.name()),
            soups: findings.soups,
            objects,
            unsettled: findings.unsettled,
            census: findings
                .census
                .into_iter()
                .map(finds)
                .collect::<Result<_>>()?,
            warnings: self.warnings,
        })
    }
}
