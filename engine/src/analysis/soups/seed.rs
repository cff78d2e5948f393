//! Catagolue's soups: the 256 bits of a seed's SHA-256 are the cells of a 16×16 square.

use sha2::{Digest, Sha256};

use crate::cells::Grid;

pub(super) const SIDE: usize = 16;

/// The 16×16 soup of a seed such as `k_demo0`: the bits of its SHA-256, row by row, each byte from
/// its highest bit.
pub fn soup(seed: &str) -> Grid {
    let rows = rows(Sha256::new_with_prefix(seed));
    Grid::from_fn(SIDE, SIDE, |x, y| rows[y] >> x & 1 == 1)
}

/// The rows of the soup whose seed has been given to `hasher`, each with its leftmost cell in the
/// lowest bit.
pub(super) fn rows(hasher: Sha256) -> [u16; SIDE] {
    let digest = hasher.finalize();
    std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits())
}
