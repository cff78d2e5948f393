//! A PNG as a source: a logo or a name, with a cell for each pixel or for each square of them.

use std::io::Cursor;

use life_engine::Grid;
use png::{Decoder, DecodingError, Transformations};

use super::size::{Size, admit_grid};
use crate::compute::{CELLS_PER_SLICE, Held, Job};
use crate::error::{Advice, Code, Error, Result};

/// What is left of a PNG's first bytes even if its line ends have been stripped.
const MARK: &[u8] = b"\x89PNG";
const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// For the decoder's own tables and rows, beside the pixels.
const DECODER_BYTES: usize = 1 << 20;
/// Pixels whose brightness differs by less than this are of one tone.
const LEAST_CONTRAST: u8 = 32;

#[derive(Clone, Copy)]
pub(crate) struct Tracing {
    pub(crate) invert: bool,
    /// Pixels a cell, along each side.
    pub(crate) shrink: usize,
}

pub(crate) fn is_png(file: &[u8]) -> bool {
    file.starts_with(MARK)
}

/// A decoded picture.
struct Pixels {
    size: Size,
    /// Grey or red, green and blue, and then perhaps opacity.
    channels: usize,
    bytes: Held<Vec<u8>>,
}

pub(super) fn trace(file: &[u8], tracing: Tracing, job: &Job) -> Result<Held<Grid>> {
    let pixels = decode(file, job)?;
    let is_alive = pixels.choose_the_living(tracing.invert, job)?;

    let shrink = tracing.shrink;
    let (width, height) = (pixels.size.width as usize, pixels.size.height as usize);
    let size = Size {
        width: width.div_ceil(shrink) as u64,
        height: height.div_ceil(shrink) as u64,
    };
    let mut grid = admit_grid(size, job)?.hold(size.dead_grid());
    let mut pace = job.pace(CELLS_PER_SLICE / 8);
    for top in (0..height).step_by(shrink) {
        for left in (0..width).step_by(shrink) {
            let (rows, columns) = (
                top..height.min(top + shrink),
                left..width.min(left + shrink),
            );
            let area = rows.len() * columns.len();
            pace.spend(area)?;
            let square = rows.flat_map(|y| columns.clone().map(move |x| y * width + x));
            let living = square
                .filter(|&index| is_alive(pixels.brightness(index)))
                .count();
            grid.set(left / shrink, top / shrink, 2 * living > area);
        }
    }
    Ok(grid)
}

fn decode(file: &[u8], job: &Job) -> Result<Pixels> {
    if !file.starts_with(SIGNATURE) {
        let error = Code::InvalidBoard.error("the PNG has lost bytes of its signature");
        return Err(error.with_advice(Advice::KeepBytes));
    }
    let mut decoder = Decoder::new(Cursor::new(file));
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = Size {
        width: header.width.into(),
        height: header.height.into(),
    };
    let limit = job.limits().max_pixels;
    if size.cells() > limit {
        return Err(Code::LimitExceeded.error(format!(
            "the picture has {size} pixels, and the limit is {limit} (--max-pixels); save it smaller"
        )));
    }

    // It keeps a few rows, of up to eight bytes a pixel.
    let decoder_bytes = DECODER_BYTES + 32 * size.width as usize;
    let _decoder = job.memory().work(decoder_bytes as u64)?;
    decoder.set_limits(png::Limits {
        bytes: decoder_bytes + file.len(),
    });
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;

    let channels = reader.output_color_type().0.samples();
    let len = channels * size.cells() as usize;
    let mut bytes = job.memory().work(len as u64)?.hold(vec![0; len]);
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    // The first frame of an animation may be smaller.
    let size = Size {
        width: frame.width.into(),
        height: frame.height.into(),
    };
    Ok(Pixels {
        size,
        channels,
        bytes,
    })
}

fn damaged(cause: DecodingError) -> Error {
    let cause = match cause {
        DecodingError::IoError(_) => "it is cut off".into(),
        other => other.to_string(),
    };
    Code::InvalidBoard.error(format!("the PNG can't be read: {cause}"))
}

impl Pixels {
    /// None for a pixel that is more transparent than not.
    fn brightness(&self, index: usize) -> Option<u8> {
        match self.bytes[index * self.channels..][..self.channels] {
            [_, 0..128] | [_, _, _, 0..128] => None,
            // The weights of Rec. 601, in 256ths.
            [red, green, blue, ..] => Some(
                ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8,
            ),
            [grey, ..] => Some(grey),
            [] => None,
        }
    }

    /// Tells by a pixel's brightness whether it is alive.
    fn choose_the_living(
        &self,
        invert: bool,
        job: &Job,
    ) -> Result<impl Fn(Option<u8>) -> bool + use<>> {
        let mut counts = [0u64; 256];
        let mut pace = job.pace(CELLS_PER_SLICE / 8);
        for index in 0..self.size.cells() as usize {
            pace.spend(1)?;
            if let Some(brightness) = self.brightness(index) {
                counts[usize::from(brightness)] += 1;
            }
        }
        let opaque: u64 = counts.iter().sum();
        let darkest = counts.iter().position(|&count| count > 0).unwrap_or(0) as u8;
        let lightest = counts.iter().rposition(|&count| count > 0).unwrap_or(0) as u8;

        let has_one_tone = lightest - darkest < LEAST_CONTRAST;
        let is_cut_out = has_one_tone && opaque < self.size.cells();
        let middle = darkest.midpoint(lightest);
        let dark: u64 = counts[..=middle.into()].iter().sum();
        let is_dark_rarer = 2 * dark <= opaque;

        Ok(move |brightness: Option<u8>| match brightness {
            // A logo of one colour on nothing would else be all dead.
            _ if is_cut_out => brightness.is_some() != invert,
            None => false,
            Some(_) if has_one_tone => invert,
            Some(brightness) => ((brightness <= middle) == is_dark_rarer) != invert,
        })
    }
}
