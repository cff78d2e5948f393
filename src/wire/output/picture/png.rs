//! A PNG with a palette.

use std::io::Write;

use life_engine::{AnyWorld, formats};
use png::{BitDepth, ColorType, Encoder, EncodingError};

use super::canvas::Canvas;
use super::shades::{Shades, without_opacity};
use crate::compute::Job;
use crate::error::{Error, Result};
use crate::wire::look::Style;
use crate::wire::output::Output;

impl Canvas {
    pub(crate) fn write_png(&self, world: &AnyWorld, out: &mut Output, job: &Job) -> Result<()> {
        self.write_png_frame(world, None, out, job).map(drop)
    }

    /// One of a series. Gives its shades, if the next will need them.
    pub(crate) fn write_png_frame(
        &self,
        world: &AnyWorld,
        before: Option<&Shades>,
        out: &mut Output,
        job: &Job,
    ) -> Result<Option<Shades>> {
        let cells = self.cells(world, job)?;
        if self.palette().len() == 2 {
            // A one-bit PNG's rows are packed rows.
            let mut rows = Vec::new();
            formats::write_packed(&self.enlarged(&cells, job)?, &mut rows)?;
            self.encode(&rows, BitDepth::One, out, job)?;
            return Ok(None);
        }
        let shades = self.shades(&cells, before, job)?;
        self.encode(&self.pixels(&shades), BitDepth::Eight, out, job)?;
        Ok((self.look.style != Style::Plain).then_some(shades))
    }

    fn encode(&self, rows: &[u8], depth: BitDepth, out: &mut Output, job: &Job) -> Result<()> {
        let palette = self.palette();
        let mut encoder = Encoder::new(out, self.width.into(), self.height.into());
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(depth);
        encoder.set_palette(without_opacity(&palette));
        let opacities: Vec<u8> = palette.iter().map(|&[.., opacity]| opacity).collect();
        if opacities.iter().any(|&opacity| opacity < u8::MAX) {
            encoder.set_trns(opacities);
        }

        let mut writer = encoder.write_header().map_err(failed)?;
        let mut image = writer.stream_writer().map_err(failed)?;
        job.paced(&mut image).write_all(rows)?;
        image
            .finish()
            .and_then(|()| writer.finish())
            .map_err(failed)
    }
}

fn failed(cause: EncodingError) -> Error {
    match cause {
        EncodingError::IoError(cause) => cause.into(),
        other => std::io::Error::other(other).into(),
    }
}
