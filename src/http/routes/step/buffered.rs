//! The answers to `POST /step` that are sent whole: all but NDJSON. The warnings of those that are
//! not JSON are returned beside them.

use life_engine::{Rect, formats};
use utoipa::ToSchema;

use super::plan::{Evolution, Plan};
use crate::compute::Job;
use crate::error::Result;
use crate::http::response::accept::Media;
use crate::http::response::{Answer, JSON, NPY, PNG, TEXT};
use crate::wire::output::board::{self, Board};
use crate::wire::output::cells::{CSV, UINT8};
use crate::wire::output::picture::Canvas;
use crate::wire::output::{Header, Output};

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

pub(super) fn answer(plan: Plan, job: &Job) -> Result<(Answer, Vec<String>)> {
    let (boards, media, scale) = (plan.boards(), plan.media, plan.scale);
    let mut out = Output::for_boards(boards, job)?;
    let mut evolution = plan.start(job)?;
    let warnings = if media == Media::Json {
        Vec::new()
    } else {
        std::mem::take(&mut evolution.warnings)
    };
    let content_type = match media {
        Media::Json | Media::Ndjson => json(evolution, boards, &mut out, job).map(|()| JSON)?,
        Media::Text => {
            out.check_room(
                evolution
                    .presentation
                    .least_file_len(evolution.fixed_bounds().unwrap_or_default()),
            )?;
            evolution.advance(job)?;
            evolution
                .presentation
                .write_file(&evolution.world, &mut out, job)
                .map(|()| TEXT)?
        }
        Media::Png => {
            evolution
                .fixed_bounds()
                .map(|bounds| Canvas::new(bounds, scale, 1, job))
                .transpose()?;
            evolution.advance(job)?;
            let canvas = Canvas::new(
                board::view(&evolution.world, evolution.presentation.window).bounds(),
                scale,
                1,
                job,
            )?;
            canvas
                .write_png(&evolution.world, &mut out, job)
                .map(|()| PNG)?
        }
        Media::Csv => {
            evolution.advance(job)?;
            let bounds = evolution
                .fixed_bounds()
                .unwrap_or_else(|| evolution.world.bounds());
            out.check_room(CSV.len(bounds.width, bounds.height))?;
            CSV.write(
                &*job.metered(|budget| evolution.world.view().window(bounds).to_grid(budget))?,
                &mut out,
                job,
            )
            .map(|()| "text/csv")?
        }
        Media::Npy => {
            let bounds = evolution
                .fixed_bounds()
                .map_or_else(|| territory(&evolution, job), Ok)?;
            out.push(formats::npy_header(&[boards, bounds.height, bounds.width]))?;
            out.room_for(bounds.area().saturating_mul(boards))?;
            while !evolution.finished {
                evolution.advance(job)?;
                UINT8.write(
                    &*job
                        .metered(|budget| evolution.world.view().window(bounds).to_grid(budget))?,
                    &mut out,
                    job,
                )?;
            }
            NPY
        }
        Media::Gif => {
            let bounds = evolution
                .fixed_bounds()
                .map_or_else(|| territory(&evolution, job), Ok)?;
            let mut animation = Canvas::new(bounds, scale, boards, job)?.start_gif(&mut out)?;
            while !evolution.finished {
                evolution.advance(job)?;
                animation.add_frame(&evolution.world, job)?;
            }
            animation.finish().map(|_| "image/gif")?
        }
    };
    Ok((Answer::new(content_type, out), warnings))
}

fn json(mut evolution: Evolution, boards: u64, out: &mut Output, job: &Job) -> Result<()> {
    out.room_for(
        evolution
            .presentation
            .least_len(evolution.fixed_bounds())
            .saturating_mul(boards),
    )?;
    out.push("{")?;
    out.push_fields(&evolution.take_header())?;
    out.push(r#","boards":["#)?;
    while !evolution.finished {
        evolution.advance(job)?;
        out.push("{")?;
        evolution.presentation.write_fields(
            &evolution.world,
            evolution.world.generation(),
            out,
            job,
        )?;
        out.push(if evolution.finished { "}" } else { "}," })?;
    }
    out.push(r#"],"algorithm":"#)?;
    out.push_json(&evolution.world.algorithm().name())?;
    out.push("}\n")
}

/// All that the boards of a plane cover, found by a rehearsal, so that they can all show one
/// rectangle.
fn territory(evolution: &Evolution, job: &Job) -> Result<Rect> {
    let (mut rehearsal, mut covered) = (evolution.rehearsal(job)?, Rect::default());
    while !rehearsal.finished {
        rehearsal.advance(job)?;
        covered = covered.union(rehearsal.world.bounds());
    }
    Ok(covered)
}
