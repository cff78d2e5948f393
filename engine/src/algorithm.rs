//! The choice of algorithm, and of the hardware that it runs on. No choice changes a result.

use std::fmt;

use crate::error::{Error, Result};
use crate::geometry::Topology;
use crate::rule::AnyRule;
use crate::vector::Backend;

/// A way to compute generations. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// `Bitwise` in a finite world; on the plane, whichever of `Bitwise` and `HashLife` proves
    /// faster.
    #[default]
    Auto,
    /// Looks at each cell's neighbours in a copy of the board.
    Copy,
    /// Marks births and deaths in the board itself, in constant extra space.
    InPlace,
    /// Keeps a running count of each cell's live neighbours. For Life-like rules only.
    NeighborCount,
    /// Adds neighbours for hundreds of cells at once with vector logic. Each other family of rules
    /// has a kernel of its own by this name.
    Bitwise,
    /// Memoises the future of repeated squares. For the plane only, and a range of 1.
    HashLife,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Copy,
        Self::InPlace,
        Self::NeighborCount,
        Self::Bitwise,
        Self::HashLife,
    ];

    /// The name in lower case, such as `in-place`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Copy => "copy",
            Self::InPlace => "in-place",
            Self::NeighborCount => "neighbor-count",
            Self::Bitwise => "bitwise",
            Self::HashLife => "hashlife",
        }
    }

    /// Whether it can run a world of that topology.
    pub fn supports(self, topology: Topology) -> bool {
        match self {
            Self::Auto | Self::Bitwise => true,
            Self::Copy | Self::InPlace | Self::NeighborCount => topology != Topology::Plane,
            Self::HashLife => topology == Topology::Plane,
        }
    }

    /// Fails, and names those that would do, unless it can run such a world.
    pub(crate) fn check(self, topology: Topology, rule: &AnyRule) -> Result<()> {
        let able = || {
            let is_able = |other: &&Self| other.supports(topology) && other.knows(rule);
            let names: Vec<_> = Self::ALL
                .iter()
                .filter(is_able)
                .map(|able| able.name())
                .collect();
            names.join(", ")
        };
        let message = match (self.supports(topology), self.knows(rule)) {
            (true, true) => return Ok(()),
            (false, _) => format!("{self} can't run a {topology} world; these can: {}", able()),
            _ if rule.two_state().is_some() => format!(
                "{self} knows how many neighbours a cell has, but {rule} also asks where they are; \
                 these can run it: {}",
                able()
            ),
            _ => format!("{self} can't run {rule}; these can: {}", able()),
        };
        Err(Error::unsupported(message))
    }

    fn knows(self, rule: &AnyRule) -> bool {
        match self {
            Self::Auto | Self::Bitwise => true,
            Self::Copy | Self::InPlace => rule.two_state().is_some(),
            Self::NeighborCount => rule.two_state().is_some_and(|rule| rule.is_life_like()),
            Self::HashLife => rule.range() == 1,
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How a world is to be computed. No option changes a result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub(crate) algorithm: Algorithm,
    pub(crate) backend: Backend,
    pub(crate) threads: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            backend: Backend::detect(),
            threads: 1,
        }
    }
}
