//! Pattern files: RLE, drawings, Life 1.05 and 1.06, macrocell, MCell, apgcodes, sheets, printed
//! arrays, `.npy` and PBM.
//!
//! An ordinary file gives the same cells as a clean one. A doubtful one also gives warnings, and an
//! ambiguous or damaged one gives an error with the line and the cause.
//!
//! ```
//! use life_engine::formats::{self, Content};
//! use life_engine::{Unlimited, World};
//!
//! let rle = b"x = 3, y = 3\nb2o$2o$bo!";
//! let Content::Pattern(file) = formats::read(rle, None, &Unlimited)? else {
//!     unreachable!("RLE is a pattern")
//! };
//! let mut world = World::plane(file.pattern, file.rule.unwrap_or_default())?;
//! world.advance(1103)?;
//! assert_eq!(world.population(), 116);
//!
//! let mut rle = Vec::new();
//! formats::write_rle(&world, world.view(), &mut rle, &Unlimited)?;
//! assert!(rle.starts_with(b"#CXRLE Pos=-240,-258\nx = 501, y = 525, rule = B3/S23\n"));
//! # Ok::<(), life_engine::Error>(())
//! ```

pub(crate) mod apgcode;
mod array;
mod attached;
mod comments;
mod content;
mod context;
mod detect;
mod drawing;
mod life105;
mod life106;
mod macrocell;
mod mcell;
pub(crate) mod npy;
mod packed;
mod pbm;
mod quadtree;
mod quotation;
mod readers;
mod refusal;
mod rle;
mod rule_comment;
mod rule_line;
mod sheet;
mod signature;
mod state_rows;
mod symbols;
mod text;
mod title;
mod turn;
mod unpack;
mod wrapping;

pub use attached::attached_table;
pub use comments::{Comment, comments};
pub use content::{Content, PatternFile, Reading};
pub use detect::{lacks_line_ends, read, read_any, read_with_warnings};
pub use macrocell::write::write_macrocell;
pub use npy::{is_npy, npy_header};
pub use packed::{
    read_layers, read_packed, read_packed_within, write_layers, write_packed, write_packed_within,
};
pub use quadtree::{read_quadtree, write_quadtree};
pub use rle::write::write_rle;
pub use rule_line::{Expected, Replaced};
pub use unpack::{is_packed, unpack};
pub use wrapping::{Unwrapped, unwrap};
