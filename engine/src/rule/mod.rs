//! Life-like rules, and the suffix with which Golly gives a rule a finite world.

pub(crate) mod parse;
mod symmetry;

use std::fmt;

pub(crate) use symmetry::Symmetry;

use crate::geometry::Topology;

/// A Life-like rule: the numbers of live neighbours at which a cell is born, and at which it survives.
///
/// It is read from any usual spelling or a well-known name, and displays like `B36/S23`.
///
/// ```
/// use life_engine::Rule;
///
/// assert_eq!("23/3".parse(), Ok(Rule::LIFE));
/// assert_eq!("highlife".parse::<Rule>()?.to_string(), "B36/S23");
/// # Ok::<(), life_engine::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    // Bit n stands for n live neighbours.
    birth: u16,
    survival: u16,
    /// A bit for each block, as [`Rule::outcome`] takes it.
    table: [u64; 8],
}

impl Rule {
    /// Conway's rule, `B3/S23`.
    pub const LIFE: Self = Self::from_counts(1 << 3, 1 << 2 | 1 << 3);

    /// The bit of a block that is its centre.
    pub(crate) const CENTRE: u16 = 1 << 4;

    const fn from_counts(birth: u16, survival: u16) -> Self {
        let (mut table, mut block) = ([0; 8], 0u16);
        while block < 512 {
            let counts = if block & Self::CENTRE == 0 { birth } else { survival };
            table[block as usize / 64] |= (counts as u64 >> (block & !Self::CENTRE).count_ones() & 1) << (block % 64);
            block += 1;
        }
        Self { birth, survival, table }
    }

    /// Whether the centre of a 3×3 block is alive in the next generation. The block's cells are in reading order, from
    /// bit 8 down.
    #[inline]
    pub(crate) const fn outcome(&self, block: u16) -> bool {
        self.table[block as usize / 64 % 8] >> (block % 64) & 1 == 1
    }

    /// The ways to turn a pattern that turn its future with it.
    pub(crate) fn symmetries(self) -> Vec<Symmetry> {
        Symmetry::square().collect()
    }

    /// Whether a cell with that many live neighbours is alive in the next generation.
    #[inline]
    pub const fn next(self, alive: bool, neighbours: u8) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        neighbours <= 8 && counts >> neighbours & 1 == 1
    }

    /// Whether the rule has B0, so that empty space comes alive.
    pub(crate) const fn fills_void(self) -> bool {
        self.next(false, 0)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, alive) in [("B", false), ("/S", true)] {
            f.write_str(prefix)?;
            (0..=8).filter(|&count| self.next(alive, count)).try_for_each(|count| write!(f, "{count}"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The finite world that a rule's `:T` or `:P` suffix declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enclosure {
    /// [`Topology::Torus`] or [`Topology::Bounded`].
    pub topology: Topology,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}
