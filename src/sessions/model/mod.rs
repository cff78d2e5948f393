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

pub(crate) use checkpoint::Checkpoint;
pub(crate) use clock::{Clock, LAST_GENERATION, Micros, NEVER, SECOND};
pub(crate) use history::{History, Version};
pub(crate) use lifetime::Lifetime;
pub(crate) use listing::{Order, Page, Totals};
pub(crate) use repetition::{Repeat, Repetition};
pub(crate) use session::{Session, Snapshot};
pub(crate) use settings::{Reseed, Reseeding, Settings};
pub(crate) use shape::Shape;
