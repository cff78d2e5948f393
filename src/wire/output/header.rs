//! What an answer says first: which world it is about.

use life_engine::{AnyRule, AnyWorld, Enclosure};
use serde::Serialize;
use utoipa::ToSchema;

// What all the boards of an answer have in common.
#[derive(Serialize, ToSchema)]
pub(crate) struct Header {
    #[schema(example = "B3/S23")]
    rule: String,
    /// Present only when the rule has more than two.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    states: Option<u16>,
    #[schema(example = "bounded")]
    topology: &'static str,
    /// Golly's whole suffix. Present only when the edges have a shift or a twist that `topology`
    /// does not tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = "K8,6*+1")]
    grid: Option<String>,
    /// Present only when the board was that of a session.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, inline)]
    from: Option<Origin>,
    /// Present only when part of the input was ignored, or could mean something else.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

/// The session that a board was taken from, as it was then.
#[derive(Serialize, ToSchema)]
pub(crate) struct Origin {
    pub(crate) id: String,
    pub(crate) revision: u64,
    pub(crate) generation: u64,
}

impl Header {
    pub(crate) fn new(world: &AnyWorld, warnings: Vec<String>) -> Self {
        let grid = world.enclosure().and_then(Enclosure::detail);
        Self {
            rule: world.rule().to_string(),
            states: states_if_many(&world.rule()),
            topology: world.topology().name(),
            grid,
            from: None,
            warnings,
        }
    }

    pub(crate) fn with_origin(self, from: Option<Origin>) -> Self {
        Self { from, ..self }
    }

    pub(crate) fn of_batch(rule: &AnyRule, enclosure: Enclosure, warnings: Vec<String>) -> Self {
        Self {
            rule: rule.to_string(),
            states: states_if_many(rule),
            topology: enclosure.topology.name(),
            grid: enclosure.detail(),
            from: None,
            warnings,
        }
    }
}

/// An answer says how many states there are only if that is over two.
pub(crate) fn states_if_many(rule: &AnyRule) -> Option<u16> {
    Some(rule.states()).filter(|&states| states > 2)
}
