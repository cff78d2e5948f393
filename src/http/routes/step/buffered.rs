//! The answers to `POST /step` that are sent whole: JSON, a file, a picture and an animation.

use life_engine::{Rect, World};
use serde::Serialize;
use utoipa::ToSchema;

use super::plan::{Evolution, Plan};
use crate::compute::Job;
use crate::error::Result;
use crate::http::response::accept::Media;
use crate::http::response::board::{self, Board};
use crate::http::response::picture::Canvas;
use crate::http::response::{Answer, JSON, Output, PNG, TEXT};

// What all the boards of an answer have in common.
#[derive(Serialize, ToSchema)]
pub(super) struct Header {
    #[schema(example = "B3/S23")]
    rule: String,
    #[schema(example = "bounded")]
    topology: &'static str,
}

impl Header {
    pub(super) fn of(world: &World) -> Self {
        Self { rule: world.rule().to_string(), topology: world.topology().name() }
    }
}

/// The boards asked for, in order.
#[derive(ToSchema)]
#[expect(dead_code, reason = "describes what `json` writes")]
pub(super) struct Boards {
    #[serde(flatten)]
    #[schema(inline)]
    header: Header,
    #[schema(example = json!([{
        "generation": 1, "population": 5, "bounds": {"x": 0, "y": 0, "width": 3, "height": 4},
        "board": [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]],
    }]))]
    boards: Vec<Board>,
    /// The algorithm that computed the last board. New ones may appear.
    #[schema(example = "bitwise")]
    algorithm: String,
}

pub(super) fn answer(plan: Plan, job: &Job) -> Result<Answer> {
    let (boards, media, scale) = (plan.boards(), plan.media, plan.scale);
    let mut out = Output::for_boards(boards, job)?;
    let mut evolution = plan.start(job)?;
    let content_type = match media {
        Media::Json | Media::Ndjson => json(evolution, boards, &mut out, job).map(|()| JSON)?,
        Media::Text => {
            out.check_room(evolution.presentation.least_file_len(evolution.fixed_bounds().unwrap_or_default()))?;
            evolution.advance(job)?;
            evolution.presentation.write_file(&evolution.world, &mut out, job).map(|()| TEXT)?
        }
        Media::Png => {
            evolution.fixed_bounds().map(|bounds| Canvas::new(bounds, scale, 1, job)).transpose()?;
            evolution.advance(job)?;
            let canvas =
                Canvas::new(board::view(&evolution.world, evolution.presentation.window).bounds(), scale, 1, job)?;
            canvas.write_png(&evolution.world, &mut out, job).map(|()| PNG)?
        }
        Media::Gif => {
            let bounds = evolution.fixed_bounds().map_or_else(|| territory(&evolution, job), Ok)?;
            let mut animation = Canvas::new(bounds, scale, boards, job)?.start_gif(&mut out)?;
            while !evolution.finished {
                evolution.advance(job)?;
                animation.add_frame(&evolution.world, job)?;
            }
            animation.finish().map(|_| "image/gif")?
        }
    };
    Ok(Answer::new(content_type, out))
}

fn json(mut evolution: Evolution, boards: u64, out: &mut Output, job: &Job) -> Result<()> {
    out.room_for(evolution.presentation.least_len(evolution.fixed_bounds()).saturating_mul(boards))?;
    out.push("{")?;
    out.push_fields(&Header::of(&evolution.world))?;
    out.push(r#","boards":["#)?;
    while !evolution.finished {
        evolution.advance(job)?;
        out.push("{")?;
        evolution.presentation.write_fields(&evolution.world, evolution.world.generation(), out, job)?;
        out.push(if evolution.finished { "}" } else { "}," })?;
    }
    out.push(r#"],"algorithm":"#)?;
    out.push_json(&evolution.world.algorithm().name())?;
    out.push("}\n")
}

/// All that the boards of a plane cover, found by a rehearsal, so that an animation can keep one frame of reference.
fn territory(evolution: &Evolution, job: &Job) -> Result<Rect> {
    let (mut rehearsal, mut covered) = (evolution.rehearsal(job)?, Rect::default());
    while !rehearsal.finished {
        rehearsal.advance(job)?;
        covered = covered.union(rehearsal.world.bounds());
    }
    Ok(covered)
}
