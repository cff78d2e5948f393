//! Turning a pattern file, with the world that it declares.

use super::PatternFile;
use crate::cells::pattern::check_coordinates;
use crate::error::Result;
use crate::geometry::{Enclosure, Rect, Turn};
use crate::runtime::Budget;

impl Turn {
    /// The turned file: about its frame, or as a whole with the finite world that it declares.
    pub fn file(self, file: &PatternFile, budget: &dyn Budget) -> Result<PatternFile> {
        let enclosure = file
            .enclosure
            .map(|world| self.enclosure(world))
            .transpose()?;

        // A pattern that is placed in a world turns with that world. Its origin is in the middle,
        // before and after.
        let mut pivot = file.frame;
        let (mut dx, mut dy) = (0, 0);
        if file.positioned
            && let Some(before) = file.enclosure.and_then(centred)
            && let Some(after) = enclosure.and_then(centred)
        {
            pivot = before;
            dx = after.x - before.x;
            dy = after.y - before.y;
        }

        let place = |side: u64, x: usize, y: usize| {
            let (x, y) = self.apply(Rect::new(0, 0, side, side), x as i64, y as i64);
            (x as usize, y as usize)
        };
        let mut pattern = file.pattern.turned(&place, budget)?;
        let square = self.apply_to(pivot, file.pattern.square());
        let half = square.width as i64 / 2;
        pattern.translate(square.x + half + dx, square.y + half + dy)?;

        let frame = self.apply_to(pivot, file.frame);
        let frame = Rect {
            x: frame.x + dx,
            y: frame.y + dy,
            ..frame
        };
        Ok(PatternFile {
            pattern,
            frame,
            enclosure,
            ..*file
        })
    }

    fn enclosure(self, world: Enclosure) -> Result<Enclosure> {
        let (width, height) = self.size(world.width, world.height);
        Enclosure::new(self.edges(world.edges), width, height)
    }
}

/// A world's cells in Golly's coordinates. None if it is larger than any pattern can be.
fn centred(world: Enclosure) -> Option<Rect> {
    let half_width = (world.width / 2) as i64;
    let half_height = (world.height / 2) as i64;
    check_coordinates(half_width.saturating_add(1), half_height.saturating_add(1)).ok()?;
    Some(Rect::new(
        -half_width,
        -half_height,
        world.width,
        world.height,
    ))
}
