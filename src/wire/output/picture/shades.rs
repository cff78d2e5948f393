//! The shade of each cell in a frame, which is an index into the palette.

use life_engine::Grid;

use crate::compute::{CELLS_PER_SLICE, Held, Job};
use crate::error::Result;
use crate::wire::look::{Look, Rgba, Style, mixed};

const DEAD: u8 = 0;
const ALIVE: u8 = 1;
pub(super) const GRID: u8 = 2;
const DIED: u8 = 3;
/// The shades from here to the last are those of a cell that grows older.
const BORN: u8 = 4;
const SHADES: u8 = 16;

/// Both show on white as on black.
const AMBER: Rgba = [0xf5, 0xa6, 0x23, 0xff];
const CRIMSON: Rgba = [0xd0, 0x3c, 0x56, 0xff];

/// Where a frame's top-left cell is. On the plane, a stream's frames follow the pattern.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) x: i64,
    pub(super) y: i64,
    /// Frames that are reduced differently can't be compared.
    pub(super) reduction: u64,
}

pub(crate) struct Shades {
    place: Place,
    width: usize,
    /// Row by row.
    cells: Held<Vec<u8>>,
}

impl Shades {
    /// Those of the frame that follows `before`.
    pub(super) fn new(
        cells: &Grid,
        place: Place,
        before: Option<&Self>,
        style: Style,
        job: &Job,
    ) -> Result<Self> {
        let (width, len) = (cells.width(), cells.width() * cells.height());
        let before = before
            .filter(|before| style != Style::Plain && before.place.reduction == place.reduction);
        let mut shades = job.memory().work(len as u64)?.hold(Vec::with_capacity(len));

        let mut pace = job.pace(CELLS_PER_SLICE);
        for y in 0..cells.height() {
            pace.spend(width)?;
            for x in (0..width).step_by(64) {
                let word = cells.word(x, y);
                shades.extend((0..(width - x).min(64)).map(|bit| {
                    let earlier = before
                        .map(|before| before.at(place.x + (x + bit) as i64, place.y + y as i64));
                    next_shade(style, earlier, word >> bit & 1 == 1)
                }));
            }
        }
        Ok(Self {
            place,
            width,
            cells: shades,
        })
    }

    /// A shade for each state. If `has_grid`, those above 1 make way for its shade, and the last two
    /// of 256 then share one.
    pub(super) fn of_states(cells: &Grid, place: Place, has_grid: bool, job: &Job) -> Result<Self> {
        let (width, len) = (cells.width(), cells.width() * cells.height());
        let mut shades = job.memory().work(len as u64)?.hold(Vec::with_capacity(len));
        let shade_of = |state: u8| state.saturating_add((has_grid && state >= GRID).into());
        let mut pace = job.pace(CELLS_PER_SLICE);
        for y in 0..cells.height() {
            pace.spend(width)?;
            for x in (0..width).step_by(64) {
                shades.extend_from_slice(&cells.states(x, y).map(shade_of)[..(width - x).min(64)]);
            }
        }
        Ok(Self {
            place,
            width,
            cells: shades,
        })
    }

    fn at(&self, x: i64, y: i64) -> u8 {
        let shade = || {
            let x = usize::try_from(x - self.place.x)
                .ok()
                .filter(|&x| x < self.width)?;
            let y = usize::try_from(y - self.place.y).ok()?;
            self.cells.get(y.checked_mul(self.width)? + x).copied()
        };
        shade().unwrap_or(DEAD)
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(self.width)
    }
}

/// There is no `earlier` shade in the first frame.
fn next_shade(style: Style, earlier: Option<u8>, is_alive: bool) -> u8 {
    match (style, earlier, is_alive) {
        (Style::Changes, Some(ALIVE | BORN), false) => DIED,
        (_, _, false) => DEAD,
        (Style::Changes, Some(DEAD | DIED), true) | (Style::Age, None | Some(DEAD), true) => BORN,
        (Style::Age, Some(young @ BORN..), true) if young + 1 < SHADES => young + 1,
        (_, _, true) => ALIVE,
    }
}

/// The colour of each shade that may be used. `colors` are those of the states.
pub(super) fn palette(look: &Look, colors: &[Rgba]) -> Vec<Rgba> {
    let (dead, alive) = (colors[0], colors[1]);
    let mut palette = vec![dead, alive];
    if look.style == Style::Plain && colors.len() > 2 {
        palette.extend(look.grid);
        palette.extend(&colors[2..]);
        palette.truncate(256);
    } else if look.style != Style::Plain || look.grid.is_some() {
        palette.extend([look.grid.unwrap_or(dead), mixed(CRIMSON, dead, 0.45)]);
        let ages = SHADES - BORN;
        palette.extend((0..ages).map(|age| mixed(AMBER, alive, f32::from(age) / f32::from(ages))));
    }
    palette
}

/// Three bytes for each, as both PNG and GIF have them.
pub(super) fn without_opacity(palette: &[Rgba]) -> Vec<u8> {
    palette
        .iter()
        .flat_map(|&[red, green, blue, _]| [red, green, blue])
        .collect()
}
