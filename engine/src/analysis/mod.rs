//! What a board is, what it becomes, and what soups leave behind.
//!
//! A finite world always ends in a cycle, which is searched for. A pattern on the plane is watched
//! until its population turns regular. Then it is cut into parts that each repeat alone, and those
//! are shown never to meet.
//!
//! ```
//! use life_engine::analysis::{self, Kind};
//! use life_engine::{Pattern, Rule, Unlimited, World};
//!
//! let r_pentomino = Pattern::from_points([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)], &Unlimited)?;
//! let fate = analysis::analyze(World::plane(r_pentomino, Rule::LIFE)?, 100_000, &Unlimited)?;
//! assert_eq!((fate.kind, fate.settled_at), (Kind::Settles, Some(1103)));
//!
//! let commonest = &fate.census.unwrap()[0];
//! assert_eq!((commonest.name, commonest.count), (Some("block"), 8));
//! # Ok::<(), life_engine::Error>(())
//! ```

mod apgcode;
mod cells;
mod census;
mod emitter;
mod families;
mod fate;
mod finite;
mod glossary;
mod groups;
mod growth;
mod meeting;
mod motion;
mod names;
mod onset;
mod orbit;
mod outgrown;
mod pairs;
mod plane;
mod point;
mod proof;
mod sets;
mod soups;
mod stepper;
mod track;
mod trend;
mod watch;
mod whole;

pub use census::Count;
pub use emitter::Emitter;
pub use fate::{DEFAULT_MAX_GENERATIONS, Fate, Kind, Reason};
pub use glossary::Glossary;
#[cfg(test)]
pub(crate) use names::NAMES;
pub use soups::{Findings, Progress, Search, SoupSymmetry, soup};

use crate::error::Result;
use crate::rule::AnyRule;
use crate::runtime::Budget;
use crate::world::{AnyWorld, World};

/// The fate of `world`, if it shows within `max_generations`.
pub fn analyze(world: World, max_generations: u64, budget: &dyn Budget) -> Result<Fate> {
    match world.edges() {
        Some(_) => finite::analyze(world, max_generations, budget),
        None => plane::analyze(world, max_generations.min(track::FOREVER as u64), budget),
    }
}

/// [`analyze`] for a rule of any family. Unless that is two-state, a pattern on the plane is taken
/// only as a whole, and has no apgcode and no census.
pub fn analyze_any(
    world: AnyWorld,
    max_generations: u64,
    budget: &dyn Budget,
) -> Result<Fate<AnyRule>> {
    match (world.rule().two_state(), world.edges()) {
        (Some(rule), _) => {
            analyze(world.retyped(rule), max_generations, budget).map(Fate::into_any)
        }
        (None, Some(_)) => finite::analyze(world, max_generations, budget),
        (None, None) => {
            families::analyze(world, max_generations.min(track::FOREVER as u64), budget)
        }
    }
}
