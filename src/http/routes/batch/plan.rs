//! What a `POST /batch` asks for, checked.

use life_engine::{Batch, Edges, Enclosure, Rule, Topology};

use super::generations::Generations;
use crate::compute::{Held, Job};
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};
use crate::placement::{admit_grid, edges_of};
use crate::wire::input::boards;
use crate::wire::input::field::{Bulk, Field};
use crate::wire::input::fields::RULE;
use crate::wire::input::form::{Form, form};
use crate::wire::input::scalars::{Keyword, Whole};
use crate::wire::input::sources::random::{self, Soup};
use crate::wire::input::values::Values;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BatchFormat {
    Matrix,
    Npy,
    None,
}

const RANDOM: Field<Bulk<Soup>> = Field {
    name: "random",
    kind: random::SOUP,
    doc: "`count` soups of `width` × `height`. Board i is the soup that `POST /step` makes of \
          `seed` + i.",
};
const COUNT: Field<Whole> = Field {
    name: "count",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "How many boards `random` makes.",
};
const WIDTH: Field<Whole> = Field {
    name: "width",
    kind: Whole(1, MAX_SAFE_INTEGER),
    doc: "The width of the boards that `random` makes.",
};
const HEIGHT: Field<Whole> = Field {
    name: "height",
    kind: Whole(1, MAX_SAFE_INTEGER),
    doc: "See `width`.",
};
const GENERATIONS: Field<Generations> = Field {
    name: "generations",
    kind: Generations,
    doc: "The generations to return: a number, or a rising list, which is `0,1,5` in a query. \
          Default 1.",
};
const TOPOLOGY: Field<Keyword<Topology>> = Field {
    name: "topology",
    kind: Keyword(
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
    kind: Keyword(
        &[
            ("matrix", BatchFormat::Matrix),
            ("npy", BatchFormat::Npy),
            ("none", BatchFormat::None),
        ],
        |(name, _)| name,
    ),
    doc: "`none` gives the populations alone. Default: `npy` for a `.npy` body or \
          `Accept: application/x-npy`, else `matrix`.",
};

form!(
    BatchRequest = Form {
        fields: &[&[
            &boards::FIELD,
            &RANDOM,
            &COUNT,
            &WIDTH,
            &HEIGHT,
            &GENERATIONS,
            &TOPOLOGY,
            &RULE,
            &FORMAT
        ]],
        example: r#"{"random":{"seed":1},"count":2,"width":4,"height":3,"generations":[0,1]}"#,
        body_optional: false,
    }
);

pub(super) enum Source {
    Given(Held<Batch>),
    /// Made only once the answer is known to fit.
    Soups(Soup),
}

pub(super) struct Plan {
    pub(super) source: Source,
    pub(super) count: u64,
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) generations: Vec<u64>,
    pub(super) enclosure: Enclosure,
    pub(super) rule: Rule,
    pub(super) format: BatchFormat,
}

impl Plan {
    pub(super) fn read(mut values: Values, wants_npy: bool, job: &Job) -> Result<Self> {
        let invalid = |detail: String| Err(Code::InvalidRequest.error(detail));
        let (rule, suffix) = values
            .take(&RULE)
            .map(|text| Rule::with_suffix(&text))
            .transpose()?
            .unwrap_or_default();
        let (count, width, height) = (
            values.take(&COUNT),
            values.take(&WIDTH),
            values.take(&HEIGHT),
        );
        let (source, is_npy, shape) = match (values.take(&boards::FIELD), values.take(&RANDOM)) {
            (Some(boards::Boards { batch, is_npy }), None) => {
                let shape = [batch.len(), batch.width(), batch.height()].map(|side| side as u64);
                (Source::Given(batch), is_npy, shape)
            }
            (None, Some(soup)) => match (
                count,
                width
                    .zip(height)
                    .or(suffix.map(|grid| (grid.width, grid.height))),
            ) {
                (Some(count), Some((width, height))) => {
                    (Source::Soups(soup), false, [count, width, height])
                }
                _ => return invalid("`random` needs `count`, `width` and `height`".into()),
            },
            _ => {
                return invalid(
                    "give the boards in one way: as `boards`, as `random`, or as a .npy body"
                        .into(),
                );
            }
        };
        let stated = [
            count,
            width,
            height,
            suffix.map(|grid| grid.width),
            suffix.map(|grid| grid.height),
        ];
        let [count, width, height] = shape;
        if stated
            .into_iter()
            .zip([count, width, height, width, height])
            .any(|(said, is)| said.is_some_and(|said| said != is))
        {
            let fault = "which `count`, `width`, `height` or the rule's suffix contradicts";
            return invalid(format!(
                "there are {count} boards of {width}×{height}, {fault}"
            ));
        }
        admit_grid((width, height), job).map(drop)?;
        let topology = values.take(&TOPOLOGY).or(suffix.map(|grid| grid.topology));
        let edges = topology.and_then(|topology| edges_of(topology, suffix.map(|grid| grid.edges)));
        let usual = if is_npy || wants_npy {
            BatchFormat::Npy
        } else {
            BatchFormat::Matrix
        };
        Ok(Self {
            source,
            count,
            width,
            height,
            generations: values.take(&GENERATIONS).unwrap_or(vec![1]),
            enclosure: Enclosure::new(edges.unwrap_or(Edges::Bounded), width, height)?,
            rule,
            format: values.take(&FORMAT).map_or(usual, |(_, format)| format),
        })
    }
}
