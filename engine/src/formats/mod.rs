//! Pattern files: RLE, plaintext, Life 1.05 and 1.06, macrocell, and grids of 0 and 1.
//!
//! An ordinary file gives the same cells as a clean one. An ambiguous or damaged one gives an error with the line
//! and the cause.
//!
//! ```
//! use life_engine::formats::{self, Content};
//! use life_engine::{Unlimited, World};
//!
//! let Content::Pattern(file) = formats::read(b"x = 3, y = 3\nb2o$2o$bo!", None, &Unlimited)? else { unreachable!() };
//! let mut world = World::plane(file.pattern, file.rule.unwrap_or_default())?;
//! world.advance(1103)?;
//! assert_eq!(world.population(), 116);
//!
//! let mut rle = Vec::new();
//! formats::write_rle(&world, world.view(), &mut rle, &Unlimited)?;
//! assert!(rle.starts_with(b"#CXRLE Pos=-240,-258\nx = 501, y = 525, rule = B3/S23\n"));
//! # Ok::<(), life_engine::Error>(())
//! ```

mod content;
mod detect;
mod digits;
mod life105;
mod life106;
mod macrocell;
mod packed;
mod plaintext;
mod rle;
mod rule_line;
mod text;
mod unpack;

pub use content::{Content, PatternFile};
use detect::Format;
pub use macrocell::write::write_macrocell;
pub use packed::{read_packed, read_packed_within, write_packed, write_packed_within};
pub use rle::write::write_rle;
pub use unpack::{is_packed, unpack};

use crate::budget::Budget;
use crate::error::Result;
use crate::rule::Rule;

/// Reads a text in any of the formats, told by its content. Gzip and UTF-16 go through [`unpack`] first.
///
/// `rule`, if given, replaces the file's own, which then need not be one that this crate runs.
pub fn read(text: &[u8], rule: Option<Rule>, budget: &dyn Budget) -> Result<Content> {
    detect::refuse_binary(text)?;
    let lines = text::Lines::unwrapped(text)?;
    let declared = rule_line::Declared::new(rule);
    let file = match detect::format(lines.clone())? {
        Format::Digits => return digits::read(lines, budget).map(Content::Grid),
        Format::Rle => rle::read::read(lines, declared, budget),
        Format::Plaintext => plaintext::read(lines, declared, budget),
        Format::Life105 => life105::read(lines, declared, budget),
        Format::Life106 => life106::read(lines, declared, budget),
        Format::Macrocell => macrocell::read::read(lines, declared, budget),
    };
    Ok(Content::Pattern(Box::new(file?)))
}

/// Whether `text` may be a file that has lost its line ends: it is a single line, and not complete RLE.
/// Read as it stands, `.O..O..O.` would pass for one row.
pub fn lacks_line_ends(text: &[u8]) -> bool {
    let line = text.trim_ascii_start();
    let complete_rle = line.contains(&b'!') && !line.starts_with(b"#") && !line.starts_with(b"!");
    !text.contains(&b'\n') && !text.contains(&b'\r') && !complete_rle && detect::refuse_binary(text).is_ok()
}
