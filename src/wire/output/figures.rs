//! What an answer says of a board beside its cells, and the schema of the two together.

use life_engine::Rect;
use serde::Serialize;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::config::MAX_SAFE_INTEGER;
use crate::wire::input::field::AnyField;
use crate::wire::input::sources::{board, packed, points, rows, text};

/// The rectangle shown: a whole finite world, the bounding box on the plane (all 0 when empty), or
/// the `window`.
#[derive(Serialize, ToSchema)]
struct Bounds {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Figures {
    generation: u64,
    /// The cells of the whole world that are not 0; null past 2^53 - 1.
    #[schema(required)]
    pub(super) population: Option<u64>,
    /// The digits of a population past 2^53 - 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    population_exact: Option<String>,
    #[schema(inline)]
    bounds: Bounds,
}

// What a board has in `format=changes`.
#[derive(ToSchema)]
#[expect(dead_code, reason = "describes what `write_changes` writes")]
struct ChangeFields {
    /// `[x, y, state]` of each cell that differs from the board before, row by row.
    #[schema(nullable = false)]
    changes: Option<Vec<Vec<i64>>>,
    /// How many of the cells shown have come alive since the board before.
    #[schema(nullable = false)]
    births: Option<u64>,
    /// How many have died.
    #[schema(nullable = false)]
    deaths: Option<u64>,
    /// Present, and true, when an event has the whole board as `packed` in place of `changes`.
    #[schema(nullable = false)]
    reset: Option<bool>,
}

impl Figures {
    pub(super) fn new(
        generation: u64,
        population: u128,
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
    ) -> Self {
        let is_safe = population <= MAX_SAFE_INTEGER.into();
        Self {
            generation,
            population: is_safe.then_some(population as u64),
            population_exact: (!is_safe).then(|| population.to_string()),
            bounds: Bounds {
                x,
                y,
                width,
                height,
            },
        }
    }
}

/// The schema of what [`Presentation::write_fields`](super::board::Presentation::write_fields) writes.
pub(crate) struct Board;

impl ToSchema for Board {}

impl PartialSchema for Board {
    fn schema() -> RefOr<Schema> {
        let object = |schema| match schema {
            RefOr::T(Schema::Object(object)) => object,
            _ => unreachable!("a struct is an object"),
        };
        let mut figures = object(Figures::schema());
        figures
            .properties
            .extend(object(ChangeFields::schema()).properties);
        let doc = "A board. Its cells are in the one field that would send them back, \
             or in none for `format=none`.";
        let cells = [
            board::FIELD,
            rows::FIELD,
            packed::FIELD,
            points::FIELD,
            text::FIELD,
        ];
        let board = ObjectBuilder::from(figures).description(Some(doc));
        cells
            .iter()
            .fold(board, |board, field| {
                board.property(field.name, field.schema())
            })
            .into()
    }
}
