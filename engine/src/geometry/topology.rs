//! What lies beyond the edges of a world.

use std::fmt;

/// The kind of surface that a world is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// A finite world with dead cells all around.
    Bounded,
    /// A finite world whose opposite edges are joined.
    Torus,
    /// The infinite plane.
    Plane,
    /// A Klein bottle: a torus in which one pair of edges is joined with a twist.
    Klein,
    /// A cross-surface: both pairs are.
    Cross,
    /// A square whose top edge is joined to its left one, and its bottom edge to its right one.
    Sphere,
}

impl Topology {
    /// Every topology.
    pub const ALL: &[Self] = &[
        Self::Bounded,
        Self::Torus,
        Self::Plane,
        Self::Klein,
        Self::Cross,
        Self::Sphere,
    ];

    /// The name in lower case, such as `torus`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bounded => "bounded",
            Self::Torus => "torus",
            Self::Plane => "plane",
            Self::Klein => "klein",
            Self::Cross => "cross",
            Self::Sphere => "sphere",
        }
    }

    /// The edges of a finite world of which no more is said. The plane has none.
    pub const fn edges(self) -> Option<Edges> {
        match self {
            Self::Bounded => Some(Edges::Bounded),
            Self::Torus => Some(Edges::Torus),
            Self::Plane => None,
            Self::Klein => Some(Edges::Klein {
                twisted: Seam::Horizontal,
                shifted: false,
            }),
            Self::Cross => Some(Edges::Cross),
            Self::Sphere => Some(Edges::Sphere),
        }
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Where two opposite edges are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seam {
    /// The top and the bottom, which are as long as the world is wide.
    Horizontal,
    /// The left and the right.
    Vertical,
}

impl Seam {
    /// Of a pair for x and y, the one along the seam and then the one across it. Done twice, it
    /// changes nothing.
    pub(crate) fn order<T>(self, x: T, y: T) -> (T, T) {
        match self {
            Self::Horizontal => (x, y),
            Self::Vertical => (y, x),
        }
    }
}

/// What the edges of a finite world do, exactly as in Golly. A cell sees the cells across a twist
/// in mirrored places, and its rule is not mirrored with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// All beyond them is dead.
    Bounded,
    /// Each is joined to the opposite one.
    Torus,
    /// A torus with one pair of edges slid along each other.
    ShiftedTorus {
        /// That pair.
        seam: Seam,
        /// How far right, or down, a cell moves as it leaves by the bottom, or the right.
        shift: i64,
    },
    /// See [`Topology::Klein`].
    Klein {
        /// The pair that is joined with a twist.
        twisted: Seam,
        /// Whether it is also slid by one cell.
        shifted: bool,
    },
    /// See [`Topology::Cross`]. A corner cell is its own diagonal neighbour.
    Cross,
    /// See [`Topology::Sphere`]. A corner cell is its own diagonal neighbour.
    Sphere,
}

impl Edges {
    /// The topology of a world with these edges.
    pub const fn topology(self) -> Topology {
        match self {
            Self::Bounded => Topology::Bounded,
            Self::Torus | Self::ShiftedTorus { .. } => Topology::Torus,
            Self::Klein { .. } => Topology::Klein,
            Self::Cross => Topology::Cross,
            Self::Sphere => Topology::Sphere,
        }
    }

    /// The places of the ring around a world of that size, each with the place that it shows,
    /// counted from the ring's top-left corner. They go along its top, its bottom, its left and
    /// then its right. Those that are dead are left out.
    pub(crate) fn ring(
        self,
        width: usize,
        height: usize,
    ) -> impl Iterator<Item = [(usize, usize); 2]> {
        let rows = [0, height + 1]
            .into_iter()
            .flat_map(move |y| (0..width + 2).map(move |x| (x, y)));
        let columns = [0, width + 1]
            .into_iter()
            .flat_map(move |x| (1..=height).map(move |y| (x, y)));
        rows.chain(columns).filter_map(move |(x, y)| {
            let (from_x, from_y) = self.cell_at(x as isize - 1, y as isize - 1, width, height)?;
            Some([(x, y), (from_x + 1, from_y + 1)])
        })
    }

    /// The cell that is seen at (x, y), which is at most one cell outside a world of that size;
    /// none if it is dead.
    #[inline]
    pub(crate) fn cell_at(
        self,
        x: isize,
        y: isize,
        width: usize,
        height: usize,
    ) -> Option<(usize, usize)> {
        let x_inside = (x as usize) < width;
        let y_inside = (y as usize) < height;
        if x_inside && y_inside {
            return Some((x as usize, y as usize));
        }

        let (width, height) = (width as isize, height as isize);
        let (x, y) = match self {
            Self::Bounded => return None,
            Self::Torus => (x, y),
            Self::ShiftedTorus { seam, shift } => {
                let (along, across) = seam.order(x, y);
                let (_, depth) = seam.order(width, height);
                let crossings = across.div_euclid(depth);
                seam.order(along + shift as isize * crossings, across)
            }
            Self::Klein { twisted, shifted } => {
                let (along, across) = twisted.order(x, y);
                let (len, depth) = twisted.order(width, height);
                if (0..depth).contains(&across) {
                    (x, y)
                } else {
                    twisted.order(len - 1 - along - isize::from(shifted), across)
                }
            }
            // A corner is its own diagonal neighbour.
            Self::Cross | Self::Sphere if !x_inside && !y_inside => {
                (x.clamp(0, width - 1), y.clamp(0, height - 1))
            }
            Self::Cross if x_inside => (width - 1 - x, y),
            Self::Cross => (x, height - 1 - y),
            Self::Sphere => (y.clamp(0, width - 1), x.clamp(0, height - 1)),
        };
        Some((x.rem_euclid(width) as usize, y.rem_euclid(height) as usize))
    }
}
