//! What a session is, as plain values and their arithmetic. Nothing here steps a world or knows a
//! database.
//!
//! Start at [`Session`].

mod checkpoint;
mod clock;
mod history;
mod lifetime;
mod listing;
mod repetition;
mod session;
mod settings;
mod shape;
mod visit;

pub(crate) use checkpoint::Checkpoint;
pub(crate) use clock::{Clock, LAST_GENERATION, Micros, NEVER, SECOND};
pub(crate) use history::{Entry, EntryKind, History, Version};
pub(crate) use lifetime::Lifetime;
pub(crate) use listing::{Order, Page, Totals};
pub(crate) use repetition::{Repeat, Repetition};
pub(crate) use session::{COST_PER_READ, COST_PER_REPLAY, DEFAULT_TTL_SECONDS, Session, Snapshot};
pub(crate) use settings::{Reseed, Reseeding, Settings};
pub(crate) use shape::{BOARD_HEADER_LEN, Shape};
pub(crate) use visit::{Queue, Visit};
