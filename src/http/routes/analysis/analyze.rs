//! `POST /analyze`: what a board is, or becomes.

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use life_engine::analysis::{self, Fate};
use serde::Serialize;
use utoipa::ToSchema;

use super::shared::{MAX_GENERATIONS, Objects, USUAL_MAX_GENERATIONS};
use crate::compute::{Effort, Held, Job};
use crate::error::Result;
use crate::http::response::{Answer, Compression, JSON};
use crate::http::{AppState, request};
use crate::placement::{Blueprint, Built, Purpose};
use crate::wire::format::Format;
use crate::wire::input::field::Field;
use crate::wire::input::fields::{PLACEMENT, RULE, TOPOLOGY, WINDOW};
use crate::wire::input::form::{Form, form};
use crate::wire::input::scalars::Keyword;
use crate::wire::input::sources::SOURCES;
use crate::wire::output::board::{Board, Presentation};
use crate::wire::output::{Header, Output};

const FORMAT: Field<Keyword<Format>> = Field {
    name: "format",
    kind: Keyword(Format::ALL, Format::name),
    doc: "How the cells of `final` are returned. Default `none`.",
};

form!(
    AnalyzeRequest = Form {
        fields: &[
            SOURCES,
            PLACEMENT,
            &[&TOPOLOGY, &RULE, &MAX_GENERATIONS, &FORMAT, &WINDOW]
        ],
        example: r#"{"pattern":"r-pentomino"}"#,
        body_optional: false,
    }
);

#[derive(Serialize, ToSchema)]
struct Findings {
    /// `still_life`, `oscillator`, `spaceship`, `dies`, `settles`, `grows` or `unknown`. New ones
    /// may appear.
    #[schema(example = "settles")]
    kind: &'static str,
    /// The first generation of the final state. Null for `grows` and `unknown`.
    #[schema(required)]
    settled_at: Option<u64>,
    /// Of the whole from `settled_at` on, and null when parts of it fly apart. For `grows`, that of
    /// the population's rise.
    #[schema(required)]
    period: Option<u64>,
    /// How far the whole moves to the right in a period.
    #[schema(required)]
    dx: Option<i64>,
    /// How far it moves down.
    #[schema(required)]
    dy: Option<i64>,
    /// For `grows`, the cells gained in a period.
    #[schema(required)]
    growth: Option<u64>,
    /// Of a whole pattern on the plane that repeats from generation 0.
    #[schema(required)]
    apgcode: Option<String>,
    /// What is left on the plane: the most frequent first, and then by apgcode.
    #[schema(required)]
    census: Option<Vec<Objects>>,
}

/// What a board is, or becomes.
#[derive(ToSchema)]
#[expect(dead_code, reason = "describes what `answer` writes")]
struct Analysis {
    #[serde(flatten)]
    #[schema(inline)]
    header: Header,
    #[serde(flatten)]
    #[schema(inline)]
    findings: Findings,
    /// The board at `settled_at`, or else where the analysis ended.
    r#final: Board,
}

/// Find a board's fate
///
/// Tells whether a board repeats, dies, settles or grows, and when and into what. Only `grows` is
/// observed and not proved. The board is given as for `POST /step`, so a grid is `bounded` unless
/// `topology` is `plane`.
#[utoipa::path(
    post, path = "/analyze", tag = "analysis", params(AnalyzeRequest),
    request_body(content((AnalyzeRequest = "application/json"), (String = "text/plain", example = "bo$2bo$3o!"))),
    responses((status = OK, description = "The fate, which may be `unknown`", body = Analysis)),
)]
pub(crate) async fn analyze(State(state): State<AppState>, request: Request) -> Result<Response> {
    let compression = Compression::negotiate(request.headers(), &state.config);
    let job = Job::new(&state.compute);
    let mut values = request::read(request, &AnalyzeRequest::FORM, &job).await?;
    let max_generations = values
        .take(&MAX_GENERATIONS)
        .unwrap_or(USUAL_MAX_GENERATIONS);
    let presentation = Presentation {
        format: values.take(&FORMAT).unwrap_or(Format::None),
        window: values.take(&WINDOW),
    };
    let (blueprint, _) = values.take_blueprint()?;
    let answer = job
        .run(Effort::UNKNOWN, move |job| {
            answer(blueprint, max_generations, presentation, job)
        })
        .await?;
    Ok(compression.apply(answer, &job).await.into_response())
}

fn answer(
    blueprint: Blueprint,
    max_generations: u64,
    presentation: Presentation,
    job: &Job,
) -> Result<Answer> {
    let Built {
        world, warnings, ..
    } = blueprint.build(Purpose::Answer, job)?;
    let Held {
        value: fate,
        memory,
    } = job.metered(|budget| analysis::analyze(world.value, max_generations, budget))?;
    drop(world.memory);
    let Fate {
        kind,
        settled_at,
        period,
        displacement,
        growth,
        apgcode,
        census,
        world,
        ..
    } = fate;
    let (dx, dy) = displacement.unzip();
    let findings = Findings {
        kind: kind.name(),
        settled_at,
        period,
        dx,
        dy,
        growth,
        apgcode,
        census: census.map(|census| census.into_iter().map(Objects::from).collect()),
    };
    let (world, mut out) = (memory.hold(world), Output::new(job)?);
    if presentation.format != Format::None {
        job.prepare_view(&world)?;
    }
    out.push("{")?;
    out.push_fields(&Header::new(&world, warnings))?;
    out.push(",")?;
    out.push_fields(&findings)?;
    out.push(r#","final":{"#)?;
    presentation.write_fields(&world, world.generation(), &mut out, job)?;
    out.push("}}\n")?;
    Ok(Answer::new(JSON, out))
}
