//! The boards of a step as one answer, with a function for each kind. Each refuses an answer that
//! would be too large before it steps, if its size is known by then.

use bytes::Bytes;
use life_engine::{Rect, formats};
use utoipa::ToSchema;

use super::evolution::Evolution;
use super::plan::Plan;
use crate::compute::Job;
use crate::error::Result;
use crate::wire::look::Look;
use crate::wire::media::Media;
use crate::wire::output::cells::{CSV, Spelling, UINT8};
use crate::wire::output::picture::Canvas;
use crate::wire::output::{Board, Header, Output};

/// The boards asked for, in order.
#[derive(ToSchema)]
#[expect(dead_code, reason = "describes what `json` writes")]
pub(crate) struct Boards {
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

pub(crate) struct Written {
    pub(crate) bytes: Bytes,
    /// JSON also holds them itself.
    pub(crate) warnings: Vec<String>,
}

impl Plan {
    pub(crate) fn run(self, job: &Job) -> Result<Written> {
        let Self { media, fps, .. } = self;
        let look = &self.look.clone();
        let boards = self.boards();
        let mut output = Output::for_boards(boards, job)?;
        let mut evolution = self.start(job)?;

        let warnings = evolution.warnings.clone();

        let out = &mut output;
        match media {
            Media::Json | Media::Ndjson => json(&mut evolution, boards, out, job)?,
            Media::Text => file(&mut evolution, out, job)?,
            Media::Png => {
                still(&mut evolution, look, job)?.write_png(&evolution.world, out, job)?
            }
            Media::Svg => {
                still(&mut evolution, look, job)?.write_svg(&evolution.world, out, job)?
            }
            Media::Gif => gif(&mut evolution, look, fps, out, job)?,
            Media::Csv => csv(&mut evolution, out, job)?,
            Media::Npy => npy(&mut evolution, boards, out, job)?,
        }
        Ok(Written {
            bytes: output.finish(),
            warnings,
        })
    }
}

fn json(evolution: &mut Evolution, boards: u64, out: &mut Output, job: &Job) -> Result<()> {
    let least_len = evolution.presentation.least_len(evolution.whole());
    out.room_for(least_len.saturating_mul(boards))?;

    out.push("{")?;
    out.push_fields(&evolution.take_header())?;
    out.push(r#","boards":"#)?;
    out.push_list(0..boards, |out, _| {
        evolution.advance(job)?;
        out.push("{")?;
        evolution.write_fields(out, job)?;
        out.push("}")
    })?;
    out.push(r#","algorithm":"#)?;
    out.push_json(&evolution.world.algorithm().name())?;
    out.push("}\n")
}

fn file(evolution: &mut Evolution, out: &mut Output, job: &Job) -> Result<()> {
    let presentation = evolution.presentation;
    out.check_room(presentation.least_file_len(evolution.fixed_frame().unwrap_or_default()))?;
    evolution.advance(job)?;
    presentation.write_file(&evolution.world, out, job)
}

/// Goes to the last board, and gives the canvas for it.
fn still(evolution: &mut Evolution, look: &Look, job: &Job) -> Result<Canvas> {
    let viewport = evolution.presentation.viewport;
    if let Some(frame) = evolution.fixed_frame() {
        Canvas::new(viewport, frame, look, &evolution.world.rule(), 1, job)?;
    }
    evolution.advance(job)?;
    Canvas::of(&evolution.world, viewport, look, job)
}

fn gif(
    evolution: &mut Evolution,
    look: &Look,
    fps: f64,
    out: &mut Output,
    job: &Job,
) -> Result<()> {
    let boards = evolution.schedule.count();
    let frame = match evolution.fixed_frame() {
        Some(frame) => frame,
        None => look.with_margin(evolution.territory(job)?),
    };
    let canvas = Canvas::new(
        evolution.presentation.viewport,
        frame,
        look,
        &evolution.world.rule(),
        boards,
        job,
    )?;
    let mut animation = canvas.start_gif(fps, out)?;
    for _ in 0..boards {
        evolution.advance(job)?;
        animation.add_frame(&evolution.world, job)?;
    }
    animation.finish()?;
    Ok(())
}

fn csv(evolution: &mut Evolution, out: &mut Output, job: &Job) -> Result<()> {
    evolution.advance(job)?;
    let frame = evolution.frame();
    out.check_room(CSV.len(frame.width, frame.height))?;
    write_cells(evolution, frame, &CSV, out, job)
}

fn npy(evolution: &mut Evolution, boards: u64, out: &mut Output, job: &Job) -> Result<()> {
    let frame = evolution.territory(job)?;
    out.push(formats::npy_header(&[boards, frame.height, frame.width]))?;
    out.room_for(frame.area().saturating_mul(boards))?;
    for _ in 0..boards {
        evolution.advance(job)?;
        write_cells(evolution, frame, &UINT8, out, job)?;
    }
    Ok(())
}

fn write_cells<const LEN: usize>(
    evolution: &Evolution,
    frame: Rect,
    spelling: &Spelling<LEN>,
    out: &mut Output,
    job: &Job,
) -> Result<()> {
    let viewport = evolution.presentation.viewport;
    viewport.look_at_grid(frame, &evolution.world, job, |grid| {
        spelling.write(grid, out, job)
    })
}
