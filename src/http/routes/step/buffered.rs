//! The answers to `POST /step` that are sent whole: JSON, a file, a picture and an animation.

use life_engine::{Rect, World};
use serde::Serialize;
use utoipa::ToSchema;

use super::plan::{Plan, Run};
use crate::compute::Job;
use crate::error::Result;
use crate::http::response::accept::Media;
use crate::http::response::board::{self, Board};
use crate::http::response::picture::Canvas;
use crate::http::response::{Answer, JSON, PNG, Sink, TEXT};

#[derive(Serialize, ToSchema)]
pub(super) struct Laws {
    #[schema(example = "B3/S23")]
    rule: String,
    #[schema(example = "bounded")]
    topology: &'static str,
}

impl Laws {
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
    laws: Laws,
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
    let mut sink = Sink::for_boards(boards, job)?;
    let mut run = plan.start(job)?;
    let content_type = match media {
        Media::Json | Media::Ndjson => json(run, boards, &mut sink, job).map(|()| JSON)?,
        Media::Text => {
            sink.check_room(run.display.least_file_len(run.fixed_bounds().unwrap_or_default()))?;
            run.advance(job)?;
            run.display.write_file(&run.world, &mut sink, job).map(|()| TEXT)?
        }
        Media::Png => {
            run.fixed_bounds().map(|bounds| Canvas::new(bounds, scale, 1, job)).transpose()?;
            run.advance(job)?;
            let canvas = Canvas::new(board::view(&run.world, run.display.window).bounds(), scale, 1, job)?;
            canvas.write_png(&run.world, &mut sink, job).map(|()| PNG)?
        }
        Media::Gif => {
            let bounds = run.fixed_bounds().map_or_else(|| territory(&run, job), Ok)?;
            let mut animation = Canvas::new(bounds, scale, boards, job)?.start_gif(&mut sink)?;
            while !run.finished {
                run.advance(job)?;
                animation.add_frame(&run.world, job)?;
            }
            animation.finish().map(|_| "image/gif")?
        }
    };
    Ok(Answer::new(content_type, sink))
}

fn json(mut run: Run, boards: u64, sink: &mut Sink, job: &Job) -> Result<()> {
    sink.room_for(run.display.least_len(run.fixed_bounds()).saturating_mul(boards))?;
    sink.push("{")?;
    sink.push_fields(&Laws::of(&run.world))?;
    sink.push(r#","boards":["#)?;
    while !run.finished {
        run.advance(job)?;
        sink.push("{")?;
        run.display.write_fields(&run.world, run.world.generation(), sink, job)?;
        sink.push(if run.finished { "}" } else { "}," })?;
    }
    sink.push(r#"],"algorithm":"#)?;
    sink.push_json(&run.world.algorithm().name())?;
    sink.push("}\n")
}

/// All that the boards of a plane cover, found by a rehearsal, so that an animation can keep one frame of reference.
fn territory(run: &Run, job: &Job) -> Result<Rect> {
    let mut copy = job.reservation();
    copy.grow_to(run.world.memory())?;
    let (mut rehearsal, mut covered) = (run.clone(), Rect::default());
    while !rehearsal.finished {
        rehearsal.advance(job)?;
        covered = covered.union(rehearsal.world.view().bounds());
    }
    Ok(covered)
}
