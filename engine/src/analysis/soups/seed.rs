//! Catagolue's soups. The 256 bits of a seed's SHA-256 are the cells of a 16×16 square, and a
//! symmetric soup is made of up to four copies of it.

use std::array::from_fn;

use sha2::{Digest, Sha256};

use crate::cells::Grid;

const SIDE: usize = 16;

/// Each row has its leftmost cell in its lowest bit.
type Square = [u16; SIDE];
pub(super) type Rows = [u32; 2 * SIDE];

/// The symmetry of a soup, as Catagolue names it. `C` has only rotations, and `D` also mirrors. The
/// last digit is the number of cells at the centre, or of rows on the one mirror.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are the description")]
pub enum SoupSymmetry {
    #[default]
    C1,
    C2_1,
    C2_2,
    C2_4,
    C4_1,
    C4_4,
    D2Plus1,
    D2Plus2,
    D2X,
    D4Plus1,
    D4Plus2,
    D4Plus4,
    D4X1,
    D4X4,
    D8_1,
    D8_4,
}

use SoupSymmetry::*;

impl SoupSymmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2Plus1, D2Plus2, D2X, D4Plus1, D4Plus2, D4Plus4, D4X1,
        D4X4, D8_1, D8_4,
    ];

    /// Catagolue's name, such as `D4_+2`.
    pub const fn name(self) -> &'static str {
        match self {
            C1 => "C1",
            C2_1 => "C2_1",
            C2_2 => "C2_2",
            C2_4 => "C2_4",
            C4_1 => "C4_1",
            C4_4 => "C4_4",
            D2Plus1 => "D2_+1",
            D2Plus2 => "D2_+2",
            D2X => "D2_x",
            D4Plus1 => "D4_+1",
            D4Plus2 => "D4_+2",
            D4Plus4 => "D4_+4",
            D4X1 => "D4_x1",
            D4X4 => "D4_x4",
            D8_1 => "D8_1",
            D8_4 => "D8_4",
        }
    }

    /// The soup of a seed such as `k_demo0`. Its cells are those of lifelib's `hashsoup`, except
    /// that [`C1`] is [`soup`], which is their mirror image.
    pub fn soup(self, seed: &str) -> Grid {
        let rows = self.rows(seed);
        let (right, bottom) = self.last_corner();
        Grid::from_fn(right + SIDE, bottom + SIDE, |x, y| rows[y] >> x & 1 == 1)
    }

    pub(super) fn rows(self, seed: &str) -> Rows {
        let (rising, falling) = self.squares(seed);
        let (right, bottom) = self.last_corner();

        let mut rows = [0; 2 * SIDE];
        let mut put = |square: Square, x: usize, y: usize| {
            for (row, cells) in rows[y..].iter_mut().zip(square) {
                *row |= u32::from(cells) << x;
            }
        };
        put(mirrored(rising), 0, bottom);
        match self {
            C1 | D2X => {}
            D2Plus1 | D2Plus2 => put(upside_down(mirrored(falling)), 0, 0),
            C2_1 | C2_2 | C2_4 => put(upside_down(rising), right, 0),
            C4_1 | C4_4 | D4Plus1 | D4Plus2 | D4Plus4 | D4X1 | D4X4 | D8_1 | D8_4 => {
                put(upside_down(mirrored(falling)), 0, 0);
                put(upside_down(rising), right, 0);
                put(falling, right, bottom);
            }
        }
        rows
    }

    /// The square of the two quarters on the rising diagonal, and that of the other two.
    fn squares(self, seed: &str) -> (Square, Square) {
        let digest = Sha256::digest(seed);
        let drawn: Square =
            from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits());
        let both = |square| (square, square);
        match self {
            C1 => both(mirrored(drawn)),
            // Catagolue has kept this difference between two of its search programs.
            C2_2 if !seed.starts_with("l_") => both(transposed(drawn)),
            C2_1 | C2_2 | C2_4 | D2Plus1 | D2Plus2 | D4Plus1 | D4Plus2 | D4Plus4 => both(drawn),
            C4_1 | C4_4 => (drawn, transposed(drawn)),
            D2X | D8_1 | D8_4 => both(folded(drawn)),
            D4X1 | D4X4 => (folded(drawn), folded(transposed(drawn))),
        }
    }

    /// Where the bottom right square starts. Squares that share a line overlap.
    fn last_corner(self) -> (usize, usize) {
        match self {
            C1 | D2X => (0, 0),
            D2Plus1 => (0, SIDE - 1),
            D2Plus2 => (0, SIDE),
            C2_1 | C4_1 | D4Plus1 | D4X1 | D8_1 => (SIDE - 1, SIDE - 1),
            C2_2 | D4Plus2 => (SIDE, SIDE - 1),
            C2_4 | C4_4 | D4Plus4 | D4X4 | D8_4 => (SIDE, SIDE),
        }
    }
}

/// The 16×16 soup of a seed such as `k_demo0`: the bits of its SHA-256, row by row, each byte from
/// its highest bit.
pub fn soup(seed: &str) -> Grid {
    C1.soup(seed)
}

fn mirrored(square: Square) -> Square {
    square.map(u16::reverse_bits)
}

fn upside_down(mut square: Square) -> Square {
    square.reverse();
    square
}

fn transposed(square: Square) -> Square {
    from_fn(|y| (0..SIDE).map(|x| (square[x] >> y & 1) << x).sum())
}

/// Below the diagonal, it gets the mirror image of what is above.
fn folded(square: Square) -> Square {
    let image = transposed(square);
    from_fn(|y| {
        let above = u16::MAX << y;
        square[y] & above | image[y] & !above
    })
}
