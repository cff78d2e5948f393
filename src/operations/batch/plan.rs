//! What a batch asks for, checked. Its size may be said in several ways, and they must agree.

use life_engine::analysis::DEFAULT_MAX_GENERATIONS;
use life_engine::{Batch, Enclosure, Topology};

use super::generations::{self, GENERATIONS};
use crate::compute::{Held, Job};
use crate::error::{Code, Result};
use crate::operations::objects::MAX_GENERATIONS;
use crate::operations::schedule::{EVERY, START};
use crate::placement::{Choices, Size, WantedRule, admit_grid};
use crate::wire::input::boards;
use crate::wire::input::field::{Bulk, Field};
use crate::wire::input::form::Form;
use crate::wire::input::rule::{RULE, RULE_TEXT};
use crate::wire::input::scalars::{Flag, Keyword, Whole};
use crate::wire::input::sources::random::{self, Soups};
use crate::wire::input::values::Values;
use crate::wire::media::Media;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BatchFormat {
    Matrix,
    Npy,
    /// `.npy`, with eight cells of a row in each byte.
    Packed,
    None,
}

impl BatchFormat {
    pub(super) fn is_json(self) -> bool {
        matches!(self, Self::Matrix | Self::None)
    }
}

const RANDOM: Field<Bulk<Soups>> = Field {
    name: "random",
    kind: random::SOUPS,
    doc: "`count` soups of `width` × `height`, each made as `POST /step` makes one. Sets whose seeds \
          are near numbers share most of their boards, and those whose seeds are texts share none.",
};
const COUNT: Field<Whole> = Field {
    name: "count",
    kind: Whole::at_least(0),
    doc: "How many boards `random` makes.",
};
const WIDTH: Field<Whole> = Field {
    name: "width",
    kind: Whole::at_least(1),
    doc: "The width of the boards that `random` makes.",
};
const HEIGHT: Field<Whole> = Field {
    name: "height",
    kind: Whole::at_least(1),
    doc: "See `width`.",
};
const TOPOLOGY: Field<Keyword<Topology>> = Field {
    name: "topology",
    kind: Keyword::new(
        &[
            Topology::Bounded,
            Topology::Torus,
            Topology::Klein,
            Topology::Cross,
            Topology::Sphere,
        ],
        Topology::name,
    ),
    doc: "Default: what the rule's suffix says, else `bounded`.",
};
const FORMAT: Field<Keyword<(&str, BatchFormat)>> = Field {
    name: "format",
    kind: Keyword::new(
        &[
            ("matrix", BatchFormat::Matrix),
            ("npy", BatchFormat::Npy),
            ("packed", BatchFormat::Packed),
            ("none", BatchFormat::None),
        ],
        |(name, _)| name,
    ),
    doc: "`packed` is `npy` after `numpy.packbits(a, axis=-1)` if the rule has two states, and \
          `none` gives the populations alone. Default: `npy` for a `.npy` body or \
          `Accept: application/x-npy`, else `matrix`. With `analyze`, a `.npy` body gets `none`.",
};
const ANALYZE: Field<Flag> = Field {
    name: "analyze",
    kind: Flag,
    doc: "Also give each board's `settled_at` and `period`, as `POST /analyze` does.",
};

pub(crate) const FORM: Form = Form {
    fields: &[&[
        &boards::FIELD,
        &RANDOM,
        &COUNT,
        &WIDTH,
        &HEIGHT,
        &GENERATIONS,
        &EVERY,
        &START,
        &TOPOLOGY,
        &RULE,
        &RULE_TEXT,
        &FORMAT,
        &ANALYZE,
        &MAX_GENERATIONS,
    ]],
    example: r#"{"random":{"seed":1},"count":2,"width":4,"height":3,"generations":[0,1]}"#,
    body_optional: false,
};

pub(super) enum Source {
    Given(Held<Batch>),
    /// Made only once the answer is known to fit.
    Soups(Soups),
}

pub(crate) struct Plan {
    pub(super) source: Source,
    pub(super) count: u64,
    pub(super) enclosure: Enclosure,
    pub(super) rule: Option<WantedRule>,
    pub(super) generations: Vec<u64>,
    pub(super) format: BatchFormat,
    /// The generations that a board has to show its cycle, if those are asked for.
    pub(super) analysis: Option<u64>,
    pub(super) warnings: Vec<String>,
}

