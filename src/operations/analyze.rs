//! Finding what a board is, or becomes. The engine does the work, and this writes its fate as JSON.

use bytes::Bytes;
use life_engine::AnyRule;
use life_engine::analysis::{self, DEFAULT_MAX_GENERATIONS, Fate, Kind, Reason};
use serde::Serialize;
use utoipa::ToSchema;

use super::objects::{MAX_GENERATIONS, Objects};
use crate::compute::Job;
use crate::error::Result;
use crate::placement::{Blueprint, Built, Purpose};
use crate::wire::format::Format;
use crate::wire::input::field::Field;
use crate::wire::input::fields::{PLACEMENT, TOPOLOGY, VIEWPORT};
use crate::wire::input::form::{Fields, Form};
use crate::wire::input::rule::{RULE, RULE_TEXT};
use crate::wire::input::scalars::Keyword;
use crate::wire::input::sources::SOURCES;
use crate::wire::input::values::Values;
use crate::wire::output::board::Presentation;
use crate::wire::output::{Board, Header, Origin, Output};

const FORMAT: Field<Keyword<Format>> = Field {
    name: "format",
    kind: Keyword::new(Format::ALL, Format::name),
    doc: "How the cells of `final` are returned. Default `none`.",
};

/// All but those of a source and of the viewport.
pub(crate) const FIELDS: Fields = &[&TOPOLOGY, &RULE, &RULE_TEXT, &MAX_GENERATIONS, &FORMAT];

pub(crate) const FORM: Form = Form {
    fields: &[SOURCES, PLACEMENT, FIELDS, VIEWPORT],
    example: r#"{"pattern":"r-pentomino"}"#,
    body_optional: false,
};

#[derive(Serialize, ToSchema)]
struct Findings {
    /// `still_life`, `oscillator`, `spaceship`, `dies`, `settles`, `grows` or `unknown`. New ones
    /// may appear.
    #[schema(example = "settles")]
    kind: &'static str,
    /// Present only for `unknown`: `max_generations`, or `explodes` if the board grew too large and
    /// too dear to be taken that far. New ones may appear.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    reason: Option<&'static str>,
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
    /// Present only for `grows`: the gun, puffer or rake, or null if it was not found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Emitter>)]
    emitter: Option<Sought>,
    /// Of a whole pattern on the plane that repeats from generation 0, under a two-state rule.
    #[schema(required)]
    apgcode: Option<String>,
    /// What is left on the plane under a two-state rule: the most frequent first, and then by apgcode.
    #[schema(required)]
    census: Option<Vec<Objects>>,
}

/// An emitter that was looked for.
#[derive(Serialize)]
struct Sought(Option<Emitter>);

/// A machine that leaves objects behind, or sends them out.
#[derive(Serialize, ToSchema)]
struct Emitter {
    /// That of the machine itself, which need not be that of the population.
    period: u64,
    /// How far it moves to the right in a period.
    dx: i64,
    /// How far it moves down.
    dy: i64,
    /// What it adds in a period.
    output: Vec<Objects>,
}

/// What a board is, or becomes.
#[derive(ToSchema)]
#[expect(dead_code, reason = "describes what `Plan::run` writes")]
pub(crate) struct Analysis {
    #[serde(flatten)]
    #[schema(inline)]
    header: Header,
    #[serde(flatten)]
    #[schema(inline)]
    findings: Findings,
    /// The board at `settled_at`, or else where the analysis ended.
    r#final: Board,
}

pub(crate) struct Plan {
    pub(crate) blueprint: Blueprint,
    /// The session whose board the blueprint has, if any.
    pub(crate) origin: Option<Origin>,
    max_generations: u64,
    presentation: Presentation,
}

impl Plan {
    pub(crate) fn read(mut values: Values) -> Result<Self> {
        Ok(Self {
            max_generations: values
                .take(&MAX_GENERATIONS)
                .unwrap_or(DEFAULT_MAX_GENERATIONS),
            presentation: Presentation {
                format: values.take(&FORMAT).unwrap_or(Format::None),
                viewport: values.take_viewport(),
            },
            blueprint: values.take_blueprint()?,
            origin: None,
        })
    }

    pub(crate) fn run(self, job: &Job) -> Result<Bytes> {
        let Built {
            world, warnings, ..
        } = self.blueprint.build(Purpose::Answer, job)?;
        let mut fate = world.consume(|world| {
            job.metered(|budget| analysis::analyze_any(world, self.max_generations, budget))
        })?;
        let findings = Findings::take_from(&mut fate, job)?;
        let last = fate.map(|fate| fate.world);
        if self.presentation.format != Format::None {
            job.prepare_view(&last)?;
        }

        let mut out = Output::new(job)?;
        out.push("{")?;
        out.push_fields(&Header::new(&last, warnings).with_origin(self.origin))?;
        out.push(",")?;
        out.push_fields(&findings)?;
        out.push(r#","final":{"#)?;
        self.presentation
            .write_fields(&last, last.generation(), &mut out, job)?;
        out.push("}}\n")?;
        Ok(out.finish())
    }
}

impl Findings {
    fn take_from(fate: &mut Fate<AnyRule>, job: &Job) -> Result<Self> {
        // Only a two-state rule has objects to name.
        let rule = fate.world.rule().two_state().unwrap_or_default();
        let named = |census| Objects::list(census, rule, job);
        let describe = |emitter: analysis::Emitter| -> Result<Emitter> {
            let (dx, dy) = emitter.displacement;
            Ok(Emitter {
                period: emitter.period,
                dx,
                dy,
                output: named(emitter.output)?,
            })
        };
        let emitter = fate.emitter.take().map(describe).transpose()?;

        let (dx, dy) = fate.displacement.unzip();
        Ok(Self {
            kind: fate.kind.name(),
            reason: fate.reason.map(Reason::name),
            settled_at: fate.settled_at,
            period: fate.period,
            dx,
            dy,
            growth: fate.growth,
            emitter: (fate.kind == Kind::Grows).then_some(Sought(emitter)),
            apgcode: fate.apgcode.take(),
            census: fate.census.take().map(named).transpose()?,
        })
    }
}
