//! A GIF that repeats for ever.

use std::io::Write;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use life_engine::AnyWorld;

use super::canvas::Canvas;
use super::shades::{Shades, without_opacity};
use crate::compute::Job;
use crate::error::{Error, Result};

pub(crate) struct Animation<W: Write> {
    canvas: Canvas,
    encoder: Encoder<W>,
    /// In a GIF a colour is either clear or not, and only one may be.
    is_clear: Vec<bool>,
    fps: f64,
    frames: u64,
    latest: Option<Shades>,
}

impl Canvas {
    pub(crate) fn start_gif<W: Write>(self, fps: f64, out: W) -> Result<Animation<W>> {
        let palette = self.palette();
        let mut encoder = Encoder::new(out, self.width, self.height, &without_opacity(&palette))
            .map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        Ok(Animation {
            canvas: self,
            encoder,
            is_clear: palette.iter().map(|&[.., opacity]| opacity < 128).collect(),
            fps,
            frames: 0,
            latest: None,
        })
    }
}

impl<W: Write> Animation<W> {
    pub(crate) fn add_frame(&mut self, world: &AnyWorld, job: &Job) -> Result<()> {
        job.check()?;
        let canvas = &self.canvas;
        let shades = canvas.shades(&*canvas.cells(world, job)?, self.latest.as_ref(), job)?;
        let mut frame = Frame {
            width: canvas.width,
            height: canvas.height,
            delay: self.next_delay(),
            buffer: canvas.pixels(&shades).into(),
            ..Frame::default()
        };
        self.make_clear(&mut frame);

        self.frames += 1;
        self.latest = Some(shades);
        self.encoder.write_frame(&frame).map_err(failed)
    }

    /// In hundredths of a second. Frames differ by one, where that keeps the pace.
    fn next_delay(&self) -> u16 {
        let start_of = |frame: u64| (frame as f64 * 100.0 / self.fps).round();
        (start_of(self.frames + 1) - start_of(self.frames)) as u16
    }

    fn make_clear(&self, frame: &mut Frame<'_>) {
        let Some(clear) = self.is_clear.iter().position(|&is_clear| is_clear) else {
            return;
        };
        for pixel in frame.buffer.to_mut() {
            if self.is_clear[usize::from(*pixel)] {
                *pixel = clear as u8;
            }
        }
        frame.transparent = Some(clear as u8);
        // The frame before would show through.
        frame.dispose = DisposalMethod::Background;
    }

    pub(crate) fn finish(self) -> Result<W> {
        self.encoder.into_inner().map_err(failed)
    }
}

fn failed(cause: EncodingError) -> Error {
    std::io::Error::other(cause).into()
}
