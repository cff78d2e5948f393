//! Vectors as arrays of words. One word is the scalar back end; two compile to NEON or SSE2.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::Vector;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Words<const N: usize, const LIKE_AVX512: bool = false>([u64; N]);

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize, const LIKE_AVX512: bool> $operator for Words<N, LIKE_AVX512> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}

lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize, const LIKE_AVX512: bool> Vector for Words<N, LIKE_AVX512> {
    const HAS_TERNARY: bool = LIKE_AVX512;
    const HAS_SHUFFLE: bool = LIKE_AVX512;

    /// Not every CPU with AVX-512 has them, so one width is tested with and one without.
    fn has_wide_tables() -> bool {
        LIKE_AVX512 && N == 8
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane] & !other.0[lane]))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane] << bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane] >> bits))
    }
}
