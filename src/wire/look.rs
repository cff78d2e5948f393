//! How a picture looks.

use life_engine::{AnyRule, Rect};

/// Red, green, blue and opacity.
pub(crate) type Rgba = [u8; 4];

const NEAR_BLACK: Rgba = [0x10, 0x16, 0x1f, 0xff];
const MINT: Rgba = [0x7e, 0xf0, 0xc0, 0xff];

/// The ends of the gradient of the states above 1.
const BLUE: Rgba = [0x4a, 0x90, 0xe2, 0xff];
const PLUM: Rgba = [0x52, 0x2d, 0x70, 0xff];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    /// Pixels a cell.
    pub(crate) scale: Option<u64>,
    /// Those that were asked for, from state 0 up.
    pub(crate) colors: Vec<Rgba>,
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

    /// That of each state: as it was asked for, else the rule's own, else the usual.
    pub(crate) fn colors_under(&self, rule: &AnyRule) -> Vec<Rgba> {
        let states = rule.states();
        let color_of = |state: u16| {
            let own = rule
                .color_of(state as u8)
                .map(|[red, green, blue]| [red, green, blue, u8::MAX]);
            let asked = self.colors.get(usize::from(state)).copied();
            asked.or(own).unwrap_or_else(|| usual_color(state, states))
        };
        (0..states).map(color_of).collect()
    }
}

fn usual_color(state: u16, states: u16) -> Rgba {
    match state {
        0 => NEAR_BLACK,
        1 => MINT,
        _ => mixed(
            BLUE,
            PLUM,
            f32::from(state - 2) / f32::from((states - 3).max(1)),
        ),
    }
}

/// `from`, moved that `share` of the way to `to`.
pub(crate) fn mixed(from: Rgba, to: Rgba, share: f32) -> Rgba {
    // A transparent colour only makes the other fainter.
    let to = if to[3] == 0 {
        [from[0], from[1], from[2], 0]
    } else {
        to
    };
    std::array::from_fn(|channel| {
        let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
        (from + (to - from) * share).round() as u8
    })
}

/// That of each state in a picture that asks for none.
pub(crate) fn usual_hex_colors(rule: &AnyRule) -> Vec<String> {
    let colors = Look::default().colors_under(rule);
    colors.into_iter().map(hex).collect()
}

/// As CSS has it, without its opacity.
pub(crate) fn hex([red, green, blue, _]: Rgba) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// What a frame shows of the frames before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    #[default]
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
