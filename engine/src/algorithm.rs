//! The choice of algorithm, and of the hardware that it runs on. No choice changes a result.

use std::fmt;

use crate::geometry::Topology;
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
    /// Adds neighbours for hundreds of cells at once with vector logic.
    Bitwise,
    /// Memoises the future of repeated squares. For the plane only.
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
