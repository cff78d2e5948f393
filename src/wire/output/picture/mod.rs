//! Boards as pictures. A [`Canvas`] fixes the size first, so that one too large is refused before
//! any work. Each cell then gets one of a few [`Shades`], and a file for each format writes those.

mod canvas;
mod gif;
mod png;
mod shades;
mod svg;

pub(crate) use canvas::Canvas;
pub(crate) use shades::Shades;
