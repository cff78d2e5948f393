//! Turning a pattern file, with the world that it declares.

use super::PatternFile;
use crate::cells::pattern::check_coordinates;
use crate::error::Result;
use crate::geometry::{Enclosure, Rect, Turn};
use crate::runtime::Budget;

impl Turn {
    /// The turned file: about its frame, or as a whole with the finite world that it declares.
    pub fn file(self, file: &PatternFile, budget: &dyn Budget) -> Result<PatternFile> {
        let mut enclosure = file.enclosure;
        let (mut about, mut shift) = (file.frame, (0, 0));
        if let Some(world) = &mut enclosure {
            let (before, after) = (
                (world.width, world.height),
                self.size(world.width, world.height),
            );
            *world = Enclosure::new(self.edges(world.edges), after.0, after.1)?;
            // The origin is in the middle of the world, before and after.
            let half = |side: u64| (side / 2).min(1 << 58) as i64;
            if file.positioned && check_coordinates(half(before.0) + 1, half(before.1) + 1).is_ok()
            {
                about = Rect::new(-half(before.0), -half(before.1), before.0, before.1);
                shift = (
                    half(before.0) - half(after.0),
                    half(before.1) - half(after.1),
                );
            }
        }
        let source = &file.pattern;
        let place = |side: u64, x: usize, y: usize| {
            let (x, y) = self.apply(Rect::new(0, 0, side, side), x as i64, y as i64);
            (x as usize, y as usize)
        };
        let mut pattern = source.turned(&place, budget)?;
        let (square, half) = (
            self.apply_to(about, source.square()),
            1 << (source.level - 1),
        );
        pattern.translate(square.x + half + shift.0, square.y + half + shift.1)?;
        let frame = self.apply_to(about, file.frame);
        Ok(PatternFile {
            pattern,
            frame: Rect {
                x: frame.x + shift.0,
                y: frame.y + shift.1,
                ..frame
            },
            enclosure,
            ..*file
        })
    }
}
