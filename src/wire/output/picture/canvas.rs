//! A fixed rectangle of the world, and its size in pixels.

use life_engine::{AnyRule, AnyWorld, Grid, Rect};

use super::shades::{GRID, Place, Shades, palette};
use crate::compute::{Held, Job, Reservation};
use crate::error::{Code, Result};
use crate::wire::look::{Look, Rgba, Style};
use crate::wire::viewport::{Viewport, copy_grid};

/// Without `scale`, a board is enlarged up to this many pixels on its longer side.
const COMFORTABLE_SIDE: u64 = 512;
const LARGEST_DEFAULT_SCALE: u64 = 32;
/// Without `scale`, a board is reduced to at most this many pixels on its longer side.
const LONGEST_SIDE: u64 = 2048;
const LONGEST_ANIMATED_SIDE: u64 = 1024;
/// An animation's frames together may have this many times the pixels of a picture.
const ANIMATION_ALLOWANCE: u64 = 64;
/// Lines would hide smaller cells.
const LEAST_SCALE_WITH_GRID: u64 = 4;

pub(crate) struct Canvas {
    viewport: Viewport,
    frame: Rect,
    /// Cells a pixel, and pixels a cell. At least one of the two is 1.
    reduction: u64,
    pub(super) scale: usize,
    pub(super) width: u16,
    pub(super) height: u16,
    /// It has a grid only if that is drawn.
    pub(super) look: Look,
    /// That of each state.
    pub(super) colors: Vec<Rgba>,
    /// For the cells as bits, the pixels as bytes, and those compressed.
    _memory: Reservation,
}

impl Canvas {
    /// For one picture of `world` as it is now.
    pub(crate) fn of(world: &AnyWorld, viewport: Viewport, look: &Look, job: &Job) -> Result<Self> {
        let frame = viewport
            .fixed_frame(world)
            .unwrap_or_else(|| look.with_margin(viewport.frame(world.bounds())));
        Self::new(viewport, frame, look, &world.rule(), 1, job)
    }

    /// Shows exactly `frame`, in so many `pictures`.
    pub(crate) fn new(
        viewport: Viewport,
        frame: Rect,
        look: &Look,
        rule: &AnyRule,
        pictures: u64,
        job: &Job,
    ) -> Result<Self> {
        // No picture can be empty.
        let frame = if frame.is_empty() {
            Rect::new(0, 0, 1, 1)
        } else {
            frame
        };
        let limit = job.limits().max_pixels;
        let most_pixels = limit.min(limit * ANIMATION_ALLOWANCE / pictures);

        let (reduction, scale) = match look.scale {
            Some(scale) => (1, scale),
            None => {
                let cells = frame.width.max(frame.height);
                let usual = if pictures > 1 {
                    LONGEST_ANIMATED_SIDE
                } else {
                    LONGEST_SIDE
                };
                let longest = usual.min(most_pixels.isqrt().max(1));
                let enlargement = COMFORTABLE_SIDE.min(longest) / cells;
                (
                    cells.div_ceil(longest),
                    enlargement.clamp(1, LARGEST_DEFAULT_SCALE),
                )
            }
        };

        let pixels = |cells: u64| cells.div_ceil(reduction).saturating_mul(scale);
        let (width, height) = (pixels(frame.width), pixels(frame.height));
        if width.max(height) > u16::MAX.into() || width * height > most_pixels {
            return Err(Code::LimitExceeded.error(format!(
                "the picture would be {width}×{height} pixels, and the limit is {most_pixels} \
                 (--max-pixels) and 65535 a side; lower or drop `scale`, or use `window` or `reduce`"
            )));
        }
        Ok(Self {
            viewport,
            frame,
            reduction,
            scale: scale as usize,
            width: width as u16,
            height: height as u16,
            look: Look {
                grid: look.grid.filter(|_| scale >= LEAST_SCALE_WITH_GRID),
                ..look.clone()
            },
            colors: look.colors_under(rule),
            _memory: job.memory().work(2 * width * height)?,
        })
    }

    pub(super) fn palette(&self) -> Vec<Rgba> {
        palette(&self.look, &self.colors)
    }

    /// The cells that are drawn. If the world is reduced, each stands for several.
    pub(super) fn cells(&self, world: &AnyWorld, job: &Job) -> Result<Held<Grid>> {
        self.viewport
            .look_at(self.frame, world, job, |view| match self.reduction {
                1 => copy_grid(view, job),
                factor => job.metered(|budget| view.to_reduced_grid(factor, budget)),
            })
    }

    /// Those of the frame that follows `before`.
    pub(super) fn shades(
        &self,
        cells: &Grid,
        before: Option<&Shades>,
        job: &Job,
    ) -> Result<Shades> {
        let place = Place {
            x: self.frame.x.div_euclid(self.reduction as i64),
            y: self.frame.y.div_euclid(self.reduction as i64),
            reduction: self.reduction,
        };
        if self.look.style == Style::Plain && self.colors.len() > 2 {
            return Shades::of_states(cells, place, self.look.grid.is_some(), job);
        }
        Shades::new(cells, place, before, self.look.style, job)
    }

    /// A bit for each pixel.
    pub(super) fn enlarged(&self, cells: &Grid, job: &Job) -> Result<Grid> {
        let scale = self.scale;
        if scale == 1 {
            return Ok(cells.clone());
        }
        let mut pixels = Grid::new(self.width.into(), self.height.into());
        let enlarge = |x: i64, y: i64| -> Result<()> {
            let (left, top) = (x as usize * scale, y as usize * scale);
            for done in (0..scale).step_by(64) {
                let run = u64::MAX >> (64 - (scale - done).min(64));
                for row in top..top + scale {
                    pixels.add_word(left + done, row, run);
                }
            }
            Ok(())
        };
        job.with_budget(|budget| cells.view().for_each_cell(budget, enlarge))?;
        Ok(pixels)
    }

    /// A shade for each pixel. A line of the grid takes the first row and column of the cells that
    /// have one before them.
    pub(super) fn pixels(&self, shades: &Shades) -> Vec<u8> {
        let (width, scale) = (usize::from(self.width), self.scale);
        let has_grid = self.look.grid.is_some();
        let mut pixels = Vec::with_capacity(width * usize::from(self.height));
        for (y, row) in shades.rows().enumerate() {
            let top = pixels.len();
            for &shade in row {
                pixels.extend(std::iter::repeat_n(shade, scale));
            }
            if has_grid {
                pixels[top..]
                    .iter_mut()
                    .step_by(scale)
                    .skip(1)
                    .for_each(|pixel| *pixel = GRID);
            }
            for _ in 1..scale {
                pixels.extend_from_within(top..top + width);
            }
            if has_grid && y > 0 {
                pixels[top..top + width].fill(GRID);
            }
        }
        pixels
    }
}
