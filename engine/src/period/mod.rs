//! When a world begins to repeat. All that finds periods is here.
//!
//! - A [`PeriodSearch`] is exact. It answers "search to generation G; what is known?", and can be
//!   stopped and resumed.
//! - A [`PeriodWatch`] looks on while a finite world is stepped for other reasons. It costs almost
//!   nothing and is late, and it lets a long advance skip whole periods.
//! - [`find_ending`] combines the two, for a caller that wants the whole answer at once.
//! - [`in_place`] is for the plane, where a world can be too far on for a search to follow.
//!
//! A world holds a watch, and a search holds worlds. So this module knows a world only as something
//! [`Evolving`].

mod ending;
pub(crate) mod in_place;
mod search;
mod watch;
mod world;

pub(crate) use ending::{ALWAYS_SOUGHT, Ending, find_ending};
pub use search::{Cycle, Known, PeriodSearch};
pub(crate) use watch::{PeriodWatch, Watched};
pub(crate) use world::Evolving;
pub use world::Progress;
