//! Boards as PNG pictures and GIF animations. A canvas fixes the size first, so that one too large
//! is refused before any work.

use std::io::Write;

use life_engine::{Grid, Rect, World, formats};

use super::Output;
use crate::compute::{Job, Reservation};
use crate::error::{Code, Error, Result};

/// Dead, then alive.
const PALETTE: &[u8] = &[0x10, 0x16, 0x1f, 0x7e, 0xf0, 0xc0];
/// Without `scale`, a board is enlarged up to this many pixels on its longer side.
const COMFORTABLE_SIDE: u64 = 512;
const LARGEST_DEFAULT_SCALE: u64 = 32;
/// Without `scale`, a board is reduced to at most this many pixels on its longer side.
const LONGEST_SIDE: u64 = 2048;
const LONGEST_ANIMATED_SIDE: u64 = 1024;
/// An animation's frames together may have this many times the pixels of a picture.
const ANIMATION_ALLOWANCE: u64 = 64;
const HUNDREDTHS_A_FRAME: u16 = 8;

/// A fixed rectangle of the world, and its size in pixels.
pub(crate) struct Canvas {
    bounds: Rect,
    /// Cells a pixel, and pixels a cell. At least one of the two is 1.
    reduction: u64,
    scale: u64,
    width: u16,
    height: u16,
    /// For the pixels, as bits and as bytes.
    _memory: Reservation,
}

impl Canvas {
    pub(crate) fn new(bounds: Rect, scale: Option<u64>, frames: u64, job: &Job) -> Result<Self> {
        // No picture can be empty.
        let bounds = if bounds.is_empty() {
            Rect::new(0, 0, 1, 1)
        } else {
            bounds
        };
        let limit = job.limits().max_pixels;
        let most_pixels = limit.min(limit * ANIMATION_ALLOWANCE / frames);

        let (reduction, scale) = match scale {
            Some(scale) => (1, scale),
            None => {
                let cells = bounds.width.max(bounds.height);
                let usual = if frames > 1 {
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
        let (width, height) = (pixels(bounds.width), pixels(bounds.height));
        if width.max(height) > u16::MAX.into() || width * height > most_pixels {
            return Err(Code::LimitExceeded.error(format!(
                "the picture would be {width}×{height} pixels, and the limit is {most_pixels} \
                 (--max-pixels) and 65535 a side; lower or drop `scale`, or use `window`"
            )));
        }
        Ok(Self {
            bounds,
            reduction,
            scale,
            width: width as u16,
            height: height as u16,
            _memory: job.memory().work(2 * width * height)?,
        })
    }

    fn paint(&self, world: &World, job: &Job) -> Result<Grid> {
        let view = world.view().window(self.bounds);
        if self.reduction > 1 {
            return job.with_budget(|budget| view.to_reduced_grid(self.reduction, budget));
        }

        let cells = job.metered(|budget| view.to_grid(budget))?;
        let scale = self.scale as usize;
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

    pub(crate) fn write_png(&self, world: &World, out: &mut Output, job: &Job) -> Result<()> {
        let mut encoder = png::Encoder::new(out, self.width.into(), self.height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::One);
        encoder.set_palette(PALETTE);
        // A one-bit PNG's rows are packed rows.
        let mut rows = Vec::new();
        formats::write_packed(&self.paint(world, job)?, &mut rows)?;
        let mut writer = encoder.write_header().map_err(png_failed)?;
        let mut image = writer.stream_writer().map_err(png_failed)?;
        job.paced(&mut image).write_all(&rows)?;
        image
            .finish()
            .and_then(|()| writer.finish())
            .map_err(png_failed)
    }

    pub(crate) fn start_gif<W: Write>(self, out: W) -> Result<Animation<W>> {
        let mut encoder =
            gif::Encoder::new(out, self.width, self.height, PALETTE).map_err(gif_failed)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(gif_failed)?;
        Ok(Animation {
            canvas: self,
            encoder,
        })
    }
}

pub(crate) struct Animation<W: Write> {
    canvas: Canvas,
    encoder: gif::Encoder<W>,
}

impl<W: Write> Animation<W> {
    pub(crate) fn add_frame(&mut self, world: &World, job: &Job) -> Result<()> {
        job.check()?;
        let &Canvas { width, height, .. } = &self.canvas;
        let pixels = self.canvas.paint(world, job)?;
        let mut indices = vec![0; pixels.width() * pixels.height()];
        let light = |x: i64, y: i64| -> Result<()> {
            indices[y as usize * pixels.width() + x as usize] = 1;
            Ok(())
        };
        job.with_budget(|budget| pixels.view().for_each_cell(budget, light))?;
        let frame = gif::Frame {
            width,
            height,
            delay: HUNDREDTHS_A_FRAME,
            buffer: indices.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(gif_failed)
    }

    pub(crate) fn finish(self) -> Result<W> {
        self.encoder.into_inner().map_err(gif_failed)
    }
}

fn png_failed(cause: png::EncodingError) -> Error {
    match cause {
        png::EncodingError::IoError(cause) => cause.into(),
        other => std::io::Error::other(other).into(),
    }
}

fn gif_failed(cause: gif::EncodingError) -> Error {
    std::io::Error::other(cause).into()
}
