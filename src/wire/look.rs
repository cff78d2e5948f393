//! How a picture looks.

use life_engine::Rect;

/// Red, green, blue and opacity.
pub(crate) type Rgba = [u8; 4];

const NEAR_BLACK: Rgba = [0x10, 0x16, 0x1f, 0xff];
const MINT: Rgba = [0x7e, 0xf0, 0xc0, 0xff];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    /// Pixels a cell.
    pub(crate) scale: Option<u64>,
    pub(crate) dead: Rgba,
    pub(crate) alive: Rgba,
    pub(crate) grid: Option<Rgba>,
    /// Dead cells round the bounding box of the plane.
    pub(crate) margin: u64,
    pub(crate) style: Style,
}

impl Look {
    pub(crate) fn with_margin(&self, cells: Rect) -> Rect {
        let margin = self.margin;
        Rect::new(
            cells.x - margin as i64,
            cells.y - margin as i64,
            cells.width + 2 * margin,
            cells.height + 2 * margin,
        )
    }
    pub(crate) fn has_two_colors(&self) -> bool {
        self.grid.is_none() && self.style == Style::Plain
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            scale: None,
            dead: NEAR_BLACK,
            alive: MINT,
            grid: None,
            margin: 0,
            style: Style::Plain,
        }
    }
}

/// What a frame shows of the frames before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    Plain,
    /// Cells that were born, and those that died.
    Changes,
    /// For how many frames each cell has been alive.
    Age,
}

impl Style {
    pub(crate) const ALL: &[Self] = &[Self::Plain, Self::Changes, Self::Age];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Changes => "changes",
            Self::Age => "age",
        }
    }
}
