//! Classic patterns of Conway's rule, by name. Each is kept as RLE, and read like any file.

mod entries;

pub use entries::{ALL, Entry};

use std::sync::LazyLock;

use crate::cells::{Grid, Pattern};
use crate::formats::{self, Content};
use crate::geometry::Turn;
use crate::runtime::Unlimited;

/// The cells of each entry.
static GRIDS: LazyLock<Vec<Option<Grid>>> = LazyLock::new(|| {
    let grid_of = |entry: &Entry| match formats::read(entry.rle.as_bytes(), None, &Unlimited) {
        Ok(Content::Pattern(file)) => small_grid(&file.pattern),
        _ => None,
    };
    ALL.iter().map(grid_of).collect()
});

/// The entry that has just these cells, wherever they are and however they are turned.
pub fn identify(pattern: &Pattern) -> Option<&'static Entry> {
    let grid = small_grid(pattern)?;
    let mut turn = Turn::NONE;
    (0..8).find_map(|count| {
        turn = if count == 4 {
            turn.flipped_x()
        } else {
            turn.clockwise()
        };
        let turned = turn.grid(&grid, &Unlimited).ok();
        let place = GRIDS
            .iter()
            .position(|known| known.is_some() && *known == turned)?;
        Some(&ALL[place])
    })
}

/// None for a pattern that is larger than any here.
fn small_grid(pattern: &Pattern) -> Option<Grid> {
    let view = Some(pattern.view()).filter(|view| view.bounds().area() <= 1 << 14)?;
    Some(view.to_grid(&Unlimited).ok()?.into_owned())
}

/// The pattern with that name, in any letter case and with spaces or underscores for hyphens.
pub fn find(name: &str) -> Option<&'static Entry> {
    let normal = |byte: u8| {
        if b" _".contains(&byte) {
            b'-'
        } else {
            byte.to_ascii_lowercase()
        }
    };
    ALL.iter()
        .find(|entry| entry.name.bytes().eq(name.trim().bytes().map(normal)))
}
