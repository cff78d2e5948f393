//! Sets of 3×3 blocks. A block is a number whose bits are its cells in reading order, from bit 8
//! down.

use std::ops::{BitAnd, BitOr};

pub(super) const NW: u16 = 1 << 8;
pub(super) const N: u16 = 1 << 7;
pub(super) const NE: u16 = 1 << 6;
pub(super) const W: u16 = 1 << 5;
pub(crate) const CENTRE: u16 = 1 << 4;
pub(super) const E: u16 = 1 << 3;
pub(super) const SW: u16 = 1 << 2;
pub(super) const S: u16 = 1 << 1;
pub(super) const SE: u16 = 1;

/// The neighbourhoods. The hexagonal one is a grid of hexagons that has been slanted until its
/// cells are squares.
pub(super) const MOORE: u16 = 0o777 & !CENTRE;
pub(super) const HEXAGONAL: u16 = MOORE & !(NE | SW);
pub(super) const VON_NEUMANN: u16 = N | W | E | S;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Blocks([u64; 8]);

impl Blocks {
    pub(super) const LIFE: Self = {
        let mut words = [0; 8];
        let mut block = 0u16;
        while block < 512 {
            let neighbours = (block & MOORE).count_ones();
            let lives = neighbours == 3 || (neighbours == 2 && block & CENTRE != 0);
            words[block as usize / 64] |= (lives as u64) << (block % 64);
            block += 1;
        }
        Self(words)
    };

    pub(super) fn from_fn(holds: impl Fn(u16) -> bool) -> Self {
        let word =
            |first: u16| (0..64).fold(0, |word, bit| word | u64::from(holds(first + bit)) << bit);
        Self(std::array::from_fn(|index| word(64 * index as u16)))
    }

    #[inline]
    pub(super) const fn contains(&self, block: u16) -> bool {
        self.0[block as usize / 64 % 8] >> (block % 64) & 1 == 1
    }

    /// These blocks, whose centres are dead, with that centre.
    pub(super) fn with_centre(self, alive: bool) -> Self {
        Self(self.0.map(|word| if alive { word << CENTRE } else { word }))
    }

    /// Whether a block's cells outside `neighbourhood` make no difference.
    pub(super) fn depends_only_on(&self, neighbourhood: u16) -> bool {
        (0..512)
            .all(|block| self.contains(block) == self.contains(block & (neighbourhood | CENTRE)))
    }
}

impl BitOr for Blocks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl BitAnd for Blocks {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}