/// What a request's fields say of its boards.
struct Stated {
    count: Option<u64>,
    width: Option<u64>,
    height: Option<u64>,
}

/// The boards of a request.
struct Boards {
    source: Source,
    count: u64,
    size: Size,
    came_as_npy: bool,
}

impl Plan {
    pub(crate) fn read(mut values: Values, wanted: Media, job: &Job) -> Result<Self> {
        let choices = Choices {
            topology: values.take(&TOPOLOGY),
            ..values.take_rule()?
        };
        let stated = Stated {
            count: values.take(&COUNT),
            width: values.take(&WIDTH),
            height: values.take(&HEIGHT),
        };
        let boards = Boards::take(&mut values, &stated, &choices)?;
        boards.check_against(&stated, &choices)?;
        // --max-cells holds for each board.
        drop(admit_grid(boards.size, job)?);

        let edges = choices
            .edges_of_grid()
            .ok_or_else(|| Code::InvalidRequest.error("the boards of a batch are finite"))?;
        let analysis = take_analysis(&mut values)?;
        let format = match values.take(&FORMAT) {
            Some((_, format)) => format,
            None if wanted == Media::Npy => BatchFormat::Npy,
            None if boards.came_as_npy && analysis.is_some() => BatchFormat::None,
            None if boards.came_as_npy => BatchFormat::Npy,
            None => BatchFormat::Matrix,
        };
        if analysis.is_some() && !format.is_json() {
            return Err(Code::InvalidRequest.error(
                "a .npy file has no place for what `analyze` finds; use `format=none` or `matrix`",
            ));
        }
        Ok(Self {
            source: boards.source,
            count: boards.count,
            enclosure: Enclosure::new(edges, boards.size.width, boards.size.height)?,
            rule: choices.rule,
            generations: generations::take(&mut values)?,
            format,
            analysis,
            warnings: values.take_warnings(),
        })
    }

    pub(crate) fn media(&self) -> Media {
        if self.format.is_json() {
            Media::Json
        } else {
            Media::Npy
        }
    }

    /// A JSON answer holds these itself.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn take_analysis(values: &mut Values) -> Result<Option<u64>> {
    let max_generations = values.take(&MAX_GENERATIONS);
    if values.take(&ANALYZE) == Some(true) {
        return Ok(Some(max_generations.unwrap_or(DEFAULT_MAX_GENERATIONS)));
    }
    if max_generations.is_some() {
        return Err(Code::InvalidRequest.error(
            "`max_generations` goes with `analyze=true`; `generations` says how far to step",
        ));
    }
    Ok(None)
}

impl Boards {
    fn take(values: &mut Values, stated: &Stated, choices: &Choices) -> Result<Self> {
        match (values.take(&boards::FIELD), values.take(&RANDOM)) {
            (Some(boards::Boards { batch, is_npy }), None) => Ok(Self {
                count: batch.len() as u64,
                size: Size {
                    width: batch.width() as u64,
                    height: batch.height() as u64,
                },
                source: Source::Given(batch),
                came_as_npy: is_npy,
            }),
            (None, Some(soup)) => {
                let sides = stated.width.zip(stated.height);
                let size = choices.size(sides.map(|(width, height)| Size { width, height }));
                let (Some(count), Some(size)) = (stated.count, size) else {
                    return Err(
                        Code::InvalidRequest.error("`random` needs `count`, `width` and `height`")
                    );
                };
                Ok(Self {
                    source: Source::Soups(soup),
                    count,
                    size,
                    came_as_npy: false,
                })
            }
            _ => Err(Code::InvalidRequest
                .error("give the boards in one way: as `boards`, as `random`, or as a .npy body")),
        }
    }

    fn check_against(&self, stated: &Stated, choices: &Choices) -> Result<()> {
        let Self { count, size, .. } = *self;
        let agrees = stated.count.is_none_or(|stated| stated == count)
            && stated.width.is_none_or(|stated| stated == size.width)
            && stated.height.is_none_or(|stated| stated == size.height)
            && choices
                .suffix
                .grid()
                .is_none_or(|suffix| Size::from(suffix) == size);
        if agrees {
            return Ok(());
        }
        Err(Code::InvalidRequest.error(format!(
            "there are {count} boards of {size}, which `count`, `width`, `height` or the rule's \
             suffix contradicts"
        )))
    }
}
