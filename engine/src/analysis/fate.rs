//! What an analysis finds: one [`Kind`], and the figures that go with it.

use super::census::Count;
use super::emitter::Emitter;
use super::motion::Motion;
use super::point::Point;
use crate::rule::{AnyRule, Rule};
use crate::world::{World, WorldRule};

/// The generations that a board has to show its fate, where nobody says otherwise.
pub const DEFAULT_MAX_GENERATIONS: u64 = 100_000;

/// What a board is, or becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back in its place. In a finite world that includes a glider that goes round.
    Oscillator,
    /// It comes back somewhere else on the plane.
    Spaceship,
    /// It becomes empty.
    Dies,
    /// A finite world falls into a cycle, or the plane into periodic objects that never meet again.
    Settles,
    /// Its population was seen to rise steadily. This alone is observed and not proved.
    Grows,
    /// None of those, in the generations allowed.
    Unknown,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::StillLife,
        Self::Oscillator,
        Self::Spaceship,
        Self::Dies,
        Self::Settles,
        Self::Grows,
        Self::Unknown,
    ];

    /// The name in lower case, such as `still_life`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still_life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        }
    }
}

/// Why a fate is [unknown](Kind::Unknown).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing was shown in the generations allowed.
    MaxGenerations,
    /// It grew too large to be watched, and too dear to be taken to the last generation.
    Explodes,
}

impl Reason {
    /// The name in lower case, such as `max_generations`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::MaxGenerations => "max_generations",
            Self::Explodes => "explodes",
        }
    }
}

/// The outcome of [`analyze`](super::analyze). Generations count from the world that was given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fate<R: WorldRule = Rule> {
    /// What the board is, or becomes.
    pub kind: Kind,
    /// Why that is unknown, if it is.
    pub reason: Option<Reason>,
    /// The first generation of its final state, unless it grows or is unknown.
    pub settled_at: Option<u64>,
    /// The least period of the whole from then on, unless parts of it fly apart or it passes 2^53.
    /// For growth, that of the population's rise.
    pub period: Option<u64>,
    /// How far the whole moves in a period, as (dx, dy).
    pub displacement: Option<(i64, i64)>,
    /// The cells that a growing pattern gains in a period.
    pub growth: Option<u64>,
    /// The gun, puffer or rake that makes a pattern grow, if it was found.
    pub emitter: Option<Emitter>,
    /// Catagolue's code of a whole pattern on the plane that repeats from the start.
    pub apgcode: Option<String>,
    /// The objects that are left on the plane, the most frequent first.
    pub census: Option<Vec<Count>>,
    /// The world at `settled_at`, or else where the analysis ended.
    pub world: World<R>,
}

impl Fate {
    pub(super) fn into_any(self) -> Fate<AnyRule> {
        Fate {
            kind: self.kind,
            reason: self.reason,
            settled_at: self.settled_at,
            period: self.period,
            displacement: self.displacement,
            growth: self.growth,
            emitter: self.emitter,
            apgcode: self.apgcode,
            census: self.census,
            world: self.world.into(),
        }
    }
}

impl<R: WorldRule> Fate<R> {
    pub(super) fn unknown(world: World<R>, reason: Reason) -> Self {
        Self {
            reason: Some(reason),
            ..Self::new(Kind::Unknown, world)
        }
    }

    /// With no figures.
    pub(super) fn new(kind: Kind, world: World<R>) -> Self {
        Self {
            kind,
            reason: None,
            settled_at: None,
            period: None,
            displacement: None,
            growth: None,
            emitter: None,
            apgcode: None,
            census: None,
            world,
        }
    }

    /// The fate of a board that is empty from generation `at` on.
    pub(super) fn died(world: World<R>, at: u64) -> Self {
        Self {
            kind: Kind::Dies,
            ..Self::settled(world, at, Some(Motion::in_place(1)))
        }
    }

    /// There is no `motion` when parts of the board fly apart.
    pub(super) fn settled(world: World<R>, at: u64, motion: Option<Motion>) -> Self {
        let kind = match motion {
            Some(motion) if at == 0 => kind_of(motion),
            _ => Kind::Settles,
        };
        Self {
            settled_at: Some(at),
            period: motion.map(|motion| motion.period),
            displacement: motion.map(|motion| (motion.shift.x(), motion.shift.y())),
            ..Self::new(kind, world)
        }
    }
}

/// What a board is called that has had this `motion` from the start.
fn kind_of(motion: Motion) -> Kind {
    if motion.shift != Point::default() {
        Kind::Spaceship
    } else if motion.period == 1 {
        Kind::StillLife
    } else {
        Kind::Oscillator
    }
}
