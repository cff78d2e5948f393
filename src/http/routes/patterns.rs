//! `GET /patterns` and `GET /patterns/{name}`.

use axum::Json;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use life_engine::formats::{self, Content};
use life_engine::{Rule, Unlimited, World, catalog};
use serde::Serialize;
use utoipa::ToSchema;

use crate::error::{Code, Result};
use crate::wire::input::sources::pattern;

/// A classic pattern of Conway's rule.
#[derive(Serialize, ToSchema)]
pub(super) struct Pattern {
    /// What `pattern` takes.
    #[schema(example = "glider")]
    name: &'static str,
    /// Its family: `still-life`, `oscillator`, `spaceship`, `gun` or `methuselah`. New ones may
    /// appear.
    #[schema(example = "spaceship")]
    kind: &'static str,
    description: &'static str,
    width: u64,
    height: u64,
    population: u64,
    /// An RLE file.
    text: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Patterns {
    patterns: Vec<Pattern>,
}

fn describe(
    &catalog::Entry {
        name,
        kind,
        description,
        rle,
        ..
    }: &catalog::Entry,
) -> Result<Pattern> {
    let Content::Pattern(file) = formats::read(rle.as_bytes(), None, &Unlimited)? else {
        return Err(Code::Internal.error(format!("{name} is not a pattern file")));
    };
    let world = World::plane(file.pattern, Rule::LIFE)?;
    let mut text = Vec::new();
    formats::write_rle(&world, world.view(), &mut text, &Unlimited)?;
    let population = world.population() as u64;
    let text = String::from_utf8_lossy(&text).into_owned();
    Ok(Pattern {
        name,
        kind,
        description,
        width: file.frame.width,
        height: file.frame.height,
        population,
        text,
    })
}

/// List the named patterns
#[utoipa::path(
    get,
    path = "/patterns",
    tag = "patterns",
    responses((status = OK, description = "All of them", body = Patterns)),
)]
pub(super) async fn list_patterns() -> Result<Json<Patterns>> {
    Ok(Json(Patterns {
        patterns: catalog::ALL.iter().map(describe).collect::<Result<_>>()?,
    }))
}

/// Get a named pattern
#[utoipa::path(
    get,
    path = "/patterns/{name}",
    tag = "patterns",
    params(("name" = String, Path, example = "glider")),
    responses((status = OK, description = "The pattern", body = Pattern)),
)]
pub(super) async fn get_pattern(
    name: Result<Path<String>, PathRejection>,
) -> Result<Json<Pattern>> {
    let name = name.map(|Path(name)| name).unwrap_or_default();
    describe(pattern::find(&name, Code::NotFound)?).map(Json)
}
