//! `POST /census`: a search of soups.

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use life_engine::Rule;
use life_engine::analysis::Search;
use serde::Serialize;
use utoipa::ToSchema;

use super::shared::{MAX_GENERATIONS, Objects, USUAL_MAX_GENERATIONS};
use crate::compute::{Effort, Held, Job};
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};
use crate::http::response::{Answer, Compression, JSON};
use crate::http::{AppState, request};
use crate::wire::input::field::Field;
use crate::wire::input::form::{Form, form};
use crate::wire::input::scalars::{Text, Whole};
use crate::wire::input::sources::soup::LONGEST_SEED;
use crate::wire::output::Output;

const SEED: Field<Text> = Field {
    name: "seed",
    kind: Text(LONGEST_SEED),
    doc: "Required. A soup's seed is this text followed by its number, as `soup` takes it.",
};
const SOUPS: Field<Whole> = Field {
    name: "soups",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "Required. How many to run.",
};
const FIRST: Field<Whole> = Field {
    name: "first",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "The number of the first soup, so that requests can share a search. Default 0.",
};
const RULE: Field<Text> = Field {
    name: "rule",
    kind: Text(200),
    doc: "Any rule without B0. Default `B3/S23`.",
};

form!(
    CensusRequest = Form {
        fields: &[&[&SEED, &SOUPS, &FIRST, &RULE, &MAX_GENERATIONS]],
        example: r#"{"seed":"k_demo","soups":100}"#,
        body_optional: false,
    }
);

/// What the soups left.
#[derive(Serialize, ToSchema)]
struct Census {
    #[schema(example = "B3/S23")]
    rule: String,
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

/// Search soups
///
/// Runs Catagolue's 16×16 soups on the plane until they settle, and counts the objects that they
/// leave. The answer does not depend on the number of threads.
#[utoipa::path(
    post, path = "/census", tag = "analysis", params(CensusRequest), request_body = CensusRequest,
    responses((status = OK, description = "The census", body = Census)),
)]
pub(crate) async fn census(State(state): State<AppState>, request: Request) -> Result<Response> {
    let compression = Compression::negotiate(request.headers(), &state.config);
    let job = Job::new(&state.compute);
    let mut values = request::read(request, &CensusRequest::FORM, &job).await?;
    let (Some(seed), Some(soups)) = (values.take(&SEED), values.take(&SOUPS)) else {
        return Err(Code::InvalidRequest.error(format!(
            "give `seed` and `soups`, as in {}",
            CensusRequest::FORM.example
        )));
    };
    let (first, warnings) = (values.take(&FIRST).unwrap_or(0), values.take_warnings());
    if first + soups > MAX_SAFE_INTEGER + 1 {
        return Err(Code::InvalidRequest
            .error("`first` and `soups` reach past soup 2^53 - 1; use another `seed`"));
    }
    let rule: Rule = values
        .take(&RULE)
        .map(|text| text.parse())
        .transpose()?
        .unwrap_or_default();
    let max_generations = values
        .take(&MAX_GENERATIONS)
        .unwrap_or(USUAL_MAX_GENERATIONS);
    let search = Search::new(&seed, rule)
        .with_max_generations(max_generations)
        .with_threads(state.compute.threads);

    let work = move |job: &Job| {
        let Held {
            value: findings,
            memory: _held,
        } = job.metered(|budget| search.run(first..first + soups, budget))?;
        let objects = findings.census.iter().map(|kind| kind.count).sum();
        let census = findings
            .census
            .into_iter()
            .map(|kind| Finds {
                first_soup: kind.first_soup,
                objects: kind.into(),
            })
            .collect();
        let mut out = Output::new(job)?;
        out.push_json(&Census {
            rule: rule.to_string(),
            warnings,
            soups,
            objects,
            unsettled: findings.unsettled,
            census,
        })?;
        out.push("\n").map(|()| Answer::new(JSON, out))
    };
    let answer = job.run(Effort::UNKNOWN, work).await?;
    Ok(compression.apply(answer, &job).await.into_response())
}
