//! A board as a frame for a terminal: two rows of cells to a line of block characters, which makes
//! cells square.

use life_engine::{AnyWorld, Rect};

use super::Output;
use crate::compute::{Job, POINTS_PER_SLICE};
use crate::error::{Code, Result};
use crate::wire::viewport::Viewport;

pub(crate) const CLEAR: &str = "\x1b[2J";
/// Plain text again, which it already is.
pub(crate) const NOTHING: &str = "\x1b[0m";
const HOME: &str = "\x1b[H";
/// The cells that fit 80 × 24 characters, above a line of figures and one for the cursor.
const SCREEN_WIDTH: u64 = 80;
const SCREEN_HEIGHT: u64 = 44;

pub(crate) fn write_frame(
    world: &AnyWorld,
    generation: u64,
    viewport: Viewport,
    out: &mut Output,
    job: &Job,
) -> Result<()> {
    let Rect { width, height, .. } = viewport.frame(world.bounds());
    let reduction = if !viewport.is_whole() {
        1
    } else {
        width
            .div_ceil(SCREEN_WIDTH)
            .max(height.div_ceil(SCREEN_HEIGHT))
            .max(1)
    };
    check_size(width / reduction, height / reduction, job)?;
    let cells = viewport.look(world, job, |view| {
        job.metered(|budget| view.to_reduced_grid(reduction, budget))
    })?;

    out.push(HOME)?;
    let mut pace = job.pace(POINTS_PER_SLICE);
    for y in (0..cells.height()).step_by(2) {
        for x in 0..cells.width() {
            pace.spend(1)?;
            out.push(match (cells.get(x, y), cells.get(x, y + 1)) {
                (false, false) => " ",
                (true, false) => "▀",
                (false, true) => "▄",
                (true, true) => "█",
            })?;
        }
        out.push("\n")?;
    }
    let reduction = reduction * viewport.reduce;
    let scale = if reduction > 1 {
        format!(", at 1:{reduction}")
    } else {
        String::new()
    };
    // The figures may get shorter, so the rest of their line is erased.
    out.push(format!(
        "generation {generation}, population {}{scale}\x1b[K\n",
        world.population()
    ))
}

fn check_size(width: u64, height: u64, job: &Job) -> Result<()> {
    let limits = job.limits();
    // A character has up to three bytes, and shows two cells.
    let limit = limits.max_pixels.min(limits.max_answer.0 / 2);
    // Even a row of no cells has a line end.
    if (width + 1).saturating_mul(height + 1) <= limit {
        return Ok(());
    }
    Err(Code::LimitExceeded.error(format!(
        "a frame of {width}×{height} cells is over the limit of {limit} (--max-pixels, \
         --max-answer); use a smaller `window`, or none to have the world reduced to fit"
    )))
}
